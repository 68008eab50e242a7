"""From untidy sheets, awkward strings and logs to data."""

from datetime import date
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import clock, fenced, listed
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.layouts import Layout, nested_layout
from ds4_assets.families.structured_outputs.posing import FORMATS, pose, rubric
from ds4_assets.families.structured_outputs.schemas import Json, closed
from ds4_assets.families.structured_outputs.subjects import SUBJECTS
from ds4_assets.grading.values import MONTHS

_AWKWARD = [
    *("NO", "null", "true", "~", "007", "1e3", "0x1F", "12:30", "3.10", "2026-01-02", "- none -"),
    *('12" shelf', "R&D <draft>", "a, b, and c", "key: value", "#4 of 9", "it's 'fine'", "[tbd]"),
    *(r"C:\new\table", r"\d+\.\d+", "&amp; stays", "]]> end", "{pending}", "*starred*", "50% off"),
    *("Zoë's café", "東京 branch", 'say "when", then stop', "x = 1 # later", "@home", "<!-- x -->"),
]


def _untidy(rng: Random, role: str, value: object, day_first: bool) -> str:
    if role == "day":
        day = date.fromisoformat(str(value))
        first, second = (day.day, day.month) if day_first else (day.month, day.day)
        month = MONTHS[day.month - 1]
        forms = [f"{first}/{second}/{day.year}", f"{month[:3]} {day.day}, {day.year}"]
    elif role == "flag":
        forms = ["yes", "Y", "TRUE"] if value else ["no", "N", "FALSE"]
    elif role == "amount":
        forms = [f"{value:,.2f}", f"{value:_.2f}".replace(".", ",").replace("_", ".")]
    elif role == "person":
        given, family = str(value).split()
        forms = [f"{family.upper()}, {given}", f"{given} {family}".lower(), f"{family}, {given}"]
    else:
        forms = [str(value).upper(), str(value).lower(), str(value).title()]
    return rng.choice(forms)


@bucket(rubric("Is every value in its standard form?", "Dates, numbers and names are converted."))
def normalise_values(rng: Random, level: Level) -> Problem:
    """Bring dates, amounts, names and flags typed in mixed conventions into one form."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    roles = ["day", *rng.sample(["amount", "flag", "person", "kind", "city"], level.pick(2, 3, 5))]
    layout = Layout(subject, subject.pick(roles), {})
    if format != "csv":
        layout = nested_layout(rng, level, subject, roles)
    records, day_first = layout.records(rng, level.pick(2, 4, 8)), rng.random() < 0.5
    lines = [" | ".join(subject.columns(layout.fields))]
    for record in records:
        cells = [_untidy(rng, f.role, record[f.name], day_first) for f in layout.fields]
        lines.append(" | ".join([record["id"], *cells]))
    rules = {
        "day": f"dates with slashes put the {'day' if day_first else 'month'} first",
        "amount": "amounts have two decimals, after either a point or a comma",
        "person": 'people should come out like "Maria Silva", given name first',
        "city": 'cities should be capitalised like "Oslo"',
    }
    request = rng.choice(
        [
            "Several people typed up these {}, each in their own way. Clean them up",
            "Standardise this sheet of {} to match the schema",
            "These {} were entered by hand. Put every value into its proper form",
        ]
    ).format(subject.plural)
    hints = "; ".join(rules[role] for role in roles if role in rules)
    texts = f"{request}, keeping the order of the rows. Note that {hints}.", "\n".join(lines)
    answer = [layout.nest(record) for record in records]
    return pose(rng, format, subject.plural, layout.schema(), answer, *texts)


@bucket(rubric("Does every string survive unchanged?", "Quoting and escapes suit the format."))
def escape_text(rng: Random, level: Level) -> Problem:
    """Carry text that looks like syntax, numbers or booleans into a format without damage."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    name = rng.choice(["note", "remark", "caption", "reference"])
    records = subject.records(rng, [], level.pick(3, 5, 8))
    for record in records:
        parts = rng.sample(_AWKWARD, rng.randint(1, level.pick(1, 2, 3)))
        record[name] = rng.choice(level.pick(" ", " ", " \n")).join(parts)
    request = rng.choice(
        [
            "Store the {0} of each {1} exactly as it stands between « and »",
            "Each {1} below has a {0}, marked off by « and ». Record it character for character",
            "Export the {0} of every {1}, which is the text inside « », without altering it",
        ]
    ).format(name, subject.noun)
    if any("\n" in record[name] for record in records):
        request += ", with its line breaks"
    request += ". Keep the order."
    source = "\n".join(f"{record['id']}: «{record[name]}»" for record in records)
    schema = closed({"id": subject.id_schema, name: schemas.TEXT})
    return pose(rng, format, subject.plural, schema, records, request, fenced(source))


@bucket(rubric("Does each summary follow from the log?", "Failed lines and time order count."))
def summarise_log(rng: Random, level: Level) -> Problem:
    """Reduce log lines, some failed and some out of order, to each record's last state."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    field = subject.fields[rng.choice(["kind", "count", "city", "day"])]
    ids = sorted(record["id"] for record in subject.records(rng, [], level.pick(2, 3, 5)))
    events = [(name, True) for name in ids]
    events += [(rng.choice(ids), rng.random() < 0.6) for _ in range(level.pick(4, 11, 44))]
    rng.shuffle(events)
    seconds = sorted(rng.sample(range(7 * 3600, 19 * 3600), len(events)))
    rows: Json = {name: {"id": name, field.name: None, "updates": 0, "failures": 0} for name in ids}
    lines = []
    for at, (name, worked) in zip(seconds, events, strict=True):
        value = field.draw(rng)
        rows[name]["updates" if worked else "failures"] += 1
        if worked:
            rows[name][field.name] = value
        result = "ok" if worked else rng.choice(["timeout", "denied", "conflict"])
        stamp = f"{clock(at // 60)}:{at % 60:02}"
        lines.append(f"{stamp} update id={name} {field.name}={value} result={result}")
    if level is Level.hard:
        rng.shuffle(lines)
    request = rng.choice(
        ["Summarise one day's log by {}", "From today's log, make one entry for each {}"]
    ).format(subject.noun)
    wanted = [
        f"`{field.name}` as set by its latest update with result=ok (go by the time)",
        "the number of its ok lines as `updates`",
        "the number of its other lines as `failures`",
    ]
    tally = {"updates": schemas.INTEGER, "failures": schemas.INTEGER}
    texts = f"{request}, in ascending order of id. Give {listed(wanted)}.", fenced("\n".join(lines))
    schema = closed(subject.columns([field]) | tally)
    return pose(rng, format, subject.plural, schema, list(rows.values()), *texts)
