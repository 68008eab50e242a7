"""A real `proofset dev`, and a real browser."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx2
from playwright.sync_api import sync_playwright

from tests.support.fleet_process import wait_until
from tests.support.inboxes import free_port
from tests.support.projects import PROOFSET


def graphql(url, query):
    return httpx2.post(f"{url}/graphql", json={"query": query}, timeout=60).json()["data"]


def backfill_everything(url):
    nodes = graphql(url, "{ assetNodes { assetKey { path } } }")["assetNodes"]
    keys = ", ".join(f"{{path: {json.dumps(node['assetKey']['path'])}}}" for node in nodes)
    everything = f"backfillParams: {{assetSelection: [{keys}], allPartitions: true}}"
    graphql(url, f"mutation {{ launchPartitionBackfill({everything}) {{ __typename }} }}")


def backfills(url):
    """The newest first."""
    fields = "... on PartitionBackfills { results { id status title } }"
    return graphql(url, f"{{ found: partitionBackfillsOrError {{ {fields} }} }}")["found"][
        "results"
    ]


def ended_backfills(url, count=1):
    def ended():
        found = [item for item in backfills(url) if item["status"] != "REQUESTED"]
        return found if len(found) >= count else None

    return wait_until(ended, 600)


@contextmanager
def dagster_ui(project, env=None, program=(PROOFSET,)):
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def is_up():
        assert server.poll() is None, (project.folder / "dev.log").read_text()
        with suppress(httpx2.TransportError):
            return graphql(url, "{ assetNodes { id } }")["assetNodes"]

    with (project.folder / "dev.log").open("w") as log:
        command = [*program, "dev", "--port", str(port)]
        server = subprocess.Popen(
            command,
            cwd=project.folder,
            stdout=log,
            stderr=log,
            process_group=0,
            env=os.environ | (env or {}),
        )
        try:
            wait_until(is_up, 180)
            yield url
        finally:
            server.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                server.wait(20)
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def browser_page():
    assert shutil.which("chromium"), "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        # The UI asks other hosts for news and icons. No name resolves, so nothing is sent.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--disable-quic", offline],
        )
        page = browser.new_page(viewport={"width": 1500, "height": 900})
        page.set_default_timeout(90_000)
        yield page
        browser.close()
