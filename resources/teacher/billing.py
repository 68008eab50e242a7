"""What a request may cost, and what it did."""

from typing import NamedTuple

import msgspec

from resources.settings import TeacherSettings
from resources.teacher.replies import Fault, Reply, Usage

# Chat templates add their own text, most of it instructions on calling tools.
TEMPLATE_TOKENS = 1024


class Cost(NamedTuple):
    """What counts against the budget."""

    usd: float = 0.0
    tokens: int = 0


class Bill(NamedTuple):
    cost: Cost = Cost()
    usage: Usage = Usage()
    # The request may or may not have been charged, so its worst case stays counted.
    unknown: bool = False
    requests: int = 1


class Tariff(msgspec.Struct, frozen=True):
    """Dollars per million tokens. A free teacher's tokens count against no budget."""

    input: float = 0.0
    cached: float = 0.0
    output: float = 0.0
    free: bool = False

    @classmethod
    def of(cls, teacher: TeacherSettings) -> "Tariff":
        prices = teacher.usd_per_million
        if teacher.free or prices is None:
            return cls(free=teacher.free)
        cached = prices.input if prices.cached_input is None else prices.cached_input
        return cls(prices.input, cached, prices.output)

    def price(self, usage: Usage) -> Cost:
        fresh = usage.input - usage.cached
        usd = fresh * self.input + usage.cached * self.cached + usage.output * self.output
        return Cost(usd / 1e6, 0 if self.free else usage.input + usage.output)

    def worst_case(self, request_bytes: int, max_tokens: int) -> Cost:
        # No tokenizer makes more than one token of a byte.
        sent = request_bytes + TEMPLATE_TOKENS
        return self.price(Usage(sent, sent * (self.cached > self.input), max_tokens))

    def bill(self, outcome: Reply | Fault, worst: Cost) -> Bill:
        if outcome.usage:
            return Bill(self.price(outcome.usage), outcome.usage)
        if isinstance(outcome, Reply):
            return Bill(worst)
        return Bill(worst, unknown=True) if outcome.maybe_billed else Bill(requests=0)
