"""The checks on ds4 tables. Those that need a verifier are handed one."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
import pandera.pyarrow as pandera
import pyarrow as pa
import pyarrow.compute as pc

from checks.gate import Check, no_problem, one_value_per, problem_check, rule, schema_check

Row = dict[str, Any]

SPLITS = ("train", "validation", "test")
REPLAY = "Replayed in a fresh world, each transcript earns the verdict that its row claims."
LEAKAGE = "No problem or prompt is in two splits, and each is in the split that its hash gives."

_VALUES = {
    "id": pandera.Check.str_startswith("ds4-"),
    "split": pandera.Check.isin(SPLITS),
    "difficulty": pandera.Check.isin(["easy", "medium", "hard"]),
    "trace_kind": pandera.Check.isin(["single_turn", "multi_turn", "multi_turn_tool"]),
    "disposition": pandera.Check.isin(["traj_success", "traj_recovery"]),
    "verifier_passed": pandera.Check.eq(True),
    "attempts": pandera.Check.in_range(1, 3),
    "sampling_weight": pandera.Check.gt(0),
}
_TEXT = pa.string()
# Slow to read, and no concern of replay or leakage.
_NOT_EVIDENCE = ("rubric", "usage", "agent_ref")


class Finding(NamedTuple):
    """What the corpus's own code can tell of a row."""

    family: str
    group_id: str
    # A hash of the row's own opening messages.
    prompt: str
    # Why replay contradicts the row; empty if it does not.
    problem: str = ""


def schema(columns: pa.Schema) -> Check:
    return schema_check(columns, _VALUES)


def table_checks(columns: pa.Schema, examine: Callable[[Row], Finding]) -> list[Check]:
    """Schema, replay and leakage. `examine` sees each row once, in order."""
    latest: list[pa.Table] = []

    def findings(batch: pa.Table) -> pa.Table:
        if not latest or latest[0] is not batch:
            latest[:] = batch, _findings(batch, examine)
        return latest[1]

    def evidence(*names: str) -> Callable[[pa.Table], pa.Table]:
        return lambda batch: findings(batch).select(names)

    leaks = pandera.DataFrameSchema(
        {"id": pandera.Column(unique=True)},
        checks=[
            rule("a prompt is in one split", one_value_per("prompt", "split")),
            rule("a problem is in one split", one_value_per("group_id", "split")),
            rule("the split is the one its hash gives", lambda t: pc.equal(t["split"], t["due"])),
        ],
    )
    return [
        schema(columns),
        Check("replay", REPLAY, no_problem("replay agrees"), evidence("id", "problem")),
        Check("leakage", LEAKAGE, leaks, evidence("id", "split", "due", "group_id", "prompt")),
    ]


def _findings(batch: pa.Table, examine: Callable[[Row], Finding]) -> pa.Table:
    read = batch.select([name for name in batch.column_names if name not in _NOT_EVIDENCE])
    found = [examine(row) for row in read.to_pylist()]
    columns = {
        name: pa.array([f[i] for f in found], _TEXT) for i, name in enumerate(Finding._fields)
    }
    due = pa.array([_split_by_the_card(f.family, f.group_id) for f in found], _TEXT)
    # Before splits are assigned, a leak is a prompt that is bound for two of them.
    split = batch["split"] if "split" in batch.column_names else due
    return pa.table(columns | {"id": batch["id"], "split": split, "due": due})


def prompt_only() -> Check:
    def find(row: Row) -> str | None:
        try:
            listed = msgspec.json.decode(row["prompt_messages_json"], type=list[Row])
            prompt = [msgspec.json.decode(message, type=Row) for message in row["prompt"]]
        except ValueError as error:
            return f"the prompt is not a list of messages: {error}"
        roles = [message.get("role") for message in listed + prompt]
        if stray := [role for role in roles if role not in ("system", "user")]:
            return f"the prompt holds a turn of the {stray[0]}"
        if roles[-1:] != ["user"] or prompt != listed:
            return "`prompt` must equal `prompt_messages_json` and end with the user"
        return None

    return problem_check("prompt_only", "An RL prompt holds no assistant or tool turn.", find)


def _split_by_the_card(family: str, group: str) -> str:
    # Stated here apart from the code that assigns splits, which it is there to check.
    share = int(sha256(f"{family}:{group}".encode()).hexdigest(), 16) % 100
    return SPLITS[(share >= 90) + (share >= 95)]
