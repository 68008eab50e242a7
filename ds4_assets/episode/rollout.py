"""A task as the row from which a trainer starts a rollout."""

from typing import Any

import msgspec

# The `environment` of a row without tools, and of one whose user speaks again.
CHAT, SCRIPTED_USER = "chat", "scripted_user"


class _Needs(msgspec.Struct):
    tools: list[str] = []
    user_turns: list[str] = []


def rollout_columns(
    row_id: str,
    family: str,
    bucket: str,
    split: str,
    contract: str,
    tools: list[str],
    prompt: list[str],
) -> dict[str, Any]:
    """The `rl_tool_prompts` columns. The contract, each tool and each message are JSON text."""
    needs = msgspec.json.decode(contract, type=_Needs)
    return {
        "id": row_id,
        "family": family,
        "bucket": bucket,
        "split": split,
        "prompt_messages_json": f"[{','.join(prompt)}]",
        "tools_json": f"[{','.join(tools)}]",
        "reward_contract_json": contract,
        "sampling_weight": 1.0,
        "prompt": prompt,
        "environment": SCRIPTED_USER if needs.user_turns else "+".join(sorted(needs.tools)) or CHAT,
    }
