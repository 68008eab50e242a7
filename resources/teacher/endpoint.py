"""One HTTP request to the teacher, through the openai package's fastest path."""

import asyncio
import os
import resource
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import aiohttp
import httpx2
import openai

from resources.errors import UsageError
from resources.settings import TeacherSettings
from resources.teacher.replies import UNREACHABLE, Fault, describe_error

REDACTED = "[REDACTED_API_KEY]"
# Shorter keys are placeholders such as "none", and blanking those would damage good answers.
_SHORTEST_REAL_KEY = 12
_CONNECT_S = 30
_OTHER_FILES = 256


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The package would add OpenAI's organization and custom headers from the environment,
        # whoever the endpoint is.
        return {"Accept": "application/json", "Content-Type": "application/json"}


class Endpoint:
    def __init__(self, teacher: TeacherSettings) -> None:
        self._key = _read_key(teacher.api_key_env)
        _allow_sockets(teacher.concurrency)
        self._deadline_s = teacher.deadline_s
        self._options: openai.RequestOptions = {
            "headers": {"Authorization": f"Bearer {self._key}" if self._key else openai.omit}
        }
        self._client = _Client(
            # Given even when there is none, or the package would send OPENAI_API_KEY.
            api_key=self._key or "none",
            base_url=teacher.base_url,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=_CONNECT_S),
            http_client=openai.DefaultAioHttpClient(
                follow_redirects=False,
                limits=httpx2.Limits(max_connections=teacher.concurrency, keepalive_expiry=4),
            ),
        )

    async def post(self, request: bytes) -> bytes | Fault:
        """The body of an HTTP 200, unread, or what went wrong."""
        try:
            # A total deadline: a queueing server's keep-alive bytes would reset a read timeout.
            async with asyncio.timeout(self._deadline_s):
                response = await self._client.post(
                    "/chat/completions",
                    content=request,
                    cast_to=httpx2.Response,
                    options=self._options,
                )
        except TimeoutError:
            return Fault(f"no answer within {self._deadline_s:g} s", maybe_billed=True)
        except openai.APIStatusError as error:
            said = self._redact(describe_error(error.body or "").encode(errors="replace"))
            message = f"HTTP {error.status_code}: {said.decode()[:300]}"
            return Fault(message, error.status_code, _retry_after(error.response))
        except (openai.APIConnectionError, aiohttp.ClientError, httpx2.HTTPError) as error:
            if _never_connected(error):
                return Fault(f"cannot connect to {self._client.base_url}", UNREACHABLE)
            return Fault("the connection broke before the answer came", maybe_billed=True)
        return self._redact(response.content)

    async def close(self) -> None:
        await self._client.close()

    def _redact(self, text: bytes) -> bytes:
        if len(self._key) < _SHORTEST_REAL_KEY:
            return text
        return text.replace(self._key.encode(), REDACTED.encode())


def _allow_sockets(count: int) -> None:
    """A shell's limit on open files can be as low as 256."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = count + _OTHER_FILES
    if 0 <= allowed < needed:
        if 0 <= most < needed:
            raise UsageError(
                f"`concurrency` needs {needed} open files, and this system allows {most}"
            )
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, most))


def _read_key(name: str | None) -> str:
    if name is None:
        return ""
    key = os.environ.get(name, "").strip()
    # A name that is not in capitals may be the key itself, pasted by mistake.
    shown = name if name.isupper() else "that it names"
    if not key:
        raise UsageError(f"`api_key_env`: the environment variable {shown} is not set")
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"`api_key_env`: the variable {shown} holds a stray character")
    return key


def _never_connected(error: BaseException | None) -> bool:
    # The package's own error types lump this together with a connection that broke later.
    while error and not isinstance(
        error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError
    ):
        error = error.__cause__
    return error is not None


def _retry_after(response: httpx2.Response) -> float | None:
    """The header is a number of seconds or a date."""
    value = response.headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
