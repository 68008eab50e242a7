"""A public source: where its files are, whose they are, and how to adapt them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from judgment_assets.items import Item


class Turn(msgspec.Struct):
    role: str
    content: str | None


@dataclass(frozen=True)
class Source:
    name: str
    repo: str
    # None where no pin is known. The first fetch then records one.
    revision: str | None
    # SHA-256 by path, None where unknown. Empty where even the one data file's name is unknown.
    files: Mapping[str, str | None]
    license: str
    attribution: str
    released: str
    # What the labels can and cannot be taken for.
    limits: str
    # From each file's place on disk, by its path in the source.
    adapt: Callable[[Mapping[str, Path]], Iterator[Item]]


def turns_of(turns: list[Turn]) -> list[tuple[str, str]]:
    return [(turn.role, (turn.content or "").strip()) for turn in turns]
