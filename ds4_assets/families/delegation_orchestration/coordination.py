"""Jobs whose sub-tasks differ, or depend on one another's results."""

from collections import Counter
from random import Random

from ds4_assets.episode import Level, Problem, ToolCall, bucket, call
from ds4_assets.families._shared.names import CITIES, FAMILY_NAMES, GIVEN_NAMES
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.delegation_orchestration.job import RUBRIC, Job, assign
from ds4_assets.families.delegation_orchestration.ledgers import (
    TRADES,
    as_table,
    choose_selection,
    draw_records,
)
from ds4_assets.grading.values import MONTHS, Expected

# Names that say nothing of what a worker holds.
CALL_SIGNS = "atlas birch comet delta ember flint grove heron indigo juniper kestrel lumen".split()
# A report's three lines, each with the words for the table that supplies it, and what is left.
BALANCES = [
    ("Net takings", "Gross sales: till receipts", "Refunds paid: money returned to customers",
     "Delivery costs: couriers' bills"),
    ("Funds left", "Grants received: awards paid in by funders", "Staff costs: wage payments",
     "Equipment costs: purchases of instruments"),
    ("Event surplus", "Ticket income: box office sales", "Artist fees: payments to performers",
     "Venue costs: hall hire charges"),
    ("Rental profit", "Rent collected: tenants' payments", "Repair costs: tradespeople's bills",
     "Agency fees: letting agents' charges"),
]  # fmt: skip


def _look_up(worker: str, task: str, column: str, *tests: tuple[str, str, object]) -> ToolCall:
    where = [{"column": name, "op": op, "value": value} for name, op, value in tests]
    return call("delegate", worker=worker, task=task, column=column, where=where)


@bucket(RUBRIC)
def route_to_specialists(rng: Random, level: Level) -> Problem:
    """Match three different sub-tasks to the right workers on a roster, and net their results."""
    title, *items = rng.choice(BALANCES)
    city, elsewhere = rng.sample(CITIES, 2)
    signs, job = rng.sample(CALL_SIGNS, 9), Job(rng)
    first = rng.randrange(10)
    month, columns = rng.choice(MONTHS[first : first + 3]), ["month", "status", "amount"]
    tests: list[tuple[str, str, object]] = [("month", "=", month)]
    tests += [("status", "!=", "void")] * (level > 0)

    def ledger(low: int, high: int) -> tuple[str, int]:
        count = level.pick(6, 9, 12)
        when = rng.choices(MONTHS[first : first + 3], k=count) + [month] * 3
        statuses = ["cleared", "pending", "void"][: level.pick(2, 3, 3)]
        states = [*rng.choices(statuses, k=count), "cleared", "pending", statuses[-1]]
        rows = list(zip(when, states, rng.choices(range(low, high), k=count + 3), strict=True))
        rng.shuffle(rows)
        return as_table(columns, rows), sum(n for m, s, n in rows if m == month and s != "void")

    lines, calls, totals = [], [], []
    for index, item in enumerate(items):
        label, source = item.split(": ")
        # Two rows of income outweigh every cost there can be, so the balance is never negative.
        span = (100, 500) if index else (7500, 16000)
        table, total = ledger(*span)
        worker = job.hire(signs.pop(), f"{source} in {city}, actual", table)
        decoys = [f"{source} in {city}, forecast", f"{source} in {elsewhere}, actual"]
        for holds in rng.sample(decoys, level.pick(index == 0, 1, 2)):
            job.hire(signs.pop(), holds, ledger(*span)[0], needed=False)
        lines.append((Expected(label, "money", str(total), "€"), "euros"))
        calls.append(_look_up(worker, "sum", "amount", *tests))
        totals.append(total)
    net = totals[0] - totals[1] - totals[2]
    lines.append((Expected(title, "money", str(net), "€"), "the first line less the other two"))
    request = rng.choice(
        [
            f"Work out the actual {title.lower()} in {city} for {month}.",
            f"Forecasts aside, how did {city} really do in {month}? I need the {title.lower()}.",
            f"Prepare the {month} statement of {title.lower()} for {city}, from actual figures.",
        ]
    )
    notes = "Every table has the columns month (by name), status and amount (in euros). "
    notes += "Count every entry unless its status is void." if level else "Every status counts."
    stated = listed([f"{line.key.lower()} of {line.value}" for line, _ in lines[:3]])
    summary = f"With {stated}, {city} ends {month} with {title.lower()} of {net} euros."
    return job.pose(request, notes, lines, [calls], summary)


@bucket(RUBRIC)
def relay(rng: Random, level: Level) -> Problem:
    """Pass each worker's result on to the next, since no sub-task can be posed in advance."""
    trade = rng.choice(TRADES)
    rows, job = choose_selection(rng, trade, level + 1), Job(rng)
    parties = rng.sample(FAMILY_NAMES, level.pick(4, 5, 6))
    while True:
        records = draw_records(rng, level, rows, parties)
        totals: Counter[str] = Counter()
        for record in rows.of(records):
            totals[record.party] += record.amount
        (top, most), *others = totals.most_common()
        if others and most > others[0][1]:
            break
    agents = rng.sample(GIVEN_NAMES, len(parties))
    agent = agents[parties.index(top)]
    # Each party has had the agent of its neighbour in the list, and each agent another rate.
    history = ["current", "ended"][: level.pick(1, 2, 2)]
    contacts = [
        (party, agents[place - age], state, rng.randint(1, 60))
        for place, party in enumerate(parties)
        for age, state in enumerate(history)
    ]
    plans = ["standard", "rush"][: level.pick(1, 1, 2)]
    fees = iter(rng.sample(range(23, 190), 2 * len(agents)))
    rates = {(name, plan): next(fees) for name in agents for plan in plans}
    rng.shuffle(contacts)
    ledger, directory, payroll = rng.sample(CALL_SIGNS, 3)
    holds = f"the {trade.records}, with the columns {trade.layout}"
    job.hire(ledger, holds, as_table(trade.columns, records))
    holds = f"who looks after whom, with the columns {trade.party}, agent, assignment "
    holds += f"({', '.join(history)}) and months"
    job.hire(directory, holds, as_table([trade.party, "agent", "assignment", "months"], contacts))
    holds = f"agents' rates, with the columns agent, plan ({', '.join(plans)}) and rate"
    job.hire(
        payroll, holds, as_table(["agent", "plan", "rate"], [(*k, v) for k, v in rates.items()])
    )
    plan = rng.choice(plans)
    rate, count = rates[agent, plan], sum(record.party == top for record in records)
    lines = [
        (Expected(f"Top {trade.party}", "name", top), "name"),
        (Expected("Current agent", "name", agent), "name"),
        (Expected("Agent rate", "money", str(rate), "€"), f"that agent's {plan} rate, in euros"),
        (Expected("Bonus", "money", str(rate * count), "€"), "euros"),
    ]
    request = rng.choice(
        [
            "A bonus goes to the current agent of the {party} with the highest total {amount} over "
            "{rows}. How much is it?",
            "Taking {rows}, find the {party} with the highest total {amount}, and work out the "
            "bonus of that {party}'s current agent.",
            "Which {party} has the highest total {amount} among {rows}? Their current agent is "
            "owed a bonus, which I need to book.",
        ]
    ).format(party=trade.party, amount=trade.amount, rows=rows.phrase)
    notes = (
        f"The bonus is the agent's {plan} rate, in euros, times the number of {trade.records} "
        f"that this {trade.party} has in the whole table, whatever their status or size."
    )
    theirs = (trade.party, "=", top)
    turns = [
        [assign(ledger, "sum", trade.amount, rows, group_by=trade.party)],
        [
            _look_up(directory, "list", "agent", theirs, ("assignment", "=", "current")),
            _look_up(ledger, "count", "id", theirs),
        ],
        [_look_up(payroll, "list", "rate", ("agent", "=", agent), ("plan", "=", plan))],
    ]
    summary = (
        f"The top {trade.party} is {top}, whose agent {agent} has a {plan} rate of {rate} euros "
        f"and so earns a bonus of {rate * count} euros."
    )
    return job.pose(request, notes, lines, turns, summary)


@bucket(RUBRIC)
def reconcile_copies(rng: Random, level: Level) -> Problem:
    """Set three copies of a ledger against each other, trace their differences and take a vote."""
    trade = rng.choice(TRADES)
    rows, job = choose_selection(rng, trade, 1), Job(rng)
    records = draw_records(rng, level, rows)
    cities, faulty = rng.sample(CITIES, 3), rng.sample(rows.of(records), level + 1)
    # Each fault is in a different copy, so that at the hardest level no copy's total is right.
    slips = dict(zip(rng.sample(cities, 3), faulty, strict=False))
    lines, calls = [], []
    for city, error in zip(cities, rng.sample([*range(-36, -8), *range(9, 91)], 3), strict=True):
        copy = [r._replace(amount=r.amount + error) if r == slips.get(city) else r for r in records]
        holds = f"the copy kept in {city}"
        worker = job.hire(city.lower(), holds, as_table(trade.columns, copy))
        lines.append((trade.line(city, rows.total(copy)), "the total in its copy"))
        calls.append(assign(worker, "sum", trade.amount, rows))
    ids, total = sorted(record.id for record in faulty), rows.total(records)
    lines += [
        (
            Expected("Disputed", "set", ", ".join(ids)),
            "ids of the rows that differ, comma-separated",
        ),
        (trade.line("Corrected", total), "the true total"),
    ]
    request = rng.choice(
        [
            "{cities} keep copies of one ledger, yet disagree on the total {amount} of {rows}. "
            "Find out why.",
            "Reconcile the total {amount} of {rows} across the copies in {cities}.",
            "Before the audit, check the copies in {cities} against each other, and establish the "
            "true total {amount} of {rows}.",
        ]
    ).format(amount=trade.amount, rows=rows.phrase, cities=listed(cities))
    notes = (
        f"Every copy has the columns {trade.layout}, the last in {trade.unit}. The copies "
        f"hold the same rows and can differ only in {trade.amount}; where they do, the two that "
        f"agree are right. {rows.scope}"
    )
    drill = [assign(city.lower(), "sum", trade.amount, rows, group_by="id") for city in cities]
    stated = listed([f"{line.value} in {line.key}" for line, _ in lines[:3]])
    summary = (
        f"The copies show {stated}; they differ on {listed(ids)}, and the majority gives a true "
        f"total of {total} {trade.unit}."
    )
    return job.pose(request, notes, lines, [calls, drill], summary)
