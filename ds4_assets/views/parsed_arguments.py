"""Messages whose tool arguments are objects, as most chat templates need them.

`datasets` reads JSON columns with a parser that takes 0.3 for 0.30000000000000004. Each decimal is
therefore written in a spelling, such as 0.30, that has the same value and that this parser also
reads exactly.
"""

from decimal import Decimal
from typing import Any

import msgspec

from ds4_assets.episode.jsontext import to_json
from ds4_assets.grading.strict_json import parse_json

_DIGITS = 15


def with_objects(messages: list[str]) -> list[str] | None:
    """None where some argument cannot be loaded exactly, or is no JSON object."""
    try:
        return [_convert(text) if '"tool_calls"' in text else text for text in messages]
    except ValueError:
        return None


def with_strings(messages: list[str]) -> list[str]:
    def convert(text: str) -> str:
        message = msgspec.json.decode(text)
        for call in message.get("tool_calls", ()):
            call["function"]["arguments"] = to_json(call["function"]["arguments"])
        return to_json(message)

    return [convert(text) if '"tool_calls"' in text else text for text in messages]


def _convert(text: str) -> str:
    message = msgspec.json.decode(text)
    for call in message.get("tool_calls", ()):
        arguments = parse_json(call["function"]["arguments"])
        if not isinstance(arguments, dict):
            raise ValueError("the arguments are not an object")
        call["function"]["arguments"] = _respell(arguments)
    return to_json(message)


def _respell(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _respell(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_respell, value))
    if isinstance(value, float):
        return msgspec.Raw(_spelling(value))
    if isinstance(value, int) and abs(value) >= 1 << 63:
        raise ValueError("the parser takes no integer this large")
    return value


def _spelling(value: float) -> str:
    exact = Decimal(repr(abs(value)))
    near = (exact.adjusted() + shift for shift in range(-_DIGITS, _DIGITS))
    for exponent in (0, *near):
        whole, _, fraction = f"{exact.scaleb(-exponent).normalize():f}".partition(".")
        for places in range(max(len(fraction), 1), _DIGITS + 1):
            digits = fraction.ljust(places, "0")
            # The parser's own arithmetic, step for step.
            read = (
                (int(whole) + int(digits) * float(f"1e-{places}")) if len(whole) <= _DIGITS else 0
            )
            if abs(exponent) < 300 and read * 10.0**exponent == abs(value):
                sign = "-" if repr(value).startswith("-") else ""
                return f"{sign}{whole}.{digits}" + (f"e{exponent}" if exponent else "")
    raise ValueError(f"{value} has no spelling that loads exactly")
