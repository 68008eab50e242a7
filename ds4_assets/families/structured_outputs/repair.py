"""Finding and mending faults in a document."""

import re
from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import fenced
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.layouts import draw_layout, nested_layout
from ds4_assets.families.structured_outputs.posing import (
    FORMATS,
    TYPED,
    document,
    pose,
    rubric,
    show,
)
from ds4_assets.families.structured_outputs.subjects import SUBJECTS, Field
from ds4_assets.families.structured_outputs.writers import one_line, write

# Each damages one line and loses no data, so there is one way to mend it.
_DAMAGE = {
    "json": [
        (r",$", ""),
        (r'(["\de])$', r"\1,"),
        (r'"(\w+)":', r"\1:"),
        (r': "(.*)"', r": '\1'"),
        (r": true", ": True"),
        (r": false", ": False"),
        (r",$", ", // checked"),
    ],
    "yaml": [
        (r"^( +\w+): ", r"\1 = "),
        (r"^( +\w+): ", r"\1:"),
        (r"^( +\w+: .+)", r"\1\n\1"),
        (r"^    (\w+: )", "\t\\1"),
        (r'"$', ""),
    ],
    "toml": [
        (r" = ", ": "),
        (r'= "(.* .*|[A-Za-z].*)"$', r"= \1"),
        (r"= true", "= True"),
        (r'"$', ""),
        (r"\]\]$", "]"),
        (r"^(\w+ = .+)", r"\1\n\1"),
    ],
    "xml": [
        (r"(?<=[^ ])</\w+>$", ""),
        (r"(?<=[^ ])</(\w+)>$", r"<\1>"),
        (r"</(\w+)>$", r"</\1"),
        (r"</(\w+)>$", r"</\1_>"),
    ],
    "csv": [(r",", ";"), (r"(.)$", r"\1,"), (r"^(.)", r'"\1'), (r",", "\t")],
}
_KEYWORDS = ["type", "enum", "minimum", "maximum", "format", "required", "additionalProperties"]
_CLAMP = "Replace a number that is out of range with the nearest limit."
_MENDING = {
    "type": "Turn a number or boolean written as a string into its proper type.",
    "minimum": _CLAMP,
    "maximum": _CLAMP,
    "enum": "Correct the case of enum values.",
    "format": "Rewrite DD.MM.YYYY dates as YYYY-MM-DD.",
    "additionalProperties": "Drop properties that the schema does not allow.",
}
_STRAY_KEYS = ["legacy_ref", "tmp", "imported_by", "old_id"]


@bucket(rubric("Is only the syntax changed?", "Every value of the damaged file survives."))
def repair_syntax(rng: Random, level: Level) -> Problem:
    """Mend a document that no longer parses, without changing its data."""
    format = rng.choice(FORMATS)
    layout = draw_layout(rng, level, format)
    name, schema = layout.subject.plural, layout.schema()
    count = level.pick(3, 5, 9) if format == "csv" else level.pick(2, 3, 5)
    records = [layout.nest(record) for record in layout.records(rng, count)]
    whole, data = document(format, name, schema, records)
    lines = write(data, format, whole).split("\n")
    left = level.pick(1, 4, 9)
    for at in rng.sample(range(1, len(lines)), len(lines) - 1):
        fitting = [pair for pair in _DAMAGE[format] if re.search(pair[0], lines[at])]
        if fitting:
            pattern, replacement = rng.choice(fitting)
            lines[at] = re.sub(pattern, replacement, lines[at], count=1)
            left -= 1
        if not left:
            break
    request = rng.choice(
        [
            "This {} file no longer parses. Fix the syntax",
            "Someone edited this {} by hand and broke it. Repair it",
            "Our loader rejects the {} below. Send a corrected copy",
        ]
    ).format(format.upper())
    request += ", keeping all the data and its order."
    return pose(rng, format, name, schema, records, request, fenced("\n".join(lines), format))


def _spoil(rng: Random, field: Field, value: Any) -> tuple[str, Any, Any]:
    """A keyword, a value that breaks only it, and what the stated rules mend that value to."""
    if field.role == "kind":
        return "enum", rng.choice([value.upper(), value.title()]), value
    if field.role == "day":
        return "format", ".".join(reversed(value.split("-"))), value
    if field.role == "flag" or rng.random() < 0.4:
        return "type", one_line(value), value
    keyword, sign = rng.choice([("minimum", -1), ("maximum", 1)])
    return keyword, field.schema[keyword] + sign * rng.randint(1, 9), field.schema[keyword]


_CHECKED_ROLES = ["kind", "count", "amount", "day", "flag"]


@bucket(rubric("Is each fault mended by its rule?", "Valid values are left as they were."))
def repair_to_schema(rng: Random, level: Level) -> Problem:
    """Make well-formed data fit its schema by stated rules: convert, clamp, recase and drop."""
    format, subject = rng.choice(TYPED), rng.choice(SUBJECTS)
    layout = nested_layout(rng, level, subject, rng.sample(_CHECKED_ROLES, 3 + level))
    mended = layout.records(rng, level.pick(2, 3, 6))
    broken = [dict(record) for record in mended]
    cells = [(at, field) for at in range(len(mended)) for field in layout.fields]
    keywords = ["additionalProperties"] * (level > Level.easy)
    for at, field in rng.sample(cells, level.pick(2, 5, 11)):
        name = field.name
        keyword, broken[at][name], mended[at][name] = _spoil(rng, field, mended[at][name])
        keywords.append(keyword)
    for record in rng.sample(broken, level):
        record[rng.choice(_STRAY_KEYS)] = rng.randint(1, 999)
    request = rng.choice(
        ["These {} fail validation. Mend them", "Make this file of {} fit the schema"]
    ).format(subject.plural)
    rules = dict.fromkeys(rule for keyword, rule in _MENDING.items() if keyword in keywords)
    request += " as follows, changing nothing else:" + "".join(f"\n- {rule}" for rule in rules)
    source = show(format, subject.plural, [layout.nest(record) for record in broken])
    answer = [layout.nest(record) for record in mended]
    return pose(rng, format, subject.plural, layout.schema(), answer, request, source)


@bucket(rubric("Are exactly the faults reported?", "Each has its record, property and keyword."))
def report_violations(rng: Random, level: Level) -> Problem:
    """Act as a validator: name each property that breaks a schema, and the keyword it breaks."""
    format, subject = rng.choice(FORMATS), rng.choice(SUBJECTS)
    layout = nested_layout(rng, level, subject, rng.sample(_CHECKED_ROLES, 3 + level))
    records, faults = layout.records(rng, level.pick(3, 5, 9)), []
    for at in sorted(rng.sample(range(len(records)), level.pick(2, 3, 6))):
        record, field, chance = records[at], rng.choice(layout.fields), rng.random()
        name, parents = field.name, [layout.path(other.name)[:-1] for other in layout.fields]
        # An object that lost its only property would go missing itself.
        if chance < 0.25 and parents.count(layout.path(name)[:-1]) > 1:
            keyword = "required"
            del record[name]
        elif chance > 0.85:
            keyword, name = "additionalProperties", rng.choice(_STRAY_KEYS)
            record[name] = rng.randint(1, 999)
        else:
            keyword, record[name], _ = _spoil(rng, field, record[name])
        faults.append({"id": record["id"], "property": name, "keyword": keyword})
    request = rng.choice(
        [
            "Validate each of these {} against the record schema.",
            "Some of these {} break the record schema. Find them.",
        ]
    ).format(subject.plural)
    formats = ", and formats count" * any(field.role == "day" for field in layout.fields)
    request += (
        f" No record has more than one fault{formats}. For each faulty record, in the"
        " order given, report its id, the bare name of the property that is wrong, missing or"
        " not allowed, and the keyword that it breaks."
    )
    source = "\n".join(one_line(layout.nest(record)) for record in records)
    texts = request, f"Record schema:\n{one_line(layout.schema())}", fenced(source, "jsonl")
    keywords = schemas.one_of_these(_KEYWORDS)
    schema = schemas.closed({"id": schemas.TEXT, "property": schemas.TEXT, "keyword": keywords})
    return pose(rng, format, "faults", schema, faults, *texts)
