"""Choosing a family's tasks, in seed order, before anything is paid for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from ds4_assets.episode import Task
from ds4_assets.generation.orders import Order
from resources.ledger.records import Request, SavedReply

# After this many seeds in a row with nothing new, the family has run dry.
DRY_AFTER = 2000


class Planned(NamedTuple):
    task: Task
    # None for a task that the ledger does not hold yet.
    saved: Mapping[Request, Sequence[SavedReply]] | None = None
    # Completions that the server never answered, and that a later task has since replaced.
    replaced: Sequence[int] = ()


def plan(order: Order, stored: Iterable[Planned] = ()) -> Iterator[Planned]:
    """Stored tasks as they were, then new ones. No problem or prompt comes twice.

    New seeds start after the last stored one, so that a reworded template cannot slip a new
    task in ahead of one that has been paid for.
    """
    if order.exam:
        saved = {planned.task.seed: planned.saved for planned in stored}
        yield from (Planned(task, saved.get(task.seed)) for task in order.exam)
        return
    settings, seen = order.settings, set[str]()
    levels = {str(level): weight for level, weight in settings.difficulty.items()}

    def is_wanted(task: Task) -> bool:
        keys = {task.group_id, task.contract["prompt_digest"]}
        weight = order.buckets.get(task.bucket, 1) * levels.get(task.difficulty, 1)
        if not weight or not seen.isdisjoint(keys) or order.is_excluded(task):
            return False
        seen.update(keys)
        return True

    last = -1
    for planned in stored:
        last = planned.task.seed
        if is_wanted(planned.task):
            yield planned
    for seed in count(last + 1):
        if seed > last + DRY_AFTER:
            return
        task = order.family.make(seed, settings.namespace, order.buckets, levels)
        if is_wanted(task):
            last = seed
            yield Planned(task)
