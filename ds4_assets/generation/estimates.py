"""What the rest of a family's rows will take, without asking the teacher."""

from itertools import islice
from typing import NamedTuple

from ds4_assets.curation.tally import Tally
from ds4_assets.episode import Environment, Message
from ds4_assets.episode.jsontext import to_json
from ds4_assets.generation.orders import Order
from ds4_assets.generation.planning import plan
from resources.teacher.billing import Tariff
from resources.teacher.replies import Usage

# Until the ledger knows better. The published corpus took about 300 reasoning tokens a turn.
ASSUMED_YIELD, ASSUMED_REASONING, BYTES_PER_TOKEN = 0.8, 300, 3.5
_REHEARSED = 30


class Estimate(NamedTuple):
    rows: int
    requests: int
    input_tokens: int
    output_tokens: int
    usd: float
    basis: str


def estimate(order: Order, history: Tally, tariff: Tariff) -> Estimate:
    missing = max(0, order.rows - history.rows)
    if history.rows and history.input_tokens:
        known, basis = history, f"{history.attempts:,} attempts so far"
        scale = missing / history.rows
    else:
        known, basis = _rehearse(order), "assumed"
        scale = missing / max(known.attempts, 1) / ASSUMED_YIELD
    usage = Usage(round(known.input_tokens * scale), 0, round(known.output_tokens * scale))
    # History also knows how much of the input was cached.
    usd = known.usd * scale if known.usd else tariff.price(usage).usd
    return Estimate(missing, round(known.requests * scale), usage.input, usage.output, usd, basis)


def _rehearse(order: Order) -> Tally:
    """The size of the reference solver's episodes, had a model been asked for each turn."""
    tally = Tally()
    for task, *_ in islice(plan(order), _REHEARSED):
        history: list[Message] = list(task.messages)
        tally.attempts += 1
        with Environment(order.family, task.contract) as environment:
            for turn in task.solution:
                tally.requests += 1
                tally.input_tokens += _tokens([history, task.tools])
                tally.output_tokens += _tokens(turn) + ASSUMED_REASONING
                history += [turn, *environment.step(turn)]
    return tally


def _tokens(value: object) -> int:
    return round(len(to_json(value).encode()) / BYTES_PER_TOKEN)
