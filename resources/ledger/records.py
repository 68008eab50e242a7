"""What goes into the ledger and comes out of it."""

from enum import StrEnum
from typing import NamedTuple

from resources.teacher.billing import Cost


class BudgetSpentError(Exception):
    """A request's worst case does not fit, and nothing in flight can make room for it."""


class State(StrEnum):
    pending = "pending"
    leased = "leased"
    raw_saved = "raw_saved"
    verified = "verified"
    accepted = "accepted"
    rejected = "rejected"


class Request(NamedTuple):
    """With its campaign, the key of a reply."""

    family: str
    seed: int
    completion: int
    attempt: int
    turn: int
    request_hash: str


class Ticket(NamedTuple):
    """Leave to send one request."""

    id: str
    request: Request
    worst: Cost


class SavedReply(NamedTuple):
    body: bytes
    run_id: str
    received_at: float


class SavedTask(NamedTuple):
    body: bytes
    # A request has several bodies where the earlier ones turned out to be errors.
    replies: dict[Request, list[SavedReply]]


class Spend(NamedTuple):
    settled: Cost = Cost()
    reserved: Cost = Cost()
    unknown: Cost = Cost()
    in_flight: int = 0

    @property
    def counted(self) -> Cost:
        parts = (self.settled, self.reserved, self.unknown)
        return Cost(sum(part.usd for part in parts), sum(part.tokens for part in parts))
