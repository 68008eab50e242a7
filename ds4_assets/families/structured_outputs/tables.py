"""Queries on tables, answered as documents."""

from collections.abc import Callable
from operator import itemgetter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import CITIES
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.posing import (
    DROP_THE_REST,
    FORMATS,
    NESTING,
    pose,
    rubric,
    show,
)
from ds4_assets.families.structured_outputs.schemas import Json, array, closed
from ds4_assets.families.structured_outputs.subjects import SUBJECTS, Subject, person


def _grouped(rows: list[Json], column: str) -> dict[str, list[Json]]:
    """Rows by their value in `column`, with the values in alphabetical order."""
    groups: dict[str, list[Json]] = {}
    for row in sorted(rows, key=itemgetter(column)):
        groups.setdefault(row[column], []).append(row)
    return groups


def _in_few_cities(rng: Random, subject: Subject, rows: list[Json], count: int) -> list[str]:
    cities = rng.sample(CITIES, count)
    for row in rows:
        row[subject.fields["city"].name] = rng.choice(cities)
    return cities


@bucket(rubric("Are exactly the matching rows there?", "The filter, order and tie-break hold."))
def filter_and_sort(rng: Random, level: Level) -> Problem:
    """Select rows by several conditions, sort them and keep some of their columns."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    fields = subject.pick(["kind", "count", "amount", "day", "flag"])
    kind, count, amount, day, flag = (field.name for field in fields)
    rows = subject.records(rng, fields, level.pick(6, 12, 36))
    # Each condition is cut to let this row through, so the answer is never empty.
    anchor = sorted(rows, key=itemgetter(count))[len(rows) // 3]
    banned = subject.fields["kind"].redraw(rng, anchor[kind])
    last_day = max(anchor[day], sorted(row[day] for row in rows)[-len(rows) // 4])
    conditions: list[tuple[str, Callable[[Json], bool]]] = [
        (f"`{flag}` is {str(anchor[flag]).lower()}", lambda row: row[flag] == anchor[flag]),
        (f"`{count}` is at least {anchor[count]}", lambda row: row[count] >= anchor[count]),
        (f"`{kind}` is not {banned}", lambda row: row[kind] != banned),
        (f"`{day}` is no later than {last_day}", lambda row: row[day] <= last_day),
    ]
    chosen = rng.sample(conditions, level.pick(1, 2, 3))
    key, descending = rng.choice([count, amount, day]), rng.random() < 0.5
    kept = sorted((r for r in rows if all(test(r) for _, test in chosen)), key=itemgetter("id"))
    kept.sort(key=itemgetter(key), reverse=descending)
    columns = subject.columns([field for field in fields if field.name in (key, kind)])
    request = rng.choice(
        ["Keep the {} where {}.", "Which {} are such that {}?", "Pull out all {} for which {}."]
    ).format(subject.plural, listed([text for text, _ in chosen]))
    direction = "descending" if descending else "ascending"
    request += f" Sort them by `{key}`, {direction}, and break ties by ascending id."
    answer = [{name: row[name] for name in columns} for row in kept]
    texts = f"{request} {DROP_THE_REST}", show("csv", subject.plural, rows)
    return pose(rng, format, subject.plural, closed(columns), answer, *texts)


@bucket(rubric("Is every row in its group?", "Groups are sorted, and rows keep their order."))
def group_rows(rng: Random, level: Level) -> Problem:
    """Nest a flat table under one or two grouping columns."""
    format, subject = rng.choice(NESTING), rng.choice(SUBJECTS)
    keys = subject.pick(level.pick(["kind"], ["city"], ["city", "kind"]))
    others = subject.pick(rng.sample(["count", "amount", "day", "person"], level.pick(1, 2, 2)))
    rows = subject.records(rng, keys + others, level.pick(4, 8, 14))
    if level is not Level.easy:
        _in_few_cities(rng, subject, rows, 3)
    columns = subject.columns(others)

    def nest(members: list[Json], depth: int) -> list[Json]:
        if depth == len(keys):
            return [{name: row[name] for name in columns} for row in members]
        key, inner = keys[depth].name, subject.plural if keys[depth] is keys[-1] else "groups"
        return [
            {key: v, inner: nest(part, depth + 1)} for v, part in _grouped(members, key).items()
        ]

    schema, inner = closed(columns), subject.plural
    for field in reversed(keys):
        schema, inner = closed({field.name: field.schema, inner: array(schema)}), "groups"
    request = rng.choice(["Group these {} by {}.", "Reorganise this table of {} by {}."]).format(
        subject.plural, " and then by ".join(f"`{field.name}`" for field in keys)
    )
    request += " Sort groups alphabetically, make no empty ones, and keep the row order in each."
    texts = request, show("csv", subject.plural, rows)
    return pose(rng, format, "groups", schema, nest(rows, 0), *texts)


@bucket(rubric("Are the figures exact?", "Counts, sums and extremes follow from the rows."))
def aggregate(rng: Random, level: Level) -> Problem:
    """Report counts, exact sums and extremes for each group of rows."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    fields = subject.pick(["kind", "count", "amount", "day", "flag"])
    kind, count, amount, day, flag = (field.name for field in fields)
    rows = subject.records(rng, fields, level.pick(5, 10, 36))
    groups = _grouped(rows, kind)
    parts = list(groups.values())
    total = [sum(round(row[amount] * 100) for row in part) / 100 for part in parts]
    measures: list[tuple[str, str, Json, list[int] | list[float] | list[str]]] = [
        ("rows", "the number of rows", schemas.INTEGER, [len(part) for part in parts]),
        (
            f"max_{count}",
            f"the largest `{count}`",
            schemas.INTEGER,
            [max(row[count] for row in part) for part in parts],
        ),
        (
            "earliest",
            f"the earliest `{day}`",
            schemas.DATE,
            [min(row[day] for row in part) for part in parts],
        ),
        (
            f"{flag}_rows",
            f"how many have `{flag}` true",
            schemas.INTEGER,
            [sum(row[flag] for row in part) for part in parts],
        ),
    ]
    chosen = rng.sample(measures, level.pick(1, 2, 4))
    chosen.append((f"sum_{amount}", f"the exact sum of `{amount}`", schemas.NUMBER, total))
    answer = [
        {kind: value} | {name: figures[at] for name, _, _, figures in chosen}
        for at, value in enumerate(groups)
    ]
    request = rng.choice(
        ["Summarise these {} by `{}`.", "I need figures on our {}, broken down by `{}`."]
    ).format(subject.plural, kind)
    wanted = listed([f"{text} (as `{name}`)" for name, text, _, _ in chosen])
    request += f" For each value that occurs, in alphabetical order, give {wanted}."
    schema = closed({kind: fields[0].schema} | {name: part for name, _, part, _ in chosen})
    return pose(rng, format, "summary", schema, answer, request, show("csv", "rows", rows))


@bucket(rubric("Has each row its own match?", "Keys are followed and unmatched rows dropped."))
def join_tables(rng: Random, level: Level) -> Problem:
    """Join tables that come in different formats, dropping rows without a match."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    fields = subject.pick(rng.sample(["kind", "count", "amount", "day"], 2))
    role, rows = subject.fields["person"].name, subject.records(rng, fields, level.pick(3, 6, 11))
    *numbers, unknown = rng.sample(range(100, 140), level.pick(3, 5, 8))
    offices = dict(zip(rng.sample(range(1, 20), 4), rng.sample(CITIES, 4), strict=True))
    staff: dict[int, Json] = {n: {"staff_id": n, "name": person(rng)} for n in numbers}
    for row in rows:
        row["staff_id"] = rng.choice(numbers)
    for row in rng.sample(rows, level.pick(0, 1, 2)):
        row["staff_id"] = unknown
    columns = subject.columns(fields)
    matched = [row for row in rows if row["staff_id"] in staff]
    answer = [
        {k: row[k] for k in columns} | {role: staff[row["staff_id"]]["name"]} for row in matched
    ]
    columns[role] = schemas.TEXT
    request = rng.choice(
        ["Join the {} to the staff list.", "These {} refer to people by number. Look them up."]
    ).format(subject.plural)
    request += f" Put the name that goes with `staff_id` in `{role}`"
    more = []
    if level is Level.hard:
        for member in staff.values():
            member["site_id"] = rng.choice(list(offices))
        for entry, row in zip(answer, matched, strict=True):
            entry["based_in"] = offices[staff[row["staff_id"]]["site_id"]]
        columns["based_in"] = schemas.TEXT
        request += ", and the city of that person's site in `based_in`"
        sites = [{"site_id": number, "city": city} for number, city in offices.items()]
        more.append(show(rng.choice(NESTING), "sites", sites))
    unmatched = ", and drop any that have no match" * (len(matched) < len(rows))
    request += f". Keep the order of the {subject.plural}{unmatched}. {DROP_THE_REST}"
    sources = show("csv", "rows", rows), show(rng.choice(NESTING), "staff", list(staff.values()))
    return pose(rng, format, subject.plural, closed(columns), answer, request, *sources, *more)


@bucket(rubric("Is every cell the sum of its rows?", "Combinations without rows hold 0."))
def pivot_table(rng: Random, level: Level) -> Problem:
    """Turn a long table into a wide one, summing repeats and filling gaps."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    fields = city, kind, count = subject.pick(["city", "kind", "count"])
    rows = subject.records(rng, fields, level.pick(6, 12, 44))
    _in_few_cities(rng, subject, rows, level.pick(2, 3, 5))
    answer = [
        {city.name: name}
        | {word: sum(r[count.name] for r in part if r[kind.name] == word) for word in kind.options}
        for name, part in _grouped(rows, city.name).items()
    ]
    request = rng.choice(["Pivot these {}.", "Make a cross-table of these {}."])
    request = request.format(subject.plural) + (
        f" Write one entry for each `{city.name}`, in alphabetical order, with the sum of"
        f" `{count.name}` under each value of `{kind.name}`, or 0 where there are no rows."
    )
    schema = closed({city.name: city.schema} | dict.fromkeys(kind.options, schemas.INTEGER))
    return pose(rng, format, "totals", schema, answer, request, show("csv", "rows", rows))
