"""The one way in which episodes write, copy and fingerprint JSON."""

import hashlib
import pickle
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_SORTED = msgspec.json.Encoder(order="sorted")


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def copy_of(data: T) -> T:
    """A deep copy, several times as fast as `copy.deepcopy`."""
    copy: T = pickle.loads(pickle.dumps(data))
    return copy


def digest(value: Any) -> str:
    """128 bits of SHA-256, whatever the order of keys. Splits rest on it, so it never changes."""
    return hashlib.sha256(_SORTED.encode(value)).hexdigest()[:32]
