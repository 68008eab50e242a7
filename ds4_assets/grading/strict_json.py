"""JSON as RFC 8259 means it. The standard parser also takes NaN and repeated keys."""

import json
import math
from typing import Any

MAX_DEPTH = 64


def parse_json(text: str) -> Any:
    """Parse `text`, or raise `ValueError` with the cause."""
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise ValueError(f"nested deeper than {MAX_DEPTH} levels") from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _too_deep(value):
        raise ValueError(f"nested deeper than {MAX_DEPTH} levels")
    if "\\u" in text:
        # Half a surrogate pair parses, but can never be written out again.
        json.dumps(value, ensure_ascii=False).encode()
    return value


def same_data(left: Any, right: Any) -> bool:
    """Equality of JSON data: 2.0 equals 2, and unlike in Python, `true` does not equal 1."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_data(left[k], right[k]) for k in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_data, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for item in level
            if isinstance(item, dict | list)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return any(isinstance(item, dict | list) for item in level)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("an object repeats a key")
    return members


def writable(number: int) -> int:
    """Hexadecimal gets past Python's limit on digits, and such a number can never be printed."""
    if number.bit_length() > 1024:
        raise ValueError("an integer is too large")
    return number


def finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=unique_keys, parse_float=finite, parse_constant=finite
)
