"""Scoring a transcript from its contract alone."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ds4_assets import families
from ds4_assets.episode import ContractError, Environment, Message, Verdict
from ds4_assets.episode.replay import replay

ROLES = ("system", "developer", "user", "assistant", "tool")


class TranscriptError(ValueError):
    """What was handed over is not a conversation, so there is nothing to score."""


def environment(contract: str | Mapping[str, Any]) -> Environment:
    """A fresh episode for a contract, given as JSON text or already parsed."""
    if isinstance(contract, str):
        try:
            contract = msgspec.json.decode(contract)
        except (ValueError, RecursionError) as error:
            raise ContractError(f"the contract is not JSON: {error}") from None
    if not isinstance(contract, Mapping) or not isinstance(contract.get("family"), str):
        raise ContractError("the contract must be an object with a `family`")
    try:
        family = families.get(contract["family"])
    except families.UnknownFamilyError as error:
        raise ContractError(str(error)) from None
    return Environment(family, contract)


def score(contract: str | Mapping[str, Any], messages: Sequence[Message]) -> Verdict:
    """Replay `messages` in a fresh world and judge them. The opening prompt may be left out."""
    if not isinstance(messages, list | tuple):
        raise TranscriptError("`messages` must be a list of chat messages")
    for index, message in enumerate(messages):
        if not isinstance(message, dict) or message.get("role") not in ROLES:
            raise TranscriptError(f"`messages[{index}]` needs a `role`, one of {', '.join(ROLES)}")
    with environment(contract) as episode:
        return replay(episode, messages)
