"""Making up data for a schema. Every value is so constrained that filler cannot fit."""

from collections.abc import Callable
from random import Random
from string import ascii_uppercase
from typing import Any

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.structured_outputs.posing import TYPED, pose, rubric
from ds4_assets.families.structured_outputs.schemas import (
    DATE,
    INTEGER,
    NUMBER,
    Json,
    array,
    closed,
    one_of_these,
)
from ds4_assets.families.structured_outputs.subjects import SUBJECTS, Subject

# A property's name, its schema and a value that fits.
Property = tuple[str, Json, Any]


def _code(rng: Random, subject: Subject) -> Property:
    first, letters, digits = rng.randrange(20), rng.randint(2, 4), rng.randint(3, 6)
    span = ascii_uppercase[first : first + 5]
    pattern = f"^{subject.prefix}/[{span[0]}-{span[-1]}]{{{letters}}}-[1-9][0-9]{{{digits - 1}}}$"
    number = rng.randrange(10 ** (digits - 1), 10**digits)
    value = f"{subject.prefix}/{''.join(rng.choices(span, k=letters))}-{number}"
    return "reference", {"type": "string", "pattern": pattern}, value


def _around(rng: Random, value: int, reach: int) -> Json:
    low, high = value - rng.randint(1, reach), value + rng.randint(1, reach)
    return INTEGER | {"exclusiveMinimum": low, "exclusiveMaximum": high}


def _multiple(rng: Random, subject: Subject) -> Property:
    step = rng.randint(6, 19)
    value = step * rng.randint(5, 60)
    return "batch_number", _around(rng, value, step) | {"multipleOf": step}, value


def _fraction(rng: Random, subject: Subject) -> Property:
    tenths = rng.randint(11, 98)
    bounds = {"exclusiveMinimum": tenths / 10, "exclusiveMaximum": (tenths + 1) / 10}
    return "score", NUMBER | bounds, (tenths * 10 + 5) / 100


def _day(rng: Random, subject: Subject) -> Property:
    year, month = rng.randint(2024, 2035), rng.choice(["01", "05", "08", "12"])
    schema = DATE | {"pattern": f"^{year}-(02|04|{month}|11)-31$"}
    return subject.fields["day"].name, schema, f"{year}-{month}-31"


def _exclusion(rng: Random, subject: Subject) -> Property:
    field = subject.fields["kind"]
    value, *banned = rng.sample(field.options, 3)
    return field.name, field.schema | {"not": {"enum": banned}}, value


def _distinct(rng: Random, subject: Subject) -> Property:
    field = subject.fields["tags"]
    value = rng.sample(field.options, rng.randint(2, 4))
    sizes = {"minItems": len(value), "maxItems": len(value), "uniqueItems": True}
    return field.name, field.schema | sizes | {"contains": {"const": value[-1]}}, value


def _common_multiple(rng: Random, subject: Subject) -> Property:
    first, second, third = rng.sample([3, 5, 7, 11, 13], 3)
    value = first * second * rng.choice([2, 4, 8, 16, 17, 19])
    rules = {"allOf": [{"multipleOf": first}, {"multipleOf": second}], "not": {"multipleOf": third}}
    return "serial", _around(rng, value, first * second) | rules, value


def _tuple(rng: Random, subject: Subject) -> Property:
    aisle, bay, slot = rng.choice("ABCD"), rng.randint(20, 90), rng.randint(200, 900)
    parts = [one_of_these("ABCD"), _around(rng, bay, 3), _around(rng, slot, 3)]
    value = [aisle, bay, slot]
    return "shelf", {"type": "array", "prefixItems": parts, "minItems": 3, "items": False}, value


def _named_by_pattern(rng: Random, subject: Subject) -> Property:
    stem, count, value = rng.choice(["week", "zone", "slot"]), rng.randint(2, 4), rng.randint(9, 99)
    schema = {
        "type": "object",
        "patternProperties": {f"^{stem}_[0-9]{{2}}$": _around(rng, value, 4)},
        "minProperties": count,
        "maxProperties": count,
        "additionalProperties": False,
    }
    return "quotas", schema, {f"{stem}_{n:02}": value for n in range(1, count + 1)}


def _conditional(rng: Random, subject: Subject) -> Property:
    # One branch asks for more than the limit allows, so only the other can be met.
    (possible, impossible), limit = rng.sample(["standard", "extended"], 2), rng.randint(30, 90)
    days = INTEGER | {"minimum": 1, "maximum": limit}
    least = {possible: limit - rng.randint(0, 5), impossible: limit + rng.randint(1, 5)}
    schema = closed({"plan": one_of_these(["standard", "extended"]), "days": days}) | {
        "if": {"properties": {"plan": {"const": "standard"}}},
        "then": {"properties": {"days": {"minimum": least["standard"]}}},
        "else": {"properties": {"days": {"minimum": least["extended"]}}},
    }
    return "retention", schema, {"plan": possible, "days": limit}


def _exactly_one(rng: Random, subject: Subject) -> Property:
    step, start = rng.choice([3, 5, 7]), rng.randint(3, 30)
    low = 2 * step * start
    entry = INTEGER | {"minimum": low, "maximum": low + 2 * step}
    entry["oneOf"] = [{"multipleOf": 2}, {"multipleOf": step}]
    schema = array(entry) | {"minItems": 3, "maxItems": 3, "uniqueItems": True}
    return "checkpoints", schema, [low + 2, low + step, low + 4]


_Maker = Callable[[Random, Subject], Property]
_PLAIN: list[_Maker] = [_multiple, _fraction, _exclusion, _distinct]
_KNOTTY: list[_Maker] = [
    _day,
    _common_multiple,
    _tuple,
    _named_by_pattern,
    _conditional,
    _exactly_one,
]


@bucket(rubric("Does every made-up value meet its constraints?", "All the keywords hold at once."))
def satisfy_schema(rng: Random, level: Level) -> Problem:
    """Invent a document that meets patterns, tight ranges, conditionals and combinators."""
    format, subject = rng.choice(TYPED), rng.choice(SUBJECTS)
    makers = [_code, *rng.sample(_PLAIN, level.pick(2, 3, 4))]
    makers += rng.sample(_KNOTTY, level.pick(0, 2, 6))
    made = [make(rng, subject) for make in makers]
    rng.shuffle(made)
    for name in ["details", "internal"][:level]:
        inner, made = made[-3:], made[:-3]
        made.append((name, closed({k: s for k, s, _ in inner}), {k: v for k, _, v in inner}))
    request = rng.choice(
        [
            "Make up one {} record to use as a test fixture.",
            "I need a sample {} record for our documentation.",
            "Write one {} record that our validator will accept.",
        ]
    ).format(subject.noun)
    request += " Any values will do if they meet every constraint (draft 2020-12, formats checked)."
    schema, answer = closed({k: s for k, s, _ in made}), {k: v for k, _, v in made}
    return pose(rng, format, subject.noun, schema, answer, request, exact=False)
