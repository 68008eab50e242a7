"""The ledger's bookkeeping, inside a caller's transaction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from resources.ledger import tables
from resources.ledger.records import Spend
from resources.teacher.billing import Bill, Cost, Tariff
from resources.teacher.replies import Fault, read_reply

_AMOUNTS = [column.name for column in tables.spend.columns if not column.primary_key]
_ADD = sa.text(
    f"INSERT INTO spend (campaign, family, {', '.join(_AMOUNTS)}) "
    f"VALUES (:campaign, :family, {', '.join(f':{name}' for name in _AMOUNTS)}) "
    "ON CONFLICT (campaign, family) DO UPDATE SET "
    + ", ".join(f"{name} = spend.{name} + excluded.{name}" for name in _AMOUNTS)
)
_RELEASE = sa.text("DELETE FROM reservations WHERE id = :id")
_TOTALS = sa.text(
    "SELECT * FROM "
    "(SELECT sum(usd) a, sum(tokens) b, sum(unknown_usd) c, sum(unknown_tokens) d FROM spend) s, "
    "(SELECT sum(usd) e, sum(tokens) f, count(*) g FROM reservations) r"
)
_IN_FLIGHT = sa.text("SELECT count(*) FROM reservations WHERE campaign = :campaign")
_LEFT_OPEN = sa.text(
    "SELECT r.id, r.campaign, r.family, r.usd, r.tokens, replies.body "
    "FROM reservations r LEFT JOIN replies ON replies.id = r.id WHERE r.worker = :worker"
)
_BACK_TO_PENDING = sa.text(
    "UPDATE episodes SET state = 'pending' WHERE worker = :worker AND state = 'leased'"
)


class Settlement(NamedTuple):
    id: str
    campaign: str
    family: str
    bill: Bill


def totals(connection: sa.Connection) -> Spend:
    """All spend in the ledger, whatever the teacher or purpose: one budget covers it."""
    a, b, c, d, e, f, in_flight = (value or 0 for value in connection.execute(_TOTALS).one())
    return Spend(Cost(a, int(b)), Cost(e, int(f)), Cost(c, int(d)), in_flight)


def in_flight(connection: sa.Connection, campaign: str) -> int:
    return int(connection.scalar(_IN_FLIGHT, {"campaign": campaign}))


def settle(connection: sa.Connection, settlements: Sequence[Settlement]) -> None:
    """Replace reservations with what they cost."""
    if not settlements:
        return
    sums: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for _, campaign, family, bill in settlements:
        prefix = "unknown_" if bill.unknown else ""
        amounts: dict[str, float] = msgspec.structs.asdict(bill.usage) | {
            f"{prefix}requests": bill.requests,
            f"{prefix}usd": bill.cost.usd,
            f"{prefix}tokens": bill.cost.tokens,
        }
        sums[campaign, family].update(amounts)
    connection.execute(_RELEASE, [{"id": item.id} for item in settlements])
    connection.execute(
        _ADD,
        [
            {"campaign": campaign, "family": family} | {name: total[name] for name in _AMOUNTS}
            for (campaign, family), total in sums.items()
        ],
    )


def wind_up(connection: sa.Connection, worker: str) -> None:
    """Close a worker's books. A reply that was saved is priced; any other fate is unknown."""
    own = tables.workers.c.id == worker
    prices = connection.scalar(sa.select(tables.workers.c.tariff).where(own))
    if prices is None:
        return
    tariff = msgspec.json.decode(prices, type=Tariff)
    lost = Fault("the process ended first", maybe_billed=True)
    settlements = []
    for row in connection.execute(_LEFT_OPEN, {"worker": worker}).all():
        outcome = lost if row.body is None else read_reply(bytes(row.body))
        bill = tariff.bill(outcome, Cost(row.usd, row.tokens))
        settlements.append(Settlement(row.id, row.campaign, row.family, bill))
    settle(connection, settlements)
    connection.execute(_BACK_TO_PENDING, {"worker": worker})
    connection.execute(tables.workers.delete().where(own))
