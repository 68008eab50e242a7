"""The tables that workers hold, and the selections of rows that a job asks about."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import FAMILY_NAMES
from ds4_assets.families.delegation_orchestration.workers import COMPARISONS
from ds4_assets.grading.values import Expected

_SPELLINGS = {"kg": "kg kilograms", "km": "km kilometres kilometers", "litres": "litres liters l"}


class Record(NamedTuple):
    id: str
    party: str
    kind: str
    status: str
    amount: int


class Trade(NamedTuple):
    """A line of business. `party`, `kind` and `amount` are the names of its columns."""

    records: str
    party: str
    kind: str
    amount: str
    unit: str
    kinds: list[str]
    statuses: list[str]

    @property
    def columns(self) -> list[str]:
        return ["id", self.party, self.kind, "status", self.amount]

    @property
    def layout(self) -> str:
        return (
            f"id, {self.party}, {self.kind} ({', '.join(self.kinds)}), "
            f"status ({', '.join(self.statuses)}) and {self.amount}"
        )

    def line(self, key: str, value: object) -> Expected:
        if self.unit == "euros":
            return Expected(key, "money", str(value), "€")
        return Expected(key, "number", str(value), _SPELLINGS.get(self.unit, self.unit))


def _trade(line: str) -> Trade:
    names, kinds, statuses = line.split(" | ")
    records, party, kind, amount, unit = names.split()
    return Trade(records, party, kind, amount, unit, kinds.split(), statuses.split())


TRADES = [
    _trade(line)
    for line in (
        "orders customer channel value euros | web phone shop trade | delivered pending cancelled",
        "claims claimant cover amount euros | home motor travel pet | settled open rejected",
        "bookings guest room price euros | single double suite family | confirmed held cancelled",
        "invoices client service fee euros | audit design legal survey | paid overdue disputed",
        "repairs owner device cost euros | laptop phone camera printer | finished waiting declined",
        "shipments sender mode weight kg | road rail air sea | delivered delayed returned",
        "jobs requester queue runtime minutes | render backup index export | done failed paused",
        "trips driver vehicle distance km | van lorry coach car | completed planned abandoned",
        "harvests grower crop weight kg | apples pears plums cherries | accepted ungraded spoiled",
        "deliveries buyer fuel volume litres | diesel petrol kerosene biofuel | billed due refused",
    )
]
MONEY_TRADES = [trade for trade in TRADES if trade.unit == "euros"]


class Condition(NamedTuple):
    # The column's place in a record.
    place: int
    op: str
    value: str | int


class Selection(NamedTuple):
    trade: Trade
    conditions: list[Condition]
    # Such as "the settled claims with cover other than pet".
    phrase: str

    def of(self, records: list[Record]) -> list[Record]:
        for place, op, value in self.conditions:
            compare = COMPARISONS[op]
            records = [record for record in records if compare(record[place], value)]
        return records

    def total(self, records: list[Record]) -> int:
        return sum(record.amount for record in self.of(records))

    @property
    def scope(self) -> str:
        """Said once more beside the lines to report, whose hints are too short to repeat it."""
        return f"Every line to report covers only {self.phrase}."

    @property
    def where(self) -> list[dict[str, Any]]:
        columns = self.trade.columns
        return [
            {"column": columns[p], "op": op, "value": value} for p, op, value in self.conditions
        ]


def choose_selection(rng: Random, trade: Trade, conditions: int) -> Selection:
    """A test of the status, then also of the amount, then also of the kind."""
    status = rng.choice(trade.statuses)
    tests, clauses = [Condition(3, "=", status)], []
    if conditions > 1:
        op, wording = rng.choice(
            [(">", "over"), (">=", "at least"), ("<", "under"), ("<=", "at most")]
        )
        limit = 10 * (rng.randint(15, 40) if op[0] == ">" else rng.randint(60, 85))
        tests.append(Condition(4, op, limit))
        clauses.append(f"whose {trade.amount} is {wording} {limit}")
    if conditions > 2:
        kind = rng.choice(trade.kinds)
        tests.append(Condition(2, "!=", kind))
        clauses.append(f'whose {trade.kind} is not "{kind}"')
    return Selection(trade, tests, f"the {status} {trade.records} {' and '.join(clauses)}".strip())


def draw_records(
    rng: Random, level: Level, selection: Selection, parties: Sequence[str] = FAMILY_NAMES
) -> list[Record]:
    """A table in which the selection finds at least three rows, but not all."""
    trade, count = selection.trade, rng.randint(*level.pick((10, 14), (15, 20), (20, 26)))
    # The status that is asked about is the commonest, so that few tables are drawn in vain.
    statuses = [*trade.statuses, *[str(selection.conditions[0].value)] * 2]
    while True:
        first, letter = rng.randint(1000, 9000), trade.records[0].upper()
        amounts = rng.choices(range(40, 990), k=count)
        # One row sits on each limit, where "over" and "at least" part ways.
        for condition in selection.conditions[1:2]:
            amounts[rng.randrange(count)] = int(condition.value)
        columns = (
            [f"{letter}-{number}" for number in range(first, first + count)],
            rng.choices(parties, k=count),
            rng.choices(trade.kinds, k=count),
            rng.choices(statuses, k=count),
        )
        records = list(map(Record, *columns, amounts))
        if 3 <= len(selection.of(records)) < count:
            return records


def as_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    return "\n".join([",".join(columns), *(f"{','.join(row[:-1])},{row[-1]}" for row in rows)])
