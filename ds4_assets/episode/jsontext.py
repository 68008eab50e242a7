"""The one way in which episodes write and fingerprint JSON."""

import hashlib
from typing import Any

import msgspec

_SORTED = msgspec.json.Encoder(order="sorted")


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def digest(value: Any) -> str:
    """128 bits of SHA-256, whatever the order of keys. Splits rest on it, so it never changes."""
    return hashlib.sha256(_SORTED.encode(value)).hexdigest()[:32]
