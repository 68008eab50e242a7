"""One question put to three branches, whose answers merge in different ways."""

from decimal import ROUND_HALF_UP, Decimal
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import CITIES, FAMILY_NAMES
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.delegation_orchestration.job import RUBRIC, Job, Line, assign
from ds4_assets.families.delegation_orchestration.ledgers import (
    MONEY_TRADES,
    TRADES,
    Record,
    Selection,
    as_table,
    choose_selection,
    draw_records,
)
from ds4_assets.grading.values import MONTHS, Expected

# Hundredths of a euro for one unit, from lowest to highest.
CURRENCIES = {
    "USD": (84, 97),
    "GBP": (112, 124),
    "CHF": (102, 109),
    "PLN": (21, 26),
    "CAD": (62, 72),
}


def _staff(
    rng: Random,
    level: Level,
    rows: Selection,
    tables: dict[str, list[Record]],
    remarks: dict[str, dict[str, str]] | None = None,
) -> Job:
    """A worker for each branch, and at the harder levels some whose tables are not wanted."""
    job, trade = Job(rng), rows.trade
    for city, records in tables.items():
        holds = f"this year's {trade.records} of the {city} branch"
        more = {"remarks": remarks[city]} if remarks else {}
        job.hire(city.lower(), holds, as_table(trade.columns, records), needed=True, **more)
    for city in rng.sample(list(tables), level):
        holds = f"last year's {trade.records} of the {city} branch"
        old = as_table(trade.columns, draw_records(rng, Level.easy, rows))
        job.hire(f"{city.lower()}-archive", holds, old, needed=False)
    return job


def _notes(rows: Selection) -> str:
    trade = rows.trade
    return f"Every table has the columns {trade.layout}, the last in {trade.unit}. {rows.scope}"


def _each(lines: list[Line], unit: str) -> str:
    return listed([f"{line.value} {unit} in {line.key}" for line, _ in lines[:3]])


def _distinct_totals(rng: Random, level: Level, rows: Selection) -> dict[str, list[Record]]:
    while True:
        tables = {city: draw_records(rng, level, rows) for city in rng.sample(CITIES, 3)}
        if len({rows.total(records) for records in tables.values()}) == 3:
            return tables


@bucket(RUBRIC)
def split_total(rng: Random, level: Level) -> Problem:
    """Put one filtered sum to three branches, then add the reports and name the leader."""
    trade = rng.choice(TRADES)
    rows = choose_selection(rng, trade, level + 1)
    tables = _distinct_totals(rng, level, rows)
    totals = {city: rows.total(records) for city, records in tables.items()}
    total, leader, cities = sum(totals.values()), max(totals, key=totals.__getitem__), list(tables)
    lines = [(trade.line(city, value), "its total") for city, value in totals.items()]
    lines += [
        (trade.line("Combined", total), "the total of all three"),
        (Expected("Leader", "name", leader), "the city with the highest total"),
    ]
    request = rng.choice(
        [
            "Find this year's total {amount} of {rows} in {cities}, and say which branch leads.",
            "For this year's review I need the total {amount} of {rows}, in each of {cities} and "
            "overall.",
            "How do {cities} compare this year on the total {amount} of {rows}?",
        ]
    ).format(amount=trade.amount, rows=rows.phrase, cities=listed(cities))
    return _staff(rng, level, rows, tables).pose(
        request,
        _notes(rows),
        lines,
        [[assign(city.lower(), "sum", trade.amount, rows) for city in cities]],
        f"The totals are {_each(lines, trade.unit)}, which makes {total} in all, led by {leader}.",
    )


def _mean(total: int | Decimal, count: int) -> Decimal:
    return (Decimal(total) / count).quantize(Decimal("0.1"), ROUND_HALF_UP)


@bucket(RUBRIC)
def pooled_average(rng: Random, level: Level) -> Problem:
    """Merge three averages by their counts, where the plain average of the three is wrong."""
    trade = rng.choice(TRADES)
    rows = choose_selection(rng, trade, level + 1)
    while True:
        tables = _distinct_totals(rng, level, rows)
        means = {city: _mean(rows.total(r), len(rows.of(r))) for city, r in tables.items()}
        pooled = [record for records in tables.values() for record in records]
        overall = _mean(rows.total(pooled), len(rows.of(pooled)))
        if len(set(means.values())) == 3 and abs(overall - _mean(sum(means.values()), 3)) > 1:
            break
    lines = [(trade.line(city, mean), "its average") for city, mean in means.items()]
    lines.append((trade.line("Overall", overall), f"the average over all those {trade.records}"))
    request = rng.choice(
        [
            "What is the average {amount} of {rows} this year in {cities}, and across all three?",
            "Work out this year's mean {amount} of {rows}, for each of {cities} and for the three "
            "taken as one.",
            "Head office wants the average {amount} of {rows} this year. Cover {cities}.",
        ]
    ).format(amount=trade.amount, rows=rows.phrase, cities=listed(list(tables)))
    return _staff(rng, level, rows, tables).pose(
        f"{request} Round only the final averages, to one decimal place, with halves going up.",
        _notes(rows),
        lines,
        [[assign(city.lower(), "sum", trade.amount, rows) for city in tables]],
        f"The averages are {_each(lines, trade.unit)}; weighted by count, they give {overall}.",
    )


@bucket(RUBRIC)
def mixed_currencies(rng: Random, level: Level) -> Problem:
    """Notice which currency each report is in, and convert before merging."""
    trade = rng.choice(MONEY_TRADES)
    rows = choose_selection(rng, trade, level + 1)
    tables = _distinct_totals(rng, level, rows)
    rates = {code: Decimal(rng.randint(*span)).scaleb(-2) for code, span in CURRENCIES.items()}
    codes = [*rng.sample(list(rates), level + 1), "EUR", "EUR"][:3]
    rng.shuffle(codes)
    kept_in = dict(zip(tables, codes, strict=True))
    euros = {
        city: rows.total(records) * rates.get(kept_in[city], Decimal("1.00"))
        for city, records in tables.items()
    }
    total = sum(euros.values())
    lines = [(trade.line(city, value), "its total in euros") for city, value in euros.items()]
    lines.append((trade.line("Combined", total), "the total of all three in euros"))
    request = rng.choice(
        [
            "State this year's total {amount} of {rows} in euros, for {cities} and combined.",
            "In euros, what is the total {amount} of {rows} this year in {cities}?",
            "Consolidate {cities}: I need this year's total {amount} of {rows}, in euros.",
        ]
    ).format(amount=trade.amount, rows=rows.phrase, cities=listed(list(tables)))
    notes = (
        f"Every table has the columns {trade.layout}. A branch keeps its books in the currency of "
        "its main contract, which its reports name"
        f"{'; the limit above applies before any conversion' if level else ''}. In euros, "
        f"{listed([f'1 {code} is {rate}' for code, rate in rates.items()])}. Keep the cents. "
        f"{rows.scope}"
    )
    remarks = {city: {"currency": code} for city, code in kept_in.items()}
    return _staff(rng, level, rows, tables, remarks).pose(
        request,
        notes,
        lines,
        [[assign(city.lower(), "sum", trade.amount, rows) for city in tables]],
        f"After conversion the totals are {_each(lines, 'euros')}, or {total} euros together.",
    )


@bucket(RUBRIC)
def overlapping_lists(rng: Random, level: Level) -> Problem:
    """Count people across three branches without counting twice those whom several serve."""
    trade = rng.choice(TRADES)
    rows, people = choose_selection(rng, trade, level + 1), f"{trade.party}s"
    while True:
        pool = rng.sample(FAMILY_NAMES, level.pick(12, 16, 20))
        tables = {city: draw_records(rng, level, rows, pool) for city in rng.sample(CITIES, 3)}
        found = [{record.party for record in rows.of(records)} for records in tables.values()]
        shared = [name for name in sorted(pool) if sum(name in names for names in found) > 1]
        everyone = len(set().union(*found))
        if shared and 1 < min(map(len, found)) <= max(map(len, found)) < everyone:
            break
    hint = f"how many different {people} it has in those rows"
    lines = [
        (Expected(city, "number", str(len(names)), people), hint)
        for city, names in zip(tables, found, strict=True)
    ]
    lines += [
        (Expected("Overall", "number", str(everyone), people), "how many in all three, each once"),
        (
            Expected("Shared", "set", ", ".join(shared)),
            "the names found in those rows at more than one branch, separated by commas",
        ),
    ]
    request = rng.choice(
        [
            "How many different {people} are behind {rows} this year in {cities}?",
            "We are writing once to each of the {people} behind {rows} this year in {cities}. "
            "How many letters is that?",
            "Looking only at {rows} this year, count the {people} of {cities}.",
        ]
    ).format(people=people, rows=rows.phrase, cities=listed(list(tables)))
    return _staff(rng, level, rows, tables).pose(
        f"{request} The same name at two branches is the same person.",
        _notes(rows),
        lines,
        [[assign(city.lower(), "list", trade.party, rows) for city in tables]],
        f"There are {_each(lines, people)}, but only {everyone} in all, because more than one "
        f"branch deals with {listed(shared)}.",
    )


@bucket(RUBRIC)
def failover(rng: Random, level: Level) -> Problem:
    """Retry a busy worker and replace one that is down, without trusting a stale replica."""
    trade = rng.choice(TRADES)
    rows, job = choose_selection(rng, trade, level.pick(1, 2, 2)), Job(rng)
    tables = _distinct_totals(rng, level, rows)
    day, month = rng.randint(12, 28), rng.choice(MONTHS)
    fresh = {"complete_up_to": f"{day} {month}"}
    troubles = level.pick(["down", "", ""], ["down", "busy", ""], ["stale", "stale", "busy"])
    rng.shuffle(troubles)
    routes = []
    for (city, records), trouble in zip(tables.items(), troubles, strict=True):
        name, table = city.lower(), as_table(trade.columns, records)
        holds, down = f"the {trade.records} of the {city} branch", trouble in ("down", "stale")
        state = {"offline": True} if down else {"busy": 1} if trouble else {}
        route = [job.hire(name, holds, table, needed=not down, remarks=fresh, **state)]
        route *= 1 + (trouble == "busy")
        replicas = [f"{name}-replica-{letter}" for letter in "ab"[: level.pick(1, 1, 2)]]
        # Only a branch that is down has a complete replica, so each total has one source.
        complete = rng.choice(replicas) if down else ""
        # A replica that lags lacks the last of the rows that count.
        behind = as_table(trade.columns, records[: records.index(rows.of(records)[-1])])
        for replica in replicas:
            lag = {"complete_up_to": f"{day - rng.randint(1, 9)} {month}"}
            copy, remarks = (table, fresh) if replica == complete else (behind, lag)
            job.hire(
                replica, f"a copy of {name}", copy, needed=replica == complete, remarks=remarks
            )
        routes.append(route + (replicas[: replicas.index(complete) + 1] if down else []))
    totals = {city: rows.total(records) for city, records in tables.items()}
    total = sum(totals.values())
    lines = [(trade.line(city, value), "its total") for city, value in totals.items()]
    lines.append((trade.line("Combined", total), "the total of all three"))
    request = rng.choice(
        [
            "I need the total {amount} of {rows} in {cities}, complete up to {date}.",
            "Close the books to {date} for {cities}: what is the total {amount} of {rows}?",
            "The network has been unreliable, but please get the total {amount} of {rows} up to "
            "{date} from {cities}.",
        ]
    ).format(
        amount=trade.amount, rows=rows.phrase, cities=listed(list(tables)), date=f"{day} {month}"
    )
    return job.pose(
        request,
        f"{_notes(rows)} Rows carry no dates, and no table goes beyond the day asked for. But a "
        "copy can lag behind, so each report says up to which day its table is complete.",
        lines,
        [
            [assign(route[turn], "sum", trade.amount, rows) for route in routes if route[turn:]]
            for turn in range(max(map(len, routes)))
        ],
        f"The complete totals are {_each(lines, trade.unit)}, which makes {total} in all.",
    )
