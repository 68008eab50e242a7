"""The contract: everything that scoring needs besides the transcript."""

from typing import Annotated, Any

import msgspec


class ContractError(ValueError):
    """The contract cannot be scored. This is never the model's fault, so never a reward of 0."""


class Contract(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the environment reads. A family's subclass adds the expected values.

    Stored contracts leave defaults out, so a released default must never change.
    A subclass may raise `ValueError` in `__post_init__` to refuse values that make no sense.
    """

    family: str = ""
    # Ties the contract to its opening messages, so that an audit notices an edited prompt.
    prompt_digest: str = ""
    # What the user says after each of the assistant's replies.
    user_turns: list[str] = msgspec.field(default_factory=list)
    # Names of the tools on offer.
    tools: list[str] = msgspec.field(default_factory=list)
    # The world at the start: text files by path, a SQL script, and data for other tools.
    files: dict[str, str] = msgspec.field(default_factory=dict)
    database: str = ""
    state: dict[str, Any] = msgspec.field(default_factory=dict)
    max_turns: Annotated[int, msgspec.Meta(ge=1, le=64)] = 12

    def require_one_per_reply(self, field: str) -> None:
        if len(getattr(self, field)) != len(self.user_turns) + 1:
            raise ValueError(f"`{field}` needs one entry for each reply")
