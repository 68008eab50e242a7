"""Attempts on their way from the fleet to the warehouse, on disk so that memory stays flat."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import xxhash

from ds4_assets.generation.orders import Progress

_ENCODER = msgspec.msgpack.Encoder()


@dataclass(frozen=True)
class Harvest:
    """One family's attempts, in seed order."""

    path: Path
    progress: Progress
    # A hash of the attempts that leaves out which run made them.
    content: str
    # What it was made from, for the stamp of its table.
    recipe: str = ""

    def records(self) -> Iterator[dict[str, Any]]:
        with self.path.open("rb") as file:
            while length := int.from_bytes(file.read(8)):
                yield msgspec.msgpack.decode(file.read(length))


class Spool:
    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.open("wb")
        self._content = xxhash.xxh3_128()

    def keep(self, record: dict[str, Any]) -> None:
        packed = _ENCODER.encode(record)
        self._file.write(len(packed).to_bytes(8) + packed)
        self._content.update(_ENCODER.encode(record | {"run_id": ""}))

    def harvest(self, progress: Progress) -> Harvest:
        self._file.flush()
        return Harvest(self._path, progress, self._content.hexdigest())

    def close(self) -> None:
        self._file.close()
