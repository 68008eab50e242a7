"""From prose to data."""

from operator import itemgetter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import listed, numbered
from ds4_assets.families.structured_outputs.layouts import Layout, draw_layout
from ds4_assets.families.structured_outputs.posing import (
    DROP_THE_REST,
    FORMATS,
    NESTING,
    TYPED,
    pose,
    rubric,
)
from ds4_assets.families.structured_outputs.schemas import Json, closed
from ds4_assets.families.structured_outputs.subjects import ROLES, SUBJECTS, Field, Subject, person
from ds4_assets.families.structured_outputs.verifier import Format

_BY_ID = "in ascending order of id"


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
    """The rules on copying that these fields call for, each with a space before it."""
    lists = [f"`{field.name}`" for field in fields if field.role == "tags"]
    names = " Copy names as written." * any(field.role in ("person", "city") for field in fields)
    return names + (f" Keep the entries of {listed(lists)} in the order given." if lists else "")


def _all_of_them(rng: Random, layout: Layout) -> str:
    request = rng.choice(
        [
            "List every {0.noun} in the notes below, {1}.",
            "Turn these notes into one record for each {0.noun}, {1}.",
            "I need the {0.plural} described here as data, {1}.",
        ]
    )
    return f"{request.format(layout.subject, _BY_ID)}{_as_written(layout.fields)}"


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
            "What do we know about {} {}?",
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
        f"{request} {DROP_THE_REST}{_as_written(layout.fields)}",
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
    count = level.pick(2, 5, 20)
    withdrawn = rng.sample(range(2, count + 1), level.pick(0, 1, 6))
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
    lead = "These messages came later, oldest first. Each correction replaces the field's value."
    texts = _all_of_them(rng, layout), notes, f"{lead}\n{numbered(thread)}"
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
    texts = f"{request}, in the same order. {DROP_THE_REST}{_as_written(used)}", notes
    answer = [entry for _, entry in entries]
    return pose(rng, format, "entries", {"oneOf": variants}, answer, *texts)
