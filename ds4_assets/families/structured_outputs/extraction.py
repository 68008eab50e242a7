"""From prose and logs to data."""

from datetime import date
from operator import itemgetter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.layouts import Layout, draw_layout, nested_layout
from ds4_assets.families.structured_outputs.posing import (
    FORMATS,
    NESTING,
    TYPED,
    fenced,
    pose,
    rubric,
)
from ds4_assets.families.structured_outputs.schemas import Json, closed
from ds4_assets.families.structured_outputs.subjects import (
    MONTHS,
    ROLES,
    SUBJECTS,
    Field,
    Subject,
    listed,
    person,
)
from ds4_assets.families.structured_outputs.verifier import Format

_BY_ID = "in ascending order of id"
_AWKWARD = [
    *("NO", "null", "true", "~", "007", "1e3", "0x1F", "12:30", "3.10", "2026-01-02", "- none -"),
    *('12" shelf', "R&D <draft>", "a, b, and c", "key: value", "#4 of 9", "it's 'fine'", "[tbd]"),
    *(r"C:\new\table", r"\d+\.\d+", "&amp; stays", "]]> end", "{pending}", "*starred*", "50% off"),
    *("Zoë's café", "東京 branch", 'say "when", then stop', "x = 1 # later", "@home", "<!-- x -->"),
]


def _passages(rng: Random, subject: Subject, record: Json) -> list[str]:
    """Everything in `record`, as passages that each name it."""
    clauses = [f.say(record[f.name]) for f in subject.fields.values() if f.name in record]
    rng.shuffle(clauses)
    passages = []
    while clauses:
        first, second, clauses = clauses[:2], clauses[2:3], clauses[3:]
        lead = rng.choice(["", "", "According to the file, ", "We were told that ", "Note that "])
        opening = f"{lead}{subject.noun}" if lead else subject.noun.capitalize()
        more = "".join(f" It {clause}." for clause in second)
        passages.append(f"{opening} {record['id']} {' and '.join(first)}.{more}")
    return passages


def _notes(rng: Random, level: Level, subject: Subject, records: list[Json]) -> str:
    paragraphs = [_passages(rng, subject, record) for record in records]
    if level is Level.easy:
        return "\n\n".join(map(" ".join, paragraphs))
    mixed = [passage for paragraph in paragraphs for passage in paragraph]
    rng.shuffle(mixed)
    return "\n\n".join(" ".join(mixed[at : at + 4]) for at in range(0, len(mixed), 4))


def _as_written(fields: list[Field]) -> str:
    lists = [f"`{field.name}`" for field in fields if field.role == "tags"]
    order = f", and keep the entries of {listed(lists)} in the order given" if lists else ""
    return f"Copy names as written{order}."


def _all_of_them(rng: Random, layout: Layout) -> str:
    request = rng.choice(
        [
            "List every {0.noun} in the notes below, {1}.",
            "Turn these notes into one record for each {0.noun}, {1}.",
            "I need the {0.plural} described here as data, {1}.",
        ]
    )
    return f"{request.format(layout.subject, _BY_ID)} {_as_written(layout.fields)}"


def _in_order(layout: Layout, records: list[Json]) -> list[Json]:
    return [layout.nest(record) for record in sorted(records, key=itemgetter("id"))]


@bucket(rubric("Are the values those of the record asked for?", "None comes from a look-alike."))
def extract_record(rng: Random, level: Level) -> Problem:
    """Fill a nested record from prose that also holds other records and unwanted facts."""
    format = rng.choice(NESTING)
    layout = draw_layout(rng, level, format)
    subject = layout.subject
    records = subject.records(rng, subject.pick(ROLES), level.pick(1, 3, 6))
    wanted = rng.choice(records)
    if level is Level.hard:
        # Ids that differ in one digit are easy to confuse.
        for record, digit in zip(records, rng.sample(range(10), len(records)), strict=True):
            record["id"] = f"{wanted['id'][:-1]}{digit}"
    request = rng.choice(
        [
            "Extract the record of {} {} from these notes.",
            "Read the notes and fill in the entry for {} {}.",
            "What do we know about {} {}? Give me just the fields in the schema.",
        ]
    ).format(subject.noun, wanted["id"])
    answer = layout.nest({name: wanted[name] for name in subject.columns(layout.fields)})
    notes = _notes(rng, level, subject, records)
    return pose(
        rng,
        format,
        subject.noun,
        layout.schema(),
        answer,
        f"{request} {_as_written(layout.fields)}",
        notes,
    )


@bucket(rubric("Is every record there once, in order?", "Scattered facts reach the right id."))
def extract_list(rng: Random, level: Level) -> Problem:
    """Gather facts that are scattered through prose into a sorted list of records."""
    format = rng.choice(FORMATS)
    layout = draw_layout(rng, level, format)
    records = layout.records(rng, level.pick(2, 4, 7))
    texts = _all_of_them(rng, layout), _notes(rng, level, layout.subject, records)
    answer = _in_order(layout, records)
    return pose(rng, format, layout.subject.plural, layout.schema(), answer, *texts)


@bucket(rubric("Does each field hold its final value?", "Withdrawn corrections leave no trace."))
def apply_corrections(rng: Random, level: Level) -> Problem:
    """Extract records from notes and a thread of corrections, some of them withdrawn."""
    format = rng.choice(FORMATS)
    layout = draw_layout(rng, level, format)
    subject, records = layout.subject, layout.records(rng, level.pick(1, 2, 4))
    notes = _notes(rng, Level.easy, subject, records)
    count = level.pick(2, 5, 11)
    withdrawn = rng.sample(range(2, count + 1), level.pick(0, 1, 3))
    latest = [dict(record) for record in records]
    thread = []
    for number in range(1, count + 1):
        which, field = rng.randrange(len(records)), rng.choice(layout.fields)
        value = latest[which][field.name] = field.redraw(rng, latest[which][field.name])
        if number not in withdrawn:
            records[which][field.name] = value
        lead = rng.choice(["Correction:", "I checked, and", "That is out of date:", "In fact,"])
        thread.append(f"{person(rng)}: {lead} {records[which]['id']} {field.say(value)}.")
    thread += [f"{person(rng)}: Message {n} was a mistake, please ignore it." for n in withdrawn]
    numbered = "\n".join(f"{number}. {line}" for number, line in enumerate(thread, 1))
    lead = "These messages came later, oldest first. Each correction replaces the field's value."
    texts = _all_of_them(rng, layout), notes, f"{lead}\n{numbered}"
    return pose(rng, format, subject.plural, layout.schema(), _in_order(layout, records), *texts)


@bucket(rubric("Are gaps handled by the stated rule?", "No missing value is made up."))
def missing_values(rng: Random, level: Level) -> Problem:
    """Extract records with gaps, writing null, a default or nothing as the request says."""
    policy = rng.choice(["null", "omit", "default"])
    with_null: tuple[Format, ...] = ("json", "yaml", "csv")
    format = rng.choice({"null": with_null, "omit": NESTING, "default": FORMATS}[policy])
    layout = draw_layout(rng, level, format, flat=True)
    subject, records = layout.subject, layout.records(rng, level.pick(2, 4, 6))
    columns = subject.columns(layout.fields)
    gaps = rng.sample(layout.fields, level.pick(2, 3, 5))
    for record in records:
        for field in rng.sample(gaps, rng.randint(1, len(gaps))):
            del record[field.name]
    notes = _notes(rng, level, subject, records)
    fillers: Json = {}
    for field in gaps:
        if policy == "default":
            fillers[field.name] = field.draw(rng)
            columns[field.name] = field.schema | {"default": fillers[field.name]}
        elif policy == "null":
            fillers[field.name] = None
            columns[field.name] = field.schema | {"type": [field.schema["type"], "null"]}
            if "enum" in field.schema:
                columns[field.name]["enum"] = [*field.options, None]
    action = {
        "null": "write null",
        "omit": "leave the field out",
        "default": "write the default that the schema gives",
    }[policy]
    request = f"{_all_of_them(rng, layout)} Where the notes do not give a value, {action}."
    filled = [fillers | record for record in records]
    answer = _in_order(layout, [{k: row[k] for k in columns if k in row} for row in filled])
    schema = closed(columns, [field.name for field in gaps] if policy == "omit" else [])
    return pose(rng, format, subject.plural, schema, answer, request, notes)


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
    request += ", with any line breaks. Keep the order."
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
    events += [(rng.choice(ids), rng.random() < 0.6) for _ in range(level.pick(4, 11, 24))]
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
        clock = f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02}"
        lines.append(f"{clock} update id={name} {field.name}={value} result={result}")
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
    texts = f"{request}, {_BY_ID}. Give {listed(wanted)}.", fenced("\n".join(lines))
    schema = closed(subject.columns([field]) | tally)
    return pose(rng, format, subject.plural, schema, list(rows.values()), *texts)


@bucket(rubric("Has each entry its own variant's fields?", "The type tag and the fields agree."))
def tagged_union(rng: Random, level: Level) -> Problem:
    """Sort notes on different kinds of thing into the variants of a `oneOf`."""
    format, variants, entries, used = rng.choice(TYPED), [], [], []
    for subject in rng.sample(SUBJECTS, level.pick(2, 3, 4)):
        fields = subject.pick(rng.sample(ROLES, level.pick(3, 4, 5)))
        wanted = fields[: level.pick(2, 3, 3)]
        kept = subject.columns(wanted)
        used += wanted
        variants.append(closed({"type": {"const": subject.noun}} | kept))
        for record in subject.records(rng, fields, rng.randint(1, level.pick(1, 2, 2))):
            entry = {"type": subject.noun} | {name: record[name] for name in kept}
            entries.append((" ".join(_passages(rng, subject, record)), entry))
    rng.shuffle(entries)
    request = rng.choice(
        [
            "My inbox has notes on several kinds of thing. Make one entry for each note",
            "File each of these notes under the variant that suits it",
            "Turn this mixed bag of notes into typed entries",
        ]
    )
    notes = "\n".join(f"- {note}" for note, _ in entries)
    texts = f"{request}, in the same order. {_as_written(used)}", notes
    answer = [entry for _, entry in entries]
    return pose(rng, format, "entries", {"oneOf": variants}, answer, *texts)
