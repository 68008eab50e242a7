"""The limits on users' files, and reading JSON within them."""

import re
from typing import Any

import msgspec

MAX_LINE_BYTES = 16 << 20
# For the formats that cannot be read a row at a time.
MAX_WHOLE_FILE_BYTES = 256 << 20
MAX_DEPTH = 100

TOO_LONG = f"longer than {MAX_LINE_BYTES >> 20} MiB"
TOO_DEEP = f"nested deeper than {MAX_DEPTH} levels"


class JsonError(ValueError):
    pass


def parse_json(text: str, shape: Any) -> Any:
    try:
        value = msgspec.json.decode(text, type=shape, strict=False)
    except RecursionError:
        raise JsonError(TOO_DEEP) from None
    except msgspec.DecodeError as error:
        raise JsonError(_with_excerpt(str(error), text)) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and is_too_deep(value):
        raise JsonError(TOO_DEEP)
    return value


def is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = [item for item in level if isinstance(item, dict | list)]
        if not nests:
            return False
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    return True


def _with_excerpt(message: str, text: str) -> str:
    """An offset does not show that the cause is a NaN, a comment or a Markdown fence."""
    found = re.search(r" \(byte (\d+)\)$", message)
    if not found:
        return message
    excerpt = text.encode()[int(found[1]) :][:30].decode(errors="ignore").strip()
    return f"{message}, at {excerpt!r}" if excerpt else message
