"""The cross-dedup gate: whether a task's prompt is already in another corpus or a benchmark.

Two tasks of one template share most of their words, so similarity alone cannot tell. What
counts is a task's own shingles: those that other tasks of its bucket do not have.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_digest

from ds4_assets.curation.shingles import UNSPACED
from ds4_assets.episode import Family, Task
from resources.errors import UsageError
from resources.tables.records import read_records

Hashes = NDArray[np.uint64]

SHINGLE = 5
# The share of a task's own shingles that one text must hold, or of a text that the task holds.
OVERLAP = 0.7
FEWEST_OWN = 3
SIBLINGS = 64

# Words, numbers and operators. Other punctuation differs between copies of one question.
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+|[-+*/=<>^%]")
# Typeset copies spell the operators otherwise.
_AS_TYPED = {"×": "*", "÷": "/", "⁄": "/"} | dict.fromkeys("‐‒–—−", "-")
_TYPESET = re.compile(f"[{''.join(_AS_TYPED)}]")
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Exclusions:
    def __init__(self, rows: Iterable[Any]) -> None:
        """Every string at any depth of any row is one text to stay clear of."""
        distinct = {xxh3_64_digest(t.encode()): _shingles(t) for r in rows for t in _strings(r)}
        texts = [np.empty(0, np.uint64), *distinct.values()]
        self._sizes = np.array([len(text) for text in texts])
        hashes = np.concatenate(texts)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._owners = np.repeat(np.arange(len(texts), dtype=np.uint32), self._sizes)[order]
        self._wording: dict[tuple[str, str], Hashes] = {}

    def blocks(self, family: Family[Any], task: Task) -> bool:
        prompt = _prompt(task)
        if not len(self._holders(prompt, most=1)):
            return False
        asked = _shingles(task.messages[-1]["content"])
        own = np.setdiff1d(prompt, self._template(family, task.bucket), assume_unique=True)
        if len(own) < FEWEST_OWN:
            # All of it is common wording, so only the whole of it together is this problem.
            return bool((np.bincount(self._holders(asked)) == len(asked)).any())
        texts, shared = np.unique(self._holders(own), return_counts=True)
        quoted = (shared >= OVERLAP * self._sizes[texts]) & (shared >= SHINGLE)
        return bool(((shared >= OVERLAP * len(own)) | quoted).any())

    def _holders(self, shingles: Hashes, most: int | None = None) -> NDArray[np.uint32]:
        """The texts that hold each of these shingles, once for each."""
        starts = np.searchsorted(self._hashes, shingles, "left")
        ends = np.searchsorted(self._hashes, shingles, "right")
        spans = zip(starts[ends > starts][:most], ends[ends > starts], strict=False)
        return np.concatenate([self._owners[:0], *(self._owners[a:b] for a, b in spans)])

    def _template(self, family: Family[Any], bucket: str) -> Hashes:
        if (family.name, bucket) not in self._wording:
            only = {item.name: float(item.name == bucket) for item in family.buckets}
            siblings = [_prompt(family.make(seed, "\0wording", only)) for seed in range(SIBLINGS)]
            self._wording[family.name, bucket] = np.unique(np.concatenate(siblings))
        return self._wording[family.name, bucket]


def rows_of(path: Path) -> Iterator[Any]:
    has_text = False
    for _, row in read_records(path, str(path), Any):
        has_text = has_text or any(map(_TOKEN.search, _strings(row)))
        yield row
    if not has_text:
        raise UsageError(f"`ds4.exclude`: {path} holds no text, so it would exclude nothing")


def _prompt(task: Task) -> Hashes:
    return np.unique(np.concatenate([_shingles(message["content"]) for message in task.messages]))


def _shingles(text: str) -> Hashes:
    folded = unicodedata.normalize("NFKC", text).casefold()
    words = map(str.encode, _TOKEN.findall(_TYPESET.sub(lambda m: _AS_TYPED[m[0]], folded)))
    hashes = np.frombuffer(b"".join(map(xxh3_64_digest, words)), np.uint64)
    width = min(SHINGLE, len(hashes))
    rolled = np.zeros(len(hashes) - width + 1 if width else 0, np.uint64)
    for start in range(width):
        rolled = rolled * _MIX + hashes[start : start + len(rolled)]
    return np.unique(rolled)


def _strings(row: Any) -> Iterator[str]:
    waiting = [row]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str) and value.startswith(("{", "[")):
            # Releases keep messages as JSON text, whose escapes would change the words.
            with suppress(ValueError, RecursionError):
                value = msgspec.json.decode(value)
        if isinstance(value, str):
            yield value
        # Parquet gives a map as a list of tuples.
        elif isinstance(value, dict | list | tuple):
            waiting += value.values() if isinstance(value, dict) else value
