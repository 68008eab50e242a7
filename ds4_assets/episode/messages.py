"""Chat messages in OpenAI's shape."""

from collections.abc import Iterable, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from ds4_assets.episode.jsontext import digest, to_json

Message = dict[str, Any]


class ToolCall(NamedTuple):
    name: str
    arguments: dict[str, Any]


# One assistant turn of a solution: a reply to the user, or tool calls made in parallel.
Step = str | Sequence[ToolCall]


def call(name: str, /, **arguments: Any) -> ToolCall:
    return ToolCall(name, arguments)


def assistant_turns(steps: Iterable[Step]) -> list[Message]:
    numbers = count(1)
    turns: list[Message] = []
    for step in steps:
        if isinstance(step, str):
            turns.append({"role": "assistant", "content": step})
            continue
        calls = [
            {
                "id": f"call_{next(numbers)}",
                "type": "function",
                "function": {"name": name, "arguments": to_json(arguments)},
            }
            for name, arguments in step
        ]
        turns.append({"role": "assistant", "content": "", "tool_calls": calls})
    return turns


def text_of(message: Message) -> str:
    """A message's content, which the API allows to be null or a list of text parts."""
    content = message.get("content")
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list) and all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in content
    ):
        return "".join(part["text"] for part in content)
    raise ValueError("content must be text or a list of text parts")


def opening(messages: Iterable[Message]) -> list[Message]:
    """The messages before the assistant first speaks."""
    return list(takewhile(lambda message: message["role"] != "assistant", messages))


def prompt_digest(messages: Iterable[Message]) -> str:
    return digest([[message["role"], message["content"]] for message in opening(messages)])
