"""`proofset serve`: environments and rewards over HTTP."""

import os

import uvicorn

from proofset.commands.ports import listen
from proofset.server.app import create_app
from proofset.server.episodes import Episodes
from proofset.server.guard import is_loopback
from resources.errors import UsageError

TOKEN_VARIABLE = "PROOFSET_SERVE_TOKEN"


def serve(host: str, port: int, max_episodes: int, idle_s: float) -> None:
    token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
    if not (token or is_loopback(host)):
        raise UsageError(f"{host} is not a loopback address, so {TOKEN_VARIABLE} must hold a token")
    with listen(host, port) as listening:
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        print(f"Serving on http://{address}, with its schema at /openapi.json", flush=True)
        app = create_app(Episodes(max_episodes, idle_s), token)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])
