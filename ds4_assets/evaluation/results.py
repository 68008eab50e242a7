"""Pass rates with intervals, and two results compared task by task."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import comb, sqrt
from typing import Any

import msgspec

from ds4_assets.curation.acceptance import OK

_Z = 1.96


class TaskResult(msgspec.Struct):
    family: str
    bucket: str
    difficulty: str
    # One for each sample.
    reasons: list[str]

    @property
    def rate(self) -> float:
        return self.reasons.count(OK) / len(self.reasons)


class Results(msgspec.Struct):
    model: str
    split: str
    samples: int
    tasks: dict[str, TaskResult]
    # Pass rates and failure reasons: in all, and by family, bucket and difficulty.
    summary: dict[str, dict[str, Any]]


def collect(model: str, split: str, samples: int, attempts: Iterable[Mapping[str, Any]]) -> Results:
    tasks: dict[str, TaskResult] = {}
    for attempt in attempts:
        blank = TaskResult(attempt["family"], attempt["bucket"], attempt["difficulty"], [])
        task = tasks.setdefault(attempt["row_id"].rpartition("-")[0], blank)
        task.reasons.append(attempt["reason"])
    slices: defaultdict[str, list[TaskResult]] = defaultdict(list)
    for task in tasks.values():
        slices["all"].append(task)
        slices[f"family {task.family}"].append(task)
        slices[f"difficulty {task.difficulty}"].append(task)
        slices[f"bucket {task.family}/{task.bucket}"].append(task)
    summary = {name: _summarize(slices[name]) for name in sorted(slices)}
    return Results(model, split, samples, tasks, summary)


def compare(first: Results, second: Results) -> dict[str, Any]:
    """On the tasks that both have: where the second does better or worse, and whether by chance."""
    shared = sorted(first.tasks.keys() & second.tasks.keys())
    changes = {name: second.tasks[name].rate - first.tasks[name].rate for name in shared}
    better = [name for name in shared if changes[name] > 0]
    worse = [name for name in shared if changes[name] < 0]
    moved, fewer = len(better) + len(worse), min(len(better), len(worse))
    return {
        "shared": len(shared),
        "difference": sum(changes.values()) / max(len(shared), 1),
        "better": better,
        "worse": worse,
        # The two-sided sign test.
        "p_value": min(1.0, 2 * sum(comb(moved, n) for n in range(fewer + 1)) / (1 << moved)),
    }


def _summarize(tasks: Sequence[TaskResult]) -> dict[str, Any]:
    failures = Counter(reason for task in tasks for reason in task.reasons if reason != OK)
    return {
        "tasks": len(tasks),
        "pass@1": _wilson([task.rate for task in tasks]),
        "pass@k": _wilson([task.rate > 0 for task in tasks]),
        "failures": dict(failures.most_common()),
    }


def _wilson(rates: Sequence[float]) -> dict[str, float]:
    """A 95% interval over tasks. Samples of one task are not independent, so they add no weight."""
    count, share = len(rates), sum(rates) / len(rates)
    centre = share + _Z**2 / (2 * count)
    spread = _Z * sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    low, high = ((centre + side * spread) / (1 + _Z**2 / count) for side in (-1, 1))
    return {"value": share, "low": max(0.0, low), "high": min(1.0, high)}
