"""Reading a predictions file, and lining it up with a release's decisions."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from judgment_assets.views import distribution
from resources.errors import UsageError
from resources.releases.reader import Folder
from resources.tables.records import read_records

# Rounded probabilities need not add up exactly.
_SLACK = 0.02


class _Line(msgspec.Struct):
    id: str
    # In the order of the keys, or by key; for a noul, also just the probability of true.
    probabilities: float | list[float] | dict[str, float]


class Scored(NamedTuple):
    source: str
    type: str
    group_id: str
    target: list[float]
    predicted: list[float]


class Predictions:
    def __init__(self, path: Path, release: Path) -> None:
        self._path, self._release = path, Folder(release)
        self._lines: dict[str, tuple[str, _Line]] = {}
        for place, line in read_records(path, str(path), _Line):
            if self._lines.setdefault(line.id, (place, line))[0] != place:
                raise UsageError(f"{place}: {line.id} was predicted before")

    def on(self, split: str) -> list[Scored]:
        """None of a split's rows, or all: leaving out the hard ones would flatter a model."""
        rows = list(self._rows(split))
        missing = [row["id"] for row in rows if row["id"] not in self._lines]
        if 0 < len(missing) < len(rows):
            raise UsageError(
                f"{self._path} lacks {len(missing):,} of the {len(rows):,} {split} decisions, "
                f"such as {missing[0]}"
            )
        return [] if missing else [self._score(row) for row in rows]

    def _rows(self, split: str) -> Iterator[dict[str, Any]]:
        for batch in self._release.read("decisions", split):
            yield from batch.select(
                ["id", "source", "type", "group_id", "keys", "target"]
            ).to_pylist()

    def _score(self, row: Mapping[str, Any]) -> Scored:
        place, line = self._lines[row["id"]]
        given, keys = line.probabilities, row["keys"]
        if isinstance(given, dict):
            if unknown := sorted(given.keys() - set(keys)):
                known = ", ".join(keys[:20])
                raise UsageError(f"{place}: {unknown[0][:80]!r} is not one of the keys {known}")
            given = [given.get(key, 0.0) for key in keys]
        shares = given if isinstance(given, list) else [given]
        if row["type"] == "noul" and len(shares) == 1:
            shares = [1 - shares[0], shares[0]]
        if len(shares) != len(keys):
            raise UsageError(f"{place}: {len(shares)} probabilities for {len(keys)} keys")
        if not all(0 <= p <= 1 for p in shares) or not math.isclose(sum(shares), 1, abs_tol=_SLACK):
            raise UsageError(
                f"{place}: the probabilities add up to {sum(shares):.3g}. They must lie in 0 to 1 "
                "and add up to 1; if they are rounded, give more decimals."
            )
        predicted = [share / sum(shares) for share in shares]
        return Scored(row["source"], row["type"], row["group_id"], distribution(row), predicted)
