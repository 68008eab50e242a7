"""A task: one problem, ready to be put to a model."""

from typing import Any

import msgspec

from ds4_assets.episode.messages import Message


class Task(msgspec.Struct, frozen=True):
    """The ledger stores tasks in this form, so a change here is a change of its format."""

    family: str
    bucket: str
    difficulty: str
    seed: int
    # A hash of the underlying problem, whatever its wording, seed or namespace.
    group_id: str
    messages: list[Message]
    tools: list[dict[str, Any]]
    contract: dict[str, Any]
    rubric: list[dict[str, str]]
    # The reference solver's assistant turns.
    solution: list[Message]

    def row_id(self, completion: int = 0) -> str:
        return f"ds4-{self.family}-{self.group_id[:16]}-{completion}"
