"""Opening prompts with their reward contracts, for reinforcement learning."""

from typing import Any

import msgspec
import pyarrow as pa

from checks.ds4 import prompt_only
from ds4_assets.episode.messages import opening
from ds4_assets.episode.rollout import rollout_columns
from ds4_assets.views.view import JSON_LIST, TEXT, Row, RowView, Transcript, by_column

COLUMNS = pa.schema(
    {
        "id": TEXT,
        "family": TEXT,
        "bucket": TEXT,
        "split": TEXT,
        "prompt_messages_json": TEXT,
        "tools_json": TEXT,
        "reward_contract_json": TEXT,
        "sampling_weight": pa.float64(),
        "prompt": JSON_LIST,
        "environment": TEXT,
    }
)


def split_at_reply(messages: list[str]) -> tuple[list[str], list[str]]:
    length = len(opening(map(msgspec.json.decode, messages)))
    return messages[:length], messages[length:]


def _select(rows: pa.Table) -> dict[str, Any]:
    made = (
        rollout_columns(
            row["id"],
            row["domain"],
            row["subdomain"],
            row["split"],
            row["ground_truth_json"],
            row["tools"],
            split_at_reply(row["messages"])[0],
        )
        for row in rows.to_pylist()
    )
    return by_column(made, COLUMNS)


def restore_prompt(row: Row, continuation: list[str]) -> Transcript:
    tools = msgspec.json.decode(row["tools_json"], type=list[msgspec.Raw])
    texts = [bytes(tool).decode() for tool in tools]
    return Transcript(row["reward_contract_json"], row["prompt"] + continuation, texts)


RL_TOOL_PROMPTS = RowView(
    name="rl_tool_prompts",
    description="Opening prompts, tools and reward contracts, for GRPO and other RL.",
    columns=COLUMNS,
    select=_select,
    restore=lambda row, canonical: restore_prompt(row, split_at_reply(canonical["messages"])[1]),
    excerpt=True,
    own_checks=[prompt_only()],
)
