"""A stand-in for the Hugging Face Hub on loopback: enough of its API to download and upload."""

import base64
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class FakeHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        # Files by repository, commit and path. A repository's last commit is its head.
        self.repos = {}
        self.private = {}
        self.downloads = []
        self.cut_off = set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def head(self, repo):
        return list(self.repos[repo].values())[-1]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        parts = unquote(urlsplit(self.path).path).strip("/").split("/")
        is_api = parts[0] == "api"
        _, owner, name, *rest = parts[is_api:] + [""] * (len(parts) - is_api < 3) * 3
        repo, commits = f"{owner}/{name}", self.server.repos.get(f"{owner}/{name}", {})
        commit = rest[1] if rest[1:] and rest[1] != "main" else next(reversed(commits), None)
        if commit not in commits:
            return self._send({"error": "Not found"}, 404)
        files = commits[commit]
        if is_api and rest[:1] == ["tree"]:
            entries = [
                {"path": path, "size": len(data), "oid": "0"} for path, data in files.items()
            ]
            return self._send([entry | {"type": "file"} for entry in entries])
        if is_api:
            siblings = [{"rfilename": path, "size": len(data)} for path, data in files.items()]
            about = {"id": repo, "sha": commit, "private": self.server.private.get(repo, False)}
            return self._send(
                about | {"siblings": siblings, "lastModified": "2026-03-04T05:06:07.000Z"}
            )
        path = "/".join(rest[2:])
        self.server.downloads += [(repo, commit, path)] * (self.command == "GET")
        headers = {"X-Repo-Commit": commit, "ETag": f'"{hashlib.sha1(files[path]).hexdigest()}"'}
        cut = path in self.server.cut_off and self.command == "GET"
        return self._send(files[path][: -9 if cut else None], headers=headers)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = urlsplit(self.path).path
        if path == "/api/validate-yaml":
            return self._send({})
        if path == "/api/repos/create":
            return self._create(json.loads(body))
        repo = "/".join(path.split("/")[3:5])
        if "/preupload/" in path:
            modes = {"uploadMode": "regular", "shouldIgnore": False}
            return self._send({"files": [file | modes for file in json.loads(body)["files"]]})
        return self._commit(repo, map(json.loads, body.splitlines()))

    def _create(self, asked):
        repo = f"{asked['organization']}/{asked['name']}"
        existed = repo in self.server.repos
        if not existed:
            self.server.repos[repo] = {"0" * 40: {}}
            self.server.private[repo] = asked.get("private") or asked.get("visibility") == "private"
        self._send({"url": f"{self.server.url}/datasets/{repo}"}, 409 if existed else 200)

    def _commit(self, repo, operations):
        files = dict(self.server.head(repo))
        for operation in operations:
            if operation["key"] == "file":
                files[operation["value"]["path"]] = base64.b64decode(operation["value"]["content"])
            elif operation["key"] == "deletedFile":
                del files[operation["value"]["path"]]
        commit = f"{len(self.server.repos[repo]):040}"
        self.server.repos[repo][commit] = files
        url = f"{self.server.url}/datasets/{repo}/commit/{commit}"
        self._send({"commitUrl": url, "commitOid": commit})

    def _send(self, body, status=200, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers or {}).items() | {("Content-Length", len(data))}:
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)
