"""What a request must pass before any of it is parsed."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 16 << 20
_TOO_LARGE = f"the request is over {MAX_REQUEST_BYTES >> 20} MiB"


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(Headers(scope=scope))):
            await JSONResponse({"detail": refusal[1]}, refusal[0])(scope, receive, send)
            return
        received = 0

        async def bounded() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_REQUEST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        await self._app(scope, bounded, send)

    def _refusal(self, headers: Headers) -> tuple[int, str] | None:
        given = headers.get("authorization", "").encode()
        if self._token and not secrets.compare_digest(given, f"Bearer {self._token}".encode()):
            return 401, "send the token as `Authorization: Bearer ...`"
        # Without a token, a web page in the user's browser must not be able to reach the server.
        host = urlsplit(f"//{headers.get('host', '')}").hostname or ""
        if not self._token and ("origin" in headers or not is_loopback(host)):
            return 403, "without a token, only programs on this machine may call"
        return (
            (413, _TOO_LARGE) if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES else None
        )
