"""What a verifier is shown of a finished episode."""

from dataclasses import dataclass, field
from typing import Any

from ds4_assets.episode.world import World


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: dict[str, Any]
    result: dict[str, Any]
    failed: bool
    # Which assistant turn made it, from 0. Calls that share a turn were made in parallel.
    turn: int
    # How many replies the user had received by then.
    exchange: int


@dataclass(slots=True)
class Episode:
    world: World
    # The reply to each user turn, without any reasoning. None is empty.
    replies: list[str] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)

    @property
    def final(self) -> str:
        return self.replies[-1]
