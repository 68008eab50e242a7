"""Filling one family's quota of rows.

Tasks start in seed order, with no more outstanding than rows are missing, and are decided in
seed order. So the order in which replies arrive changes neither the rows nor what is paid for.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ds4_assets.curation.acceptance import DUPLICATE, OK, PRIVACY, TEACHER_ERROR
from ds4_assets.curation.dedup import Deduper
from ds4_assets.generation.attempts import Attempt, run_attempt
from ds4_assets.generation.breakers import Breakers, StoppedError
from ds4_assets.generation.orders import Order, Progress, Stop
from ds4_assets.generation.seats import Seats
from ds4_assets.generation.teachers import Job, Teacher
from resources.ledger.records import BudgetSpentError, State

# A slot is a straggler once this many times the seats have started after it.
_STRAGGLER = 4


@dataclass
class _Slot:
    job: Job
    attempts: list[Attempt] = field(default_factory=list)
    # False while it runs, and for good if the family is stopped first.
    concluded: bool = False
    ended: bool = False

    @property
    def passed(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].verdict.passed


class Quota:
    def __init__(
        self,
        order: Order,
        teacher: Teacher,
        seats: Seats,
        keep: Callable[[dict[str, Any]], None],
        on_error: Callable[["Quota", Exception], None],
    ) -> None:
        self.progress = Progress(order.family.name, order.rows)
        self.breakers = Breakers(order.settings.min_yield)
        self._order, self._teacher, self._seats = order, teacher, seats
        self._keep, self._on_error = keep, on_error
        self._deduper = Deduper(order.family, order.completions, templated=not teacher.varies)
        self._undecided: deque[_Slot] = deque()
        # Slots that the yield breaker has yet to hear of.
        self._unweighed: deque[_Slot] = deque()
        self._running: set[asyncio.Task[None]] = set()
        # Undecided slots that may still become rows.
        self._hopeful = 0
        self._changed = asyncio.Event()
        self._exhausted: Stop | None = None
        self._last_error = ""
        self._queue = self._jobs()
        self._has_jobs, self._is_queued, self._is_long = True, False, False

    async def fill(self) -> None:
        try:
            async with self._teacher.lease(self.progress.family, self.breakers):
                try:
                    await self._work_through()
                except Exception as error:
                    self._has_jobs = False
                    self._on_error(self, error)
                # Whatever went wrong, answers on their way are paid for and must be saved.
                await asyncio.gather(*self._running)
        except StoppedError:
            pass
        except Exception as error:
            self._on_error(self, error)
        finally:
            stop = self.breakers.stop or (None if self._order.exam else self._exhausted)
            self.progress.stop = stop if self.progress.missing else None
            self.progress.finished = True
            self._teacher.report(self.progress)

    async def _work_through(self) -> None:
        while True:
            while self._undecided and self._undecided[0].ended:
                self._decide(self._undecided.popleft())
            self._weigh()
            if self._wants_more and not self._is_queued:
                self._is_queued = True
                self._seats.request(self._rank, self._take_seat)
            if not (self._is_queued or self._undecided):
                return
            self._changed.clear()
            await self._changed.wait()

    @property
    def _wants_more(self) -> bool:
        return self._has_jobs and self._hopeful < self.progress.missing

    @property
    def _rank(self) -> float:
        """The share begun. Long conversations run ahead, so that none is left to end alone."""
        begun = (self.progress.tally.rows + self._hopeful) / self.progress.target
        return begun * (self._seats.head_start if self._is_long else 1)

    def _take_seat(self) -> float | None:
        try:
            job = next(self._queue, None) if self._wants_more else None
        except Exception as error:
            job = None
            self._on_error(self, error)
        if job:
            self._start(job)
        else:
            self._has_jobs = False
            self._seats.release()
        self._is_queued = self._wants_more
        if not self._is_queued:
            self._changed.set()
        return self._rank if self._is_queued else None

    def _weigh(self) -> None:
        """In seed order, since failures come back first; but no straggler may hide a collapse."""
        waiting, most = self._unweighed, _STRAGGLER * self._teacher.seats
        while waiting and (waiting[0].ended or len(waiting) > most):
            for attempt in waiting.popleft().attempts:
                if attempt.record["fault"] != TEACHER_ERROR:
                    self.breakers.record_attempt(attempt.record["reason"] == OK)

    def _jobs(self) -> Iterator[Job]:
        order, started, beyond_saved = self._order, 0, False
        plan = self._teacher.plan(order)
        while started < order.max_tasks:
            stop = self.breakers.stop
            # A stopped family still collects what has been paid for, unless the user is waiting.
            if stop and (beyond_saved or stop.kind in ("interrupted", "error")):
                return
            planned = next(plan, None)
            if planned is None:
                self._exhausted = Stop("ran_dry", f"it ran out of new problems after {started:,}")
                return
            started, beyond_saved = started + 1, planned.saved is None
            for completion in range(order.completions):
                yield Job(order, planned, completion, self.breakers)
        cap = f"it reached its cap of {started:,} tasks (`ds4.max_tasks_per_row`)"
        error = f"; the last error was {self._last_error}" if self._last_error else ""
        self._exhausted = Stop("task_cap", cap + error)

    def _start(self, job: Job) -> None:
        self._is_long |= len(job.task.solution) > 1
        slot = _Slot(job)
        self._hopeful += 1
        self._undecided.append(slot)
        self._unweighed.append(slot)
        if job.planned.saved is None:
            self._teacher.note(job, State.pending)
        running = asyncio.create_task(self._play(slot))
        self._running.add(running)
        running.add_done_callback(self._running.discard)

    async def _play(self, slot: _Slot) -> None:
        try:
            await self._try_until_settled(slot)
            slot.concluded = True
        except BudgetSpentError as spent:
            self.breakers.open(Stop("budget", f"the budget is spent: {spent}"))
        except StoppedError:
            pass
        except Exception as error:
            self._on_error(self, error)
        finally:
            slot.ended = True
            self._hopeful -= not slot.passed
            self._seats.release()
            self._changed.set()

    async def _try_until_settled(self, slot: _Slot) -> None:
        tries = self._order.settings.attempts if self._teacher.varies else 1
        for number in range(1, tries + 1):
            attempt = await run_attempt(self._teacher, slot.job, number)
            slot.attempts.append(attempt)
            if attempt.record["fault"] == TEACHER_ERROR:
                return
            if attempt.verdict.passed:
                self._teacher.note(slot.job, State.verified)
            if attempt.verdict.passed or attempt.verdict.reason == PRIVACY:
                return

    def _decide(self, slot: _Slot) -> None:
        self._hopeful -= slot.passed
        if slot.passed and not self._order.exam:
            last = slot.attempts[-1]
            if objection := self._deduper.objection(slot.job.task.contract, last.messages):
                last.record |= {"reason": DUPLICATE, "detail": objection}
        for attempt in slot.attempts:
            self._keep(attempt.record)
            self.progress.tally.add(attempt.record)
        if not slot.concluded:
            self._teacher.note(slot.job, State.pending)
            return
        record = slot.attempts[-1].record
        error = record["detail"] if record["fault"] == TEACHER_ERROR else None
        self._last_error = error or self._last_error
        self.breakers.record_task(error)
        accepted = slot.passed and record["reason"] != DUPLICATE
        self._teacher.note(
            slot.job, State.accepted if accepted else State.rejected, record["reason"]
        )
