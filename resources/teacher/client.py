"""Buying one reply: reserve, send, save, settle, and try again where that can help."""

import math
import random
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from resources.errors import ProofsetError
from resources.ledger.records import Request
from resources.settings import TeacherSettings
from resources.teacher.billing import Cost, Tariff
from resources.teacher.replies import UNREACHABLE, Fault, Reply, read_reply
from resources.teacher.throttle import Throttle

if TYPE_CHECKING:
    from resources.ledger.desk import Desk
    from resources.teacher.endpoint import Endpoint

LONGEST_BACKOFF_S = 60
# Tries that may each be charged in full, and tries at a server that has never answered.
FEW_TRIES = 3


class TeacherUnavailableError(ProofsetError):
    """No request can succeed until someone acts: a bad key, no balance, or no server."""


class RequestFailedError(Exception):
    """This request was refused or ran out of retries. Others may still succeed."""


class Brake(Protocol):
    def check(self) -> None:
        """Raise if no more requests may be sent."""

    async def sleep(self, seconds: float) -> None:
        """Wait, but no longer than sending is allowed."""


class Client:
    def __init__(self, teacher: TeacherSettings, desk: "Desk", throttle: Throttle) -> None:
        self._teacher, self._desk, self._throttle = teacher, desk, throttle
        self._tariff = Tariff.of(teacher)
        self._fields = {"model": teacher.model, **teacher.sampling}
        self._cap_field = "max_completion_tokens" if teacher.dialect == "openai" else "max_tokens"
        self._has_answered = False
        # Grows if the server is ever seen to bill past the cap that it was sent.
        self._margin = 1.0

    async def buy(
        self,
        request: Request,
        messages: bytes,
        tools: Sequence[dict[str, Any]],
        max_tokens: int,
        brake: Brake,
    ) -> Reply:
        """The teacher's next turn after `messages`, saved in the ledger before it is returned."""
        faults: list[Fault] = []
        while True:
            cap_field = self._cap_field
            fields = self._fields | {cap_field: max_tokens, "messages": msgspec.Raw(messages)}
            body = msgspec.json.encode(fields | {"tools": tools} if tools else fields)
            outcome = await self._send(request, body, max_tokens, brake)
            if isinstance(outcome, Reply):
                self._has_answered = True
                self._throttle.answered()
                return outcome
            if cap_field == "max_tokens" and _wants_new_cap_field(outcome):
                self._cap_field = "max_completion_tokens"
                continue
            faults.append(outcome)
            await brake.sleep(self._delay_after(faults))

    async def aclose(self) -> None:
        if "_endpoint" in self.__dict__:
            await self._endpoint.close()

    @cached_property
    def _endpoint(self) -> "Endpoint":
        # A rebuild from saved replies needs neither the key nor this slow import.
        from resources.teacher.endpoint import Endpoint

        return Endpoint(self._teacher)

    async def _send(
        self, request: Request, body: bytes, max_tokens: int, brake: Brake
    ) -> Reply | Fault:
        endpoint = self._endpoint
        bound = self._tariff.worst_case(len(body), max_tokens)
        worst = Cost(bound.usd * self._margin, math.ceil(bound.tokens * self._margin))
        ticket = await self._desk.reserve(request, worst, brake.check)
        received = await endpoint.post(body)
        if isinstance(received, bytes):
            await self._desk.save(ticket, received)
        outcome = read_reply(received) if isinstance(received, bytes) else received
        bill = self._tariff.bill(outcome, worst)
        self._desk.settle(ticket, bill)
        overruns = [paid / most for paid, most in zip(bill.cost, bound, strict=True) if most]
        self._margin = max([self._margin, *overruns])
        return outcome

    def _delay_after(self, faults: list[Fault]) -> float:
        """How long to wait before trying again. Raises where trying again cannot help."""
        fault = faults[-1]
        # OpenRouter's 402 is temporary when it says how long to wait.
        if fault.status == 401 or (fault.status == 402 and fault.retry_after is None):
            raise TeacherUnavailableError(fault.message)
        if 300 <= fault.status < 500 and fault.status not in (402, 408, 429):
            raise RequestFailedError(fault.message)
        if fault.status == 429:
            self._throttle.turned_away()
        if fault.retry_after:
            self._throttle.pause(fault.retry_after)
        if fault.status == UNREACHABLE and not self._has_answered and len(faults) >= FEW_TRIES:
            raise TeacherUnavailableError(fault.message)
        costly = sum(item.maybe_billed or item.usage is not None for item in faults)
        if len(faults) > self._teacher.retries or costly >= FEW_TRIES:
            raise RequestFailedError(f"{fault.message} (tried {len(faults)} times)")
        longest = min(LONGEST_BACKOFF_S, self._teacher.first_retry_s * 2.0 ** (len(faults) - 1))
        return random.uniform(longest / 2, longest)


def _wants_new_cap_field(fault: Fault) -> bool:
    # vLLM names both fields when a prompt is too long, so the name alone does not settle it.
    text = fault.message.lower()
    refused = any(word in text for word in ("unsupported", "not supported", "instead"))
    return fault.status == 400 and "max_completion_tokens" in text and refused
