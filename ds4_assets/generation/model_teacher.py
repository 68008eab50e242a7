"""A model as the teacher: each turn comes from the ledger if it is there, or else is bought."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager
from typing import Any, Self

import msgspec
import xxhash

from ds4_assets.curation.acceptance import NOT_REPEATABLE, TEACHER_ERROR
from ds4_assets.episode import Message, Task
from ds4_assets.episode.jsontext import to_json
from ds4_assets.generation.breakers import Breakers
from ds4_assets.generation.orders import Order, Progress
from ds4_assets.generation.planning import Planned, plan
from ds4_assets.generation.teachers import Conversation, Job, NoTurnError, Teacher, Turn
from ds4_assets.grading.thinking import split_thinking
from resources.ledger.desk import Desk
from resources.ledger.records import Request, State
from resources.ledger.store import Ledger
from resources.settings import TeacherSettings
from resources.teacher.billing import Tariff
from resources.teacher.client import Client, RequestFailedError
from resources.teacher.replies import MALFORMED, Reply, Usage, read_reply
from resources.teacher.throttle import Throttle

_FAULTS = {"length": "cut_off", "content_filter": "content_filter", MALFORMED: "malformed_message"}
_LEASE_POLL_S = 0.2


class ModelTeacher(Teacher):
    varies = True

    def __init__(
        self, settings: TeacherSettings, ledger: Ledger, campaign: str, run_id: str
    ) -> None:
        super().__init__(run_id)
        self.model, self.provider = settings.model, settings.dialect
        # Spare episodes wait ready, so that a slot is refilled the moment it is free.
        self.seats = settings.concurrency * 5 // 4 + 8
        self.settings, self.tariff = settings, Tariff.of(settings)
        self._ledger, self._campaign = ledger, campaign
        throttle = Throttle(settings.concurrency)
        self._desk = Desk(ledger, campaign, run_id, settings, throttle)
        self.client = Client(settings, self._desk, throttle)

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Self]:
        with self._desk:
            async with aclosing(self.client):
                yield self

    @asynccontextmanager
    async def lease(self, family: str, breakers: Breakers) -> AsyncIterator[None]:
        """One run at a time works on a family. A second waits, then finds the replies saved."""
        while True:
            with self._ledger.locked(f"{self._campaign}-{family}", wait=False) as is_ours:
                if is_ours:
                    yield
                    self._desk.flush()
                    return
            await breakers.sleep(_LEASE_POLL_S)

    def plan(self, order: Order) -> Iterator[Planned]:
        for planned in plan(order, self._stored(order.family.name)):
            if planned.saved is None:
                task = planned.task
                self._desk.keep_task(task.family, task.seed, msgspec.json.encode(task))
            yield planned

    def converse(self, job: Job, attempt: int) -> Conversation:
        return _Exchange(self, job, attempt)

    def note(self, job: Job, state: State, reason: str = "") -> None:
        self._desk.note(job.task.family, job.task.seed, job.completion, state, reason)

    def report(self, progress: Progress) -> None:
        self._desk.report(progress.family, to_json(progress))

    def _stored(self, family: str) -> Iterator[Planned]:
        # Asking again would pay for a row only to push out the one that took its place.
        replaced = self._ledger.replaced(self._campaign, family, TEACHER_ERROR)
        for saved in self._ledger.saved_tasks(self._campaign, family):
            task = msgspec.json.decode(saved.body, type=Task)
            yield Planned(task, saved.replies, replaced.get(task.seed, ()))


class _Exchange:
    """One attempt's conversation, kept in the form that the server wants back."""

    def __init__(self, teacher: ModelTeacher, job: Job, attempt: int) -> None:
        self._teacher, self._job, self._attempt = teacher, job, attempt
        self._history: list[Message] = []
        self._turn = 0

    async def reply(self, heard: list[Message]) -> Turn:
        # The API's tool messages have no `name`.
        self._history += [{k: v for k, v in m.items() if k != "name"} for m in heard]
        reply, run_id, received_at = await self._obtain(msgspec.json.encode(self._history))
        calls = [
            call | {"id": call["id"] or f"call_{self._turn}_{number}"}
            for number, call in enumerate(reply.tool_calls)
        ]
        tail = {"tool_calls": calls} if calls else {}
        # DeepSeek refuses a history with tools unless every turn has this field, empty or not.
        blank = {"reasoning_content": ""} if self._teacher.provider == "deepseek" else {}
        said = {"role": "assistant", "content": reply.content}
        self._history.append(said | blank | reply.carried | tail)
        self._turn += 1
        return self._as_turn(reply, tail, run_id, received_at)

    async def _obtain(self, messages: bytes) -> tuple[Reply, str, float]:
        job, task, teacher = self._job, self._job.task, self._teacher
        sent = xxhash.xxh3_128_hexdigest(messages + msgspec.json.encode(task.tools))
        request = Request(task.family, task.seed, job.completion, self._attempt, self._turn, sent)
        same_turn = [
            (key, saved, reply)
            for key, bodies in (job.planned.saved or {}).items()
            if key[:-1] == request[:-1]
            for saved in bodies
            if isinstance(reply := read_reply(saved.body), Reply)
        ]
        for key, saved, answer in same_turn:
            if key == request:
                return answer, saved.run_id, saved.received_at
        if same_turn:
            # Buying this turn anew would happen again at every rebuild.
            raise NoTurnError(NOT_REPEATABLE, "a tool's result differs from the one that was sent")
        if job.completion in job.planned.replaced:
            raise NoTurnError(TEACHER_ERROR, "")
        settings, long = teacher.settings, job.order.family.long_context
        cap = settings.long_context_max_tokens if long else settings.max_tokens
        try:
            bought = await teacher.client.buy(request, messages, task.tools, cap, job.breakers)
        except RequestFailedError as failure:
            raise NoTurnError(TEACHER_ERROR, str(failure)) from None
        return bought, teacher.run_id, time.time()

    def _as_turn(self, reply: Reply, tail: dict[str, Any], run_id: str, received_at: float) -> Turn:
        inline, content = split_thinking(reply.content)
        # Some servers give the reasoning both in its field and inline.
        reasoning = reply.reasoning
        if inline and inline != reasoning.strip():
            reasoning = f"{reasoning}\n{inline}".strip()
        thought = {"reasoning_content": reasoning} if reasoning.strip() else {}
        lacking = self._teacher.settings.require_reasoning and not thought
        usage = reply.usage or Usage()
        return Turn(
            message={"role": "assistant", "content": content} | thought | tail,
            run_id=run_id,
            fault=_FAULTS.get(reply.finish_reason, "missing_reasoning" if lacking else ""),
            usage=usage,
            usd=self._teacher.tariff.price(usage).usd,
            answered_model=reply.model,
            system_fingerprint=reply.fingerprint,
            answered_on=time.strftime("%Y-%m-%d", time.gmtime(received_at)),
        )
