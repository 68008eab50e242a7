"""Reading the one number, with or without a unit, that a reply commits to."""

import re
from fractions import Fraction
from typing import NamedTuple

from ds4_assets.episode import Verdict
from ds4_assets.families._shared.units import Unit, leading_unit, parse_unit
from ds4_assets.grading.answers import Stated, closing_statements, stated_answers
from ds4_assets.grading.numbers import LONGEST, leading_number, parse_number, plain

PERCENT = parse_unit("%")

# Words that change the value of the number before them.
_SCALE = (
    r"(?:hundred|thousand|[mb]illion|trillion)(?:th)?s?|dozens?|tens|lakhs?|crores?|bn|halves"
    r"|(?:third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth)s|and a half"
)
_SCALED = re.compile(rf"(?:{_SCALE}|squared|cubed|factorial|or (?:more|less|fewer))\b|\\pi|π", re.I)
_NOT_A_NOUN = re.compile(
    rf"\b(?:{_SCALE}|plus|minus|less|perhaps|guess|is|was|not|or|maybe|pi|squared|cubed)\b", re.I
)
_COUNTED = re.compile(
    r" (?:[a-z]{3,} )?(?:[a-z]{2,}s|people|children|sheep|fish)(?:(?:/| per )[a-z]+)?", re.I
)
# Looked for before units, because the N of "N atoms" is no newton.
_ATOMS = re.compile(r" (?:[A-Z][a-z]? atoms|atoms of [A-Za-z]+)")
_PRECISION = re.compile(r"\((?:to )?\d (?:s\.? ?f\.?|sig[a-z.]* fig[a-z.]*)\)")
_REMARK = re.compile(
    r"of [a-z]+|(?:of )?\(?[A-Z][a-z]?(?:[A-Z][a-z]?|[\d_₀-₉(){}])*|in (?:total|all)"
    rf"|each|long|old|away|(?:up|down)(?:wards?)?|{_PRECISION.pattern}"
)
_NAMED = re.compile(r"(?!.*\b(?:not|or)\b)(?:[^\W\d]|\\|\[)[^=≈,;!<>]{0,30}(?:=|(?=≈)) ?|pH ")
_ROUGHLY = re.compile(r"≈ ?|(?:about|approximately) ", re.I)
_RESTATED = re.compile(
    r",? \((?:or |= ?)?(?!\d s(?:ig|\.? ?f))(?=[≈\d.-]|about|approx)(.*)\)$"
    r"|(?:,? or | ?= ?| ?(?=≈))(.+)"
)
_WORD_FOLLOWS = re.compile(r"(?:[ $*]|\\\)|\s*\\\])*+[^.,\n]")
_FRACTION = re.compile(r"\d ?/ ?\d")
_CURRENCY = re.compile(r"^(-?)[€£¥]")


class Quantity(NamedTuple):
    value: Fraction
    # None where the reply names no unit of measure.
    unit: Unit | None
    text: str
    # A unit just outside the box, which may instead belong to the sentence.
    unit_after: Unit | None = None


def committed_quantity(reply: str, *, require_format: bool) -> Quantity | Verdict:
    """The reply's one answer, or a rejection that says why there is none."""
    stated = stated_answers(reply)
    spoken = [Stated(text) for text in closing_statements(reply) if "\\boxed" not in text]
    if stated:
        # "So the answer is 43" takes a box back; "so the answer is unique" does not.
        stated += [answer for answer in spoken if answer not in stated and _read(answer)]
    elif not require_format and "\\boxed" not in reply:
        stated = spoken or ([Stated(reply)] if _read(Stated(reply)) else [])
    if not stated:
        return Verdict.reject("no_answer", "no \\boxed{...} and no closing Answer: line")
    quantities = []
    for answer in stated:
        if (quantity := _read(answer)) is None:
            return Verdict.reject("not_a_number", "the answer is not one number", answer.text)
        quantities.append(quantity)
    main = max(quantities, key=lambda q: (q.unit is not None, q.unit_after is not None))
    if len(stated) > 1 and (
        any(other.value != main.value for other in quantities)
        or len({q.unit or q.unit_after for q in quantities} - {None}) > 1
    ):
        return Verdict.reject("several_answers", extracted=", ".join(a.text for a in stated))
    return main


def check_unit(quantity: Quantity, asked: str) -> Verdict:
    """A unit may be left out, but one that is given must be the one asked for."""
    given = quantity.unit or quantity.unit_after
    if given is None or given == parse_unit(asked):
        return Verdict.accept(quantity.text)
    return Verdict.reject("wrong_unit", f"expected {asked or 'a plain number'}", quantity.text)


def check_gold(answer: str, unit: str) -> Fraction:
    """The value of a contract's `answer`. Raises `ValueError` if it or the unit is unreadable."""
    if (gold := parse_number(answer)) is None:
        raise ValueError(f"`answer` must be one number, not {answer!r}")
    if unit and parse_unit(unit) is None:
        raise ValueError(f"`unit` is not a known unit: {unit!r}")
    return gold


def _read(answer: Stated) -> Quantity | None:
    if len(answer.text) > LONGEST:
        return None
    unit_after = None
    if _WORD_FOLLOWS.match(answer.after):
        after = plain(answer.after.replace("\n\\]", "").partition("\n")[0])
        if _SCALED.match(after):
            return None
        unit_after = leading_unit(after)[0]
    if answer.text.isascii() and answer.text.isdigit():
        return Quantity(Fraction(int(answer.text)), None, answer.text, unit_after)
    text = plain(answer.text).removesuffix(".")
    if name := _NAMED.match(text):
        text = text[name.end() :]
    restated = _RESTATED.search(text, 1)
    first = text[: restated.start()] if restated else text
    measure = _measure(first)
    if not measure or (
        restated and not _restates(restated[1] or restated[2] or "", first, *measure)
    ):
        return None
    return Quantity(*measure, answer.text, unit_after)


def _measure(text: str) -> tuple[Fraction, Unit | None] | None:
    if rough := _ROUGHLY.match(text):
        text = text[rough.end() :]
    if not (found := leading_number(_CURRENCY.sub(r"\1", text))):
        return None
    value, label = found
    if not label or _ATOMS.fullmatch(label):
        return value, None
    # 4y is algebra and 5M is five million.
    if label in ("y", "d", "u", "M", "K"):
        return None
    unit, rest = leading_unit(label)
    if unit and label.lstrip()[0] not in "·*-":
        return (value, unit) if not rest or _REMARK.fullmatch(rest) else None
    is_count = _COUNTED.fullmatch(label) and not _NOT_A_NOUN.search(label)
    return (value, None) if is_count or _PRECISION.fullmatch(rest) else None


def _restates(text: str, first: str, value: Fraction, unit: Unit | None) -> bool:
    """Whether `text` is the `first` quantity again, perhaps rounded or in another unit."""
    if not (measure := _measure(text)):
        return False
    other, other_unit = measure
    if unit and other_unit and unit.powers == other_unit.powers:
        value *= unit.scale / other_unit.scale
    elif other_unit == PERCENT and not unit:
        value *= 100
    elif other_unit and unit:
        return False
    # One decimal after another is a hedge, as in "7.19 or 7.20", unless it is marked as rounded.
    places = range(12) if _ROUGHLY.match(text) else range(1, 12) if _FRACTION.search(first) else ()
    return other == value or any(round(value, place) == other for place in places)
