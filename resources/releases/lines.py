"""Writing JSON Lines."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

_ENCODER = msgspec.json.Encoder()
# JSON allows these raw, but `str.splitlines()` and some editors break a line at them.
_LINE_BREAKS = {mark.encode(): b"\\u%04x" % ord(mark) for mark in "\x85\u2028\u2029"}


def json_lines(records: Iterable[Mapping[str, Any]]) -> bytes:
    lines = _ENCODER.encode_lines(records)
    for mark, escaped in _LINE_BREAKS.items():
        # A search for one byte is many times quicker than a search for three.
        if mark[-1] in lines:
            lines = lines.replace(mark, escaped)
    return lines
