"""`proofset serve`: environments and rewards over HTTP."""

import os
import socket

import uvicorn

from proofset.server.app import create_app
from proofset.server.episodes import Episodes
from proofset.server.guard import is_loopback
from resources.errors import UsageError

TOKEN_VARIABLE = "PROOFSET_SERVE_TOKEN"


def serve(host: str, port: int, max_episodes: int, idle_s: float) -> None:
    token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
    if not (token or is_loopback(host)):
        raise UsageError(f"{host} is not a loopback address, so {TOKEN_VARIABLE} must hold a token")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Bound here, so that a port in use is one clear message.
    with socket.create_server((host, port), family=family, backlog=2048) as listening:
        print(f"Serving on http://{host}:{port}, with its schema at /openapi.json", flush=True)
        app = create_app(Episodes(max_episodes, idle_s), token)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])
