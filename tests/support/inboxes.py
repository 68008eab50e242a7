"""A webhook and a mail server on loopback."""

import email
import email.policy
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Inboxes:
    def __init__(self):
        self.posts, self.mails, self.down = [], [], False
        inboxes = self

        class Webhook(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                inboxes.posts += [] if inboxes.down else [body["text"]]
                self.send_response(503 if inboxes.down else 200)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._http = HTTPServer(("127.0.0.1", 0), Webhook)
        self._smtp = Controller(self, "127.0.0.1", free_port(), ready_timeout=30)
        mail = {"host": "127.0.0.1", "port": self._smtp.port, "security": "none"}
        self.settings = {
            "webhook_url": f"http://127.0.0.1:{self._http.server_port}/secret-hook",
            "smtp": mail | {"sender": "proofset@example.com", "to": "team@example.com"},
        }

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.down:
            return "451 Try again later"
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        self._smtp.start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        self._smtp.stop()
