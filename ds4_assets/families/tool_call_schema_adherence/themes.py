"""Subject matter for files and tables."""

from collections.abc import Iterable
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from ds4_assets.families._shared.names import FAMILY_NAMES, GIVEN_NAMES

SERVICES = """
    billing search gateway mailer scheduler catalog ledger uploads metrics checkout routing
    reports profiles inventory payroll booking
""".split()
SETTINGS = """
    timeout retries workers batch_size cache_mb queue_depth pool_size rate_limit ttl backlog
""".split()


class Entry(NamedTuple):
    id: int
    group: str
    amount: int
    status: str
    day: str
    owner: int


class Theme(NamedTuple):
    """A kind of thing that is grouped, measured and looked after by someone."""

    thing: str
    amount: str
    group: str
    owner: str
    groups: list[str]
    statuses: list[str]

    @property
    def things(self) -> str:
        return f"{self.thing}s"

    @property
    def owners(self) -> str:
        return f"{self.owner}s"

    @property
    def columns(self) -> list[str]:
        return ["id", self.group, self.amount, "status", "logged_on", f"{self.owner}_id"]

    def entries(self, rng: Random, count: int, owners: int = 4) -> list[Entry]:
        """In order of id. No two share an amount; the first few cover each status and owner."""
        first, start = rng.randint(100, 9000), some_day(rng)
        groups = rng.choices(self.groups, k=count)
        statuses = self.statuses + rng.choices(self.statuses, k=count)
        held_by = rng.sample(range(1, owners + 1), owners)
        held_by += rng.choices(held_by, k=count)
        return [
            Entry(first + n, groups[n], amount, statuses[n], later(start, days), held_by[n])
            for n, amount in enumerate(rng.sample(range(10, 990), count))
            for days in [int(rng.random() * 90)]
        ]


THEMES = [
    Theme(thing, amount, group, owner, groups.split(","), statuses.split(","))
    for thing, amount, group, owner, groups, statuses in map(
        str.split,
        """\
        parcel weight_g depot courier north,south,harbour,airport sorted,delayed,delivered
        invoice total_eur department approver sales,legal,design,support paid,overdue,disputed
        sample volume_ml lab technician soil,water,blood,food frozen,tested,spoiled
        book loan_count branch librarian central,riverside,campus,hilltop shelved,lent,missing
        trip distance_km fleet driver city,coach,freight,shuttle planned,finished,cancelled
        repair duration_min workshop mechanic bikes,phones,boilers,lifts waiting,started,closed
        sensor reading_count zone installer roof,cellar,yard,lobby online,faulty,retired
        course seat_count faculty tutor arts,law,science,medicine draft,running,full
        tree height_cm orchard grower east,west,valley,ridge healthy,pruned,diseased
        track play_count genre producer jazz,folk,techno,opera released,queued,withdrawn
        donation amount_usd campaign fundraiser spring,schools,shelter,relief pledged,paid,refunded
        harvest yield_kg field picker meadow,upland,marsh,terrace stored,sold,rejected
        """.strip().splitlines(),
    )
]


def some_day(rng: Random) -> date:
    return date(2024, 1, 1) + timedelta(rng.randrange(1000))


def later(day: date, days: int) -> str:
    return (day + timedelta(days)).isoformat()


def people(rng: Random, count: int) -> list[str]:
    """Full names that share no part."""
    pairs = zip(rng.sample(GIVEN_NAMES, count), rng.sample(FAMILY_NAMES, count), strict=True)
    return [f"{given} {family}" for given, family in pairs]


def email_of(name: str) -> str:
    return f"{name.lower().replace(' ', '.')}@example.com"


def some_settings(rng: Random, count: int) -> dict[str, int]:
    return dict(zip(rng.sample(SETTINGS, count), rng.sample(range(2, 900), count), strict=True))


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)
