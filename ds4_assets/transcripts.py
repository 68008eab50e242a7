"""Stored conversations as text for a person to read."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.json import decode


class Line(NamedTuple):
    # A role, "reasoning" or "call".
    kind: str
    text: str


def readable(messages: Iterable[str], longest: int) -> Iterator[Line]:
    for message in map(decode, messages):
        if reasoning := message.get("reasoning_content"):
            yield Line("reasoning", _clip(reasoning, longest))
        if message["content"]:
            yield Line(message["role"], _clip(message["content"], longest))
        for call in message.get("tool_calls", ()):
            yield Line("call", _clip("{name}({arguments})".format(**call["function"]), longest))


def fenced(text: str) -> str:
    """As a Markdown code block, which no run of backticks in the text can end."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
    return f"{fence}text\n{text}\n{fence}"


def _clip(text: str, longest: int) -> str:
    """Both ends, since a long prompt ends with its question and a long reply with its answer."""
    if len(text) <= longest:
        return text
    half = longest // 2
    return f"{text[:half]} […{len(text) - 2 * half:,} characters…] {text[-half:]}"
