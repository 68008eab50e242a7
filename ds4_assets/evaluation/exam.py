"""A release's held-out tasks, put to a model through the same fleet as generation."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.json import decode

from ds4_assets import families
from ds4_assets.episode import Task
from ds4_assets.episode.jsontext import digest
from ds4_assets.generation.orders import Order
from resources.errors import UsageError
from resources.releases.reader import Folder
from resources.settings import Ds4Settings

# One try for each sample, and no breaker on yield: a low score is a result, not a fault.
_RULES = Ds4Settings(attempts=1, min_yield=0)


def exam_orders(release: Path, split: str, samples: int) -> list[Order]:
    by_family: defaultdict[str, dict[str, Task]] = defaultdict(dict)
    for task in _tasks(Folder(release), split):
        by_family[task.family][task.group_id] = task
    if not by_family:
        raise UsageError(f"{release} has no {split} rows")
    try:
        known = {name: families.get(name) for name in by_family}
    except families.UnknownFamilyError as error:
        raise UsageError(f"{release}: {error}") from None
    return [
        Order(known[name], len(tasks) * samples, samples, {}, _RULES, exam=list(tasks.values()))
        for name, tasks in sorted(by_family.items())
    ]


def _tasks(folder: Folder, split: str) -> Iterator[Task]:
    """With those that the teacher never solved: without them, every score would be inflated."""
    facts = {
        row["id"]: row
        for batch in folder.read("canonical", split)
        for row in batch.select(["id", "group_id", "difficulty"]).to_pylist()
    }
    for config in ("rl_tool_prompts", "unsolved_prompts"):
        for row in (row for batch in folder.read(config, split) for row in batch.to_pylist()):
            about = facts.get(row["id"], row)
            yield Task(
                family=row["family"],
                bucket=row["bucket"],
                difficulty=about["difficulty"],
                # The ledger files replies by seed. This one finds them again in a later release.
                seed=int(digest([about["group_id"], row["prompt_messages_json"]])[:15], 16),
                group_id=about["group_id"],
                messages=decode(row["prompt_messages_json"]),
                tools=decode(row["tools_json"]),
                contract=decode(row["reward_contract_json"]),
                rubric=[],
                solution=[],
            )
