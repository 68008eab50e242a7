"""Reading the body of an HTTP 200, in the forms that the known servers give it."""

import re
from dataclasses import dataclass, replace
from typing import Any

import msgspec

# The server gave up in mid-answer: DeepSeek's two words for it, SGLang's and OpenRouter's.
_SERVER_GAVE_UP = {"insufficient_system_resource", "aborted", "abort", "error"}
# In place of an HTTP status, when no connection was made.
UNREACHABLE = -1
# In place of a finish reason.
MALFORMED = "malformed"
_SURROGATE = re.compile(r"(?<!\\)\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE)


class Usage(msgspec.Struct, frozen=True):
    input: int = 0
    # Part of `input`.
    cached: int = 0
    output: int = 0
    # Part of `output`.
    reasoning: int = 0


@dataclass(frozen=True, slots=True)
class Reply:
    content: str
    reasoning: str
    tool_calls: list[dict[str, Any]]
    # The reasoning fields as they arrived, which is how the server wants them back.
    carried: dict[str, Any]
    finish_reason: str
    usage: Usage | None
    model: str
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Fault:
    """A request that brought no answer."""

    message: str
    status: int = 0
    retry_after: float | None = None
    # Whether the server may have charged for it without saying how much.
    maybe_billed: bool = False
    usage: Usage | None = None


class _Function(msgspec.Struct):
    name: str | None = None
    arguments: Any = ""


class _ToolCall(msgspec.Struct):
    function: _Function = msgspec.field(default_factory=_Function)
    id: str | None = None


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    reasoning_details: list[dict[str, Any]] | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _Details(msgspec.Struct):
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_cache_hit_tokens: int | None = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None


class _Body(msgspec.Struct):
    choices: list[_Choice] | None = None
    error: Any = None
    # Read apart, so that odd accounting cannot cost a good answer.
    usage: Any = None
    model: str | None = None
    system_fingerprint: str | None = None


_DECODER = msgspec.json.Decoder(_Body)


def read_reply(raw: bytes) -> Reply | Fault:
    if not raw.strip():
        return Fault("the server sent an empty body")
    try:
        body = _DECODER.decode(raw)
    except (ValueError, RecursionError) as error:
        # An answer with half a character in it was still paid for, and is a failed attempt.
        mended = _SURROGATE.sub("?", raw.decode(errors="replace")).encode()
        if mended != raw and isinstance(reply := read_reply(mended), Reply):
            return replace(reply, finish_reason=MALFORMED)
        return Fault(f"the server's reply is not a chat completion: {error}", maybe_billed=True)
    usage = _read_usage(body.usage)
    choice = body.choices[0] if body.choices else _Choice()
    problem = body.error or choice.error
    if problem or choice.message is None or choice.finish_reason in _SERVER_GAVE_UP:
        code = problem.get("code") if isinstance(problem, dict) else None
        said = describe_error(problem or choice.finish_reason or "no choices")
        status = code if isinstance(code, int) else 0
        return Fault(f"the server gave no answer: {said}", status, usage=usage)
    message, content = choice.message, choice.message.content or ""
    carried = {
        name: value
        for name in ("reasoning_content", "reasoning", "reasoning_details")
        if (value := getattr(message, name)) is not None
    }
    return Reply(
        content=content if isinstance(content, str) else "".join(part.text for part in content),
        reasoning=message.reasoning_content or message.reasoning or _detailed(message),
        tool_calls=[_read_call(item) for item in message.tool_calls or ()],
        carried=carried,
        finish_reason=choice.finish_reason or "stop",
        usage=usage,
        model=body.model or "",
        fingerprint=body.system_fingerprint or "",
    )


def describe_error(error: Any) -> str:
    return str(error.get("message", error) if isinstance(error, dict) else error)


def _detailed(message: _Message) -> str:
    details = message.reasoning_details or ()
    return "\n".join(str(text) for d in details if (text := d.get("text") or d.get("summary")))


def _read_call(item: _ToolCall) -> dict[str, Any]:
    given = item.function.arguments or "{}"
    arguments = given if isinstance(given, str) else msgspec.json.encode(given).decode()
    function = {"name": item.function.name or "", "arguments": arguments}
    return {"id": item.id, "type": "function", "function": function}


def _read_usage(given: Any) -> Usage | None:
    try:
        usage = msgspec.convert(given, _Usage, strict=False)
    except msgspec.ValidationError:
        return None
    sent, made = usage.prompt_tokens or 0, usage.completion_tokens or 0
    # No real answer is made of no tokens: such a server simply does not count.
    if sent <= 0 or made <= 0:
        return None
    cached = (
        usage.prompt_cache_hit_tokens or (usage.prompt_tokens_details or _Details()).cached_tokens
    )
    reasoning = (usage.completion_tokens_details or _Details()).reasoning_tokens
    return Usage(sent, min(max(cached or 0, 0), sent), made, max(reasoning or 0, 0))
