"""The full record of each row, from which every other view is made."""

import pyarrow as pa
import pyarrow.compute as pc

from checks.gate import plain
from ds4_assets.generation.attempts import RUBRIC, USAGE
from ds4_assets.views.view import COUNT, JSON_LIST, TEXT, RowView, Transcript

SCHEMA_VERSION = "5.0-ds4-production"

COLUMNS = pa.schema(
    {
        "id": TEXT,
        "split": TEXT,
        "messages": JSON_LIST,
        "tools": JSON_LIST,
        "task_type": TEXT,
        "source": TEXT,
        "domain": TEXT,
        "subdomain": TEXT,
        "teacher_model": TEXT,
        "teacher_provider": TEXT,
        "trace_kind": TEXT,
        "disposition": TEXT,
        "ground_truth_json": TEXT,
        "verifier_passed": pa.bool_(),
        "rubric": RUBRIC,
        "n_assistant_turns": COUNT,
        "n_tool_calls": COUNT,
        "reasoning_present": pa.bool_(),
        "seed": COUNT,
        "attempts": COUNT,
        "schema_version": TEXT,
        "source_repository": TEXT,
        "source_license": TEXT,
        "usage": USAGE,
        "run_id": TEXT,
        "group_id": TEXT,
        "difficulty": TEXT,
        "answered_model": TEXT,
    }
)


def from_attempts(accepted: pa.Table, licence: str) -> pa.Table:
    """Canonical rows for a batch of the `splits` table."""

    def prefixed(name: str) -> pa.ChunkedArray:
        return pc.binary_join_element_wise("ds4-", accepted[name], "")

    spoken = pc.if_else(pc.greater(accepted["n_assistant_turns"], 1), "multi_turn", "single_turn")
    derived = {
        "id": accepted["row_id"],
        "task_type": prefixed("family"),
        "source": prefixed("bucket"),
        "domain": accepted["family"],
        "subdomain": accepted["bucket"],
        "trace_kind": pc.if_else(
            pc.greater(accepted["n_tool_calls"], 0), "multi_turn_tool", spoken
        ),
        "disposition": pc.if_else(accepted["recovered"], "traj_recovery", "traj_success"),
        "ground_truth_json": accepted["contract"],
        "verifier_passed": pc.equal(accepted["reason"], "ok"),
        "reasoning_present": pc.greater(accepted["reasoning_characters"], 0),
        "attempts": accepted["attempt"],
        "schema_version": pa.repeat(SCHEMA_VERSION, len(accepted)),
        "source_repository": pa.repeat("proofset", len(accepted)),
        "source_license": pa.repeat(licence, len(accepted)),
    }
    columns = {name: derived[name] if name in derived else accepted[name] for name in COLUMNS.names}
    return pa.table(columns, schema=plain(COLUMNS))


CANONICAL = RowView(
    name="canonical",
    description="Every column of every row, for audits and for making your own views.",
    columns=COLUMNS,
    select=lambda rows: {name: rows[name] for name in COLUMNS.names},
    restore=lambda row, _: Transcript(row["ground_truth_json"], row["messages"], row["tools"]),
)
