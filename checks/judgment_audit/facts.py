"""What an original row says, reduced to hashes and shares."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from xxhash import xxh3_128_intdigest


class Fact(NamedTuple):
    subset: str
    split: str
    # Rows that share any of these belong together.
    ties: tuple[int, ...]
    # Equal for repeats of one decision. None where the row gives no decision.
    decision: int | None = None
    state: int = 0
    # Shares by key, without the zeros.
    shares: Mapping[str, float] = {}
    # The same, in a form that repeats can be compared by, where that differs.
    opinion: Mapping[str, float] | None = None


def mark(*texts: str) -> int:
    return xxh3_128_intdigest("\x1f".join(texts).encode())


def loose(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("‘", "'").replace("’", "'")
    return " ".join(plain.replace("“", '"').replace("”", '"').casefold().split())


def ties(*texts: str) -> tuple[int, ...]:
    """For texts that are already `loose`."""
    return tuple(mark(text) for text in texts if text)


def tally(ballots: list[list[str]]) -> dict[str, float]:
    """Each ballot is one vote, shared among the keys on it."""
    shares: dict[str, float] = {}
    for ballot in ballots:
        for key in ballot:
            shares[key] = shares.get(key, 0) + 1 / len(ballot) / len(ballots)
    return shares


def alike(first: Mapping[str, float], second: Mapping[str, float]) -> bool:
    return first.keys() == second.keys() and all(abs(first[k] - second[k]) < 1e-9 for k in first)


def element(name: str, text: str) -> str:
    return "<" + name + ">\n" + text + "\n</" + name + ">"
