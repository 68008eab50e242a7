"""Whole traces in the Responses API's shape, with their contracts."""

from typing import Any

import msgspec
import pyarrow as pa
from msgspec.json import decode

from ds4_assets.episode.jsontext import to_json
from ds4_assets.generation.attempts import RUBRIC
from ds4_assets.views.responses_items import flat_tool, from_items, nested_tool, to_items
from ds4_assets.views.view import TEXT, Row, RowView, Transcript

_METADATA = pa.struct({"task_type": TEXT, "bucket": TEXT, "expected": TEXT, "rubric": RUBRIC})
COLUMNS = pa.schema(
    {
        "id": TEXT,
        "split": TEXT,
        "responses_create_params": pa.json_(),
        "verifier_metadata": _METADATA,
        "agent_ref": pa.struct({"type": TEXT, "name": TEXT}),
    }
)


def agent_ref(family: str) -> dict[str, str]:
    return {"type": "responses_api_agents", "name": f"ds4_{family}_simple_agent"}


def create_params(messages: list[str], tools: list[str]) -> dict[str, Any]:
    return {
        "input": to_items(map(decode, messages)),
        "tools": [flat_tool(decode(t)) for t in tools],
    }


def _select(rows: pa.Table) -> dict[str, Any]:
    conversations = zip(rows["messages"].to_pylist(), rows["tools"].to_pylist(), strict=True)
    parts = rows.select(["task_type", "subdomain", "ground_truth_json", "rubric"])
    return {
        "id": rows["id"],
        "split": rows["split"],
        "responses_create_params": [to_json(create_params(*pair)) for pair in conversations],
        "verifier_metadata": parts.rename_columns(_METADATA.names).to_struct_array(),
        "agent_ref": [agent_ref(family) for family in rows["domain"].to_pylist()],
    }


def _restore(row: Row, _: Row) -> Transcript:
    params = decode(row["responses_create_params"])
    return Transcript(
        row["verifier_metadata"]["expected"],
        [to_json(message) for message in from_items(params["input"])],
        [to_json(nested_tool(tool)) for tool in params["tools"]],
    )


def _nest_contract(row: Row) -> Row:
    row["verifier_metadata"]["expected"] = msgspec.Raw(row["verifier_metadata"]["expected"])
    return row


RESPONSES_API = RowView(
    name="responses_api",
    description="Whole traces as Responses API items, with contracts. Not rollout seeds.",
    columns=COLUMNS,
    select=_select,
    restore=_restore,
    to_raw=_nest_contract,
)
