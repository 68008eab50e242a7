"""What is asked of each family, and what came of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import msgspec

from ds4_assets.curation.tally import Tally
from ds4_assets.episode import Family, Task
from resources.settings import Ds4Settings


@dataclass(frozen=True)
class Order:
    family: Family[Any]
    rows: int
    completions: int
    # Bucket weights, with 0 for those that cannot run here.
    buckets: Mapping[str, float]
    settings: Ds4Settings
    # Whether a task overlaps a corpus that the settings exclude.
    is_excluded: Callable[[Task], bool] = lambda _: False
    # For an evaluation: exactly these tasks, judged by their verifier and nothing else.
    exam: Sequence[Task] = ()

    @property
    def max_tasks(self) -> int:
        return ceil(self.rows * self.settings.max_tasks_per_row)


class Stop(msgspec.Struct, frozen=True):
    """Why a family ended short of its rows."""

    # budget, breaker, interrupted, teacher, task_cap, ran_dry or error
    kind: str
    message: str


class Progress(msgspec.Struct):
    family: str
    target: int
    tally: Tally = msgspec.field(default_factory=Tally)
    stop: Stop | None = None
    finished: bool = False

    @property
    def missing(self) -> int:
        return self.target - self.tally.rows

    def shortfall(self) -> str:
        why = self.stop.message if self.stop else "unfinished"
        reasons = f" (rejected: {self.tally.top_reasons()})" if self.tally.rejected else ""
        return f"{self.family} has {self.tally.rows:,} of {self.target:,} rows: {why}{reasons}"


def shortfalls(progress: Iterable[Progress]) -> dict[str, str]:
    """What each short family lacks, with the kind of cause."""
    return {item.shortfall(): item.stop.kind for item in progress if item.stop}
