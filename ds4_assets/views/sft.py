"""Conversations for supervised fine-tuning, with no chat template applied."""

from typing import Any

import pyarrow as pa

from ds4_assets.views.view import JSON_LIST, TEXT, Row, RowView, Transcript

COLUMNS = pa.schema(
    {
        "id": TEXT,
        "split": TEXT,
        "messages": JSON_LIST,
        "tools": JSON_LIST,
        "sampling_weight": pa.float64(),
        "source": TEXT,
        "domain": TEXT,
    }
)


def _select(rows: pa.Table) -> dict[str, Any]:
    copied = {name: rows[name] for name in COLUMNS.names if name != "sampling_weight"}
    return copied | {"sampling_weight": pa.repeat(1.0, len(rows))}


def _restore(row: Row, canonical: Row) -> Transcript:
    return Transcript(canonical["ground_truth_json"], row["messages"], row["tools"])


SFT_OPENAI = RowView(
    name="sft_openai",
    description="Conversations in OpenAI's chat shape, with tool arguments as JSON strings.",
    columns=COLUMNS,
    select=_select,
    restore=_restore,
)
