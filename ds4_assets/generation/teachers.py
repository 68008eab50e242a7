"""What generation needs of a teacher, and the default one: the reference solver."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ds4_assets.episode import Message, Task
from ds4_assets.generation.breakers import Breakers
from ds4_assets.generation.orders import Order, Progress
from ds4_assets.generation.planning import Planned, plan
from resources.ledger.records import State
from resources.teacher.replies import Usage

REFERENCE_MODEL, REFERENCE_PROVIDER = "reference-solver", "proofset"


class Job(NamedTuple):
    """One completion of one task."""

    order: Order
    planned: Planned
    completion: int
    breakers: Breakers

    @property
    def task(self) -> Task:
        return self.planned.task


@dataclass(frozen=True, slots=True)
class Turn:
    message: Message
    run_id: str
    # Why this turn can never be accepted, whatever it says.
    fault: str = ""
    usage: Usage = field(default_factory=Usage)
    usd: float = 0.0
    answered_model: str = REFERENCE_MODEL
    system_fingerprint: str = ""
    answered_on: str = ""


class NoTurnError(Exception):
    """There will be no next turn: a reason, and the error behind it if it is news."""


class Conversation(Protocol):
    async def reply(self, heard: list[Message]) -> Turn:
        """The next assistant turn, given what has been said since the last one."""


class Teacher:
    """The reference solver. It costs nothing and is repeatable, so it keeps no ledger."""

    model, provider = REFERENCE_MODEL, REFERENCE_PROVIDER
    # Episodes that may be under way at once.
    seats = 8
    # A second try would only repeat the first.
    varies = False

    def __init__(self, run_id: str) -> None:
        self.run_id = run_id

    @asynccontextmanager
    async def lease(self, family: str, breakers: Breakers) -> AsyncIterator[None]:
        yield

    def plan(self, order: Order) -> Iterator[Planned]:
        return plan(order)

    def converse(self, job: Job, attempt: int) -> Conversation:
        return _Recital(iter(job.task.solution), self.run_id)

    def note(self, job: Job, state: State, reason: str = "") -> None:
        pass

    def report(self, progress: Progress) -> None:
        pass


class _Recital(NamedTuple):
    turns: Iterator[Message]
    run_id: str

    async def reply(self, heard: list[Message]) -> Turn:
        return Turn(next(self.turns, {"role": "assistant", "content": ""}), self.run_id)
