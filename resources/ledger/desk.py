"""One process's counter at the ledger, where requests get leave to be sent.

Everything handed in within a moment is written in one transaction, so hundreds of requests
share each disk flush.
"""

import asyncio
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Self

import msgspec
import sqlalchemy as sa

from resources.ledger import accounts, tables
from resources.ledger.records import BudgetSpentError, Request, Spend, State, Ticket
from resources.ledger.store import Ledger
from resources.settings import TeacherSettings
from resources.teacher.billing import Bill, Cost, Tariff
from resources.teacher.throttle import Throttle

_GATHER_S = 0.002
# While waiting for room that another process holds, or for a pause to end.
_POLL_S = 0.05
_RECOVER_S = 1.0


class _Waiter(NamedTuple):
    ticket: Ticket
    check: Callable[[], None]
    granted: asyncio.Future[None]


@dataclass
class _Batch:
    tasks: list[dict[str, Any]] = field(default_factory=list)
    replies: list[dict[str, Any]] = field(default_factory=list)
    savers: list[asyncio.Future[None]] = field(default_factory=list)
    settlements: list[accounts.Settlement] = field(default_factory=list)
    # Keyed, because only the latest state of each matters.
    episodes: dict[tuple[str, int, int], tuple[State, str]] = field(default_factory=dict)
    progress: dict[str, str] = field(default_factory=dict)


def _insert(table: sa.Table, *updated: str) -> sa.TextClause:
    names = [column.name for column in table.columns]
    key = ", ".join(column.name for column in table.primary_key)
    changes = ", ".join(f"{name} = excluded.{name}" for name in updated)
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)})"
        + (f" ON CONFLICT ({key}) DO UPDATE SET {changes}" if updated else "")
    )


_TASK, _REPLY, _RESERVATION = map(_insert, (tables.tasks, tables.replies, tables.reservations))
_EPISODE = _insert(tables.episodes, "state", "reason", "worker")
_PROGRESS = _insert(tables.progress, "report")


class Desk:
    def __init__(
        self,
        ledger: Ledger,
        campaign: str,
        run_id: str,
        teacher: TeacherSettings,
        throttle: Throttle,
    ) -> None:
        self._ledger, self._campaign, self._run_id = ledger, campaign, run_id
        self._teacher, self._throttle = teacher, throttle
        self._worker = uuid.uuid4().hex
        self._alive = ExitStack()
        self._numbers = count()
        self._batch = _Batch()
        self._waiting: deque[_Waiter] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._recovered_at = 0.0
        self._failure: Exception | None = None
        self.in_flight = 0
        # Their money is still reserved, but the server has room for another request.
        self._answered: set[str] = set()

    def __enter__(self) -> Self:
        # Held for as long as this process lives, which is how others can tell when it has died.
        self._alive.enter_context(self._ledger.locked(self._worker))
        tariff = msgspec.json.encode(Tariff.of(self._teacher)).decode()
        self._ledger.recover()
        with self._ledger.writing() as connection:
            connection.execute(tables.workers.insert().values(id=self._worker, tariff=tariff))
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._waiting.clear()
            self.flush()
            self._ledger.wind_up(self._worker)
        finally:
            self._alive.close()

    async def reserve(self, request: Request, worst: Cost, check: Callable[[], None]) -> Ticket:
        """Wait for a slot and for room in the budget. `check` raises to give up waiting."""
        ticket = Ticket(f"{self._worker}:{next(self._numbers):09}", request, worst)
        granted = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiter(ticket, check, granted))
        self._soon()
        await granted
        return ticket

    async def save(self, ticket: Ticket, body: bytes) -> None:
        """Return once the reply is on disk."""
        received = {"run_id": self._run_id, "received_at": time.time(), "body": body}
        head = {"id": ticket.id, "campaign": self._campaign}
        self._batch.replies.append(head | ticket.request._asdict() | received)
        self._answered.add(ticket.id)
        self.note(*ticket.request[:3], State.raw_saved)
        saved = asyncio.get_running_loop().create_future()
        self._batch.savers.append(saved)
        await saved

    def settle(self, ticket: Ticket, bill: Bill) -> None:
        settlement = accounts.Settlement(ticket.id, self._campaign, ticket.request.family, bill)
        self._batch.settlements.append(settlement)
        self._answered.discard(ticket.id)
        self.in_flight -= 1
        self._soon()

    def keep_task(self, family: str, seed: int, body: bytes) -> None:
        """It is on disk no later than its first reservation."""
        row = {"campaign": self._campaign, "family": family, "seed": seed, "body": body}
        self._batch.tasks.append(row)

    def note(self, family: str, seed: int, completion: int, state: State, reason: str = "") -> None:
        self._batch.episodes[family, seed, completion] = (state, reason)
        self._soon()

    def report(self, family: str, report: str) -> None:
        self._batch.progress[family] = report
        self._soon()

    def flush(self) -> None:
        self._commit()
        if self._failure:
            raise self._failure

    def _soon(self, delay: float = _GATHER_S) -> None:
        loop = asyncio.get_running_loop()
        if self._timer is None or self._timer.when() > loop.time() + delay:
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_later(delay, self._commit)

    def _commit(self) -> None:
        if self._timer:
            self._timer.cancel()
        batch, self._batch, self._timer = self._batch, _Batch(), None
        admitted: list[_Waiter] = []
        try:
            self._turn_away_stopped()
            with self._ledger.writing() as connection:
                accounts.settle(connection, batch.settlements)
                self._admit(connection, admitted)
                self._write(connection, batch, [waiter.ticket for waiter in admitted])
        except Exception as error:
            # Nothing more is sent. Replies still to come get their own chance to be saved.
            self._failure = error
            for future in batch.savers + [w.granted for w in (*admitted, *self._waiting)]:
                _resolve(future, error)
            self._waiting.clear()
            return
        self.in_flight += len(admitted)
        for future in batch.savers + [waiter.granted for waiter in admitted]:
            _resolve(future)
        if self._waiting:
            self._soon(_POLL_S)

    def _turn_away_stopped(self) -> None:
        for waiter in self._waiting:
            try:
                waiter.check()
            except Exception as error:
                _resolve(waiter.granted, error)
            if self._failure:
                _resolve(waiter.granted, self._failure)
        self._waiting = deque(waiter for waiter in self._waiting if not waiter.granted.done())
        # The room that they wait for may be held by a process that has died.
        if self._waiting and time.monotonic() > self._recovered_at + _RECOVER_S:
            self._recovered_at = time.monotonic()
            with suppress(OSError):
                self._ledger.recover()

    def _admit(self, connection: sa.Connection, admitted: list[_Waiter]) -> None:
        """First come, first served, so that small requests cannot starve a large one."""
        if not self._waiting:
            return
        spend = accounts.totals(connection)
        usd, tokens = spend.counted
        answered = len(self._answered) if self._throttle.limit else 0
        room = min(
            self._teacher.concurrency - accounts.in_flight(connection, self._campaign),
            self._throttle.limit - self.in_flight,
        )
        while self._waiting and len(admitted) < room + answered:
            worst = self._waiting[0].ticket.worst
            if self._within_budget(Cost(usd + worst.usd, tokens + worst.tokens)):
                usd, tokens = usd + worst.usd, tokens + worst.tokens
                admitted.append(self._waiting.popleft())
            elif spend.in_flight or admitted:
                break
            else:
                _resolve(self._waiting.popleft().granted, self._out_of_budget(spend, worst))

    def _within_budget(self, total: Cost) -> bool:
        usd, tokens = self._teacher.budget_usd, self._teacher.budget_tokens
        return (usd is None or total.usd <= usd) and (tokens is None or total.tokens <= tokens)

    def _out_of_budget(self, spend: Spend, worst: Cost) -> BudgetSpentError:
        usd, used = self._teacher.budget_usd, spend.counted
        if usd is not None and used.usd + worst.usd > usd:
            state = f"${used.usd:.4f} of ${usd:g} is used in this ledger"
            state += f", and a request may cost ${worst.usd:.4f}"
            return BudgetSpentError(f"{state}; raise `budget_usd` to go on")
        return BudgetSpentError(
            f"{used.tokens:,} of {self._teacher.budget_tokens:,} tokens are used in this ledger, "
            f"and a request may take {worst.tokens:,}; raise `budget_tokens` to go on"
        )

    def _write(self, connection: sa.Connection, batch: _Batch, tickets: list[Ticket]) -> None:
        own: dict[str, Any] = {"campaign": self._campaign, "worker": self._worker}
        batch.episodes.update({ticket.request[:3]: (State.leased, "") for ticket in tickets})
        reservations = [
            own | {"id": name, "family": request.family, "usd": usd, "tokens": tokens}
            for name, request, (usd, tokens) in tickets
        ]
        episodes = [
            own | {"family": f, "seed": s, "completion": c, "state": state.value, "reason": reason}
            for (f, s, c), (state, reason) in batch.episodes.items()
        ]
        progress = [own | {"family": f, "report": report} for f, report in batch.progress.items()]
        for statement, rows in (
            (_TASK, batch.tasks),
            (_REPLY, batch.replies),
            (_RESERVATION, reservations),
            (_EPISODE, episodes),
            (_PROGRESS, progress),
        ):
            if rows:
                connection.execute(statement, rows)


def _resolve(future: asyncio.Future[None], error: Exception | None = None) -> None:
    if future.done():
        return
    if error:
        future.set_exception(error)
    else:
        future.set_result(None)
