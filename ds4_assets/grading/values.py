"""Reading labelled values from a reply: `key: value` lines, with each value in any equal form.

    lines = labelled_lines("All set.\\n- **Start:** 7 pm\\n- **Cost**: $1,200.00")
    Expected("start", "time", "19:00").check(lines)   # ("ok", "7 pm")
    read_value(lines, "cost", parse_money)            # Fraction(1200)

Every parser takes the whole text of one value and returns None unless it is exactly one value,
so "4 or 6" is never read as either. A prompt should ask for each label once, on a line of its
own, with the value alone.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Literal, TypeVar

import msgspec

from ds4_assets.grading.numbers import parse_number

T = TypeVar("T")
Kind = Literal["number", "money", "time", "date", "name", "list", "set"]
Outcome = Literal["ok", "no_answer", "conflicting_answers", "wrong_answer"]
Lines = Mapping[str, Sequence[str]]

LONGEST_KEY, LONGEST_VALUE = 80, 600
MONTHS = """
    January February March April May June July August September October November December
""".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()

_LABEL = re.compile(
    rf"^(?P<key>[^:：\n]{{1,{LONGEST_KEY}}}+)[:：]"
    # The value is a bulleted list below the label, or else the rest of the line.
    r"(?:[*_` \t\r]*+(?P<items>(?:\n{1,2}+[ \t]*+(?:[-*+•]|\d{1,2}[.)]) [^:\n]++$)++)"
    r"|(?P<rest>.*))",
    re.MULTILINE,
)
_BULLET = re.compile(r"^[\s#>+•–-]*+(?:\d{1,2}[.)]\s)?")
_MARKUP = str.maketrans({"_": " ", "‑": "-", "’": "'"} | dict.fromkeys('*`"“”'))
_HISTORY = re.compile(
    r" ?\((?:unchanged|no change|updated|corrected"
    r"|(?:was|previously|(?:up|down|changed|moved) from) [^()]+)\)$"
)
_WORKING = re.compile(r"^[\d\s.,$€£()+×x/÷−–=-]+= ?")
# A space, or where a unit is joined to its number. An "e" there starts an exponent.
_GAP = re.compile(r" |(?<=\d)(?=[a-df-z])")
_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()
CURRENCIES = {"$": r"us\$|\$|usd|dollars?", "€": "€|eur(?:os?)?", "£": "£|gbp|pounds?"}
_TIME = re.compile(r"(\d\d?)(?:[:.h]([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?m)?", re.ASCII)
_DATE = re.compile(
    r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? )?(?:the )?"
    r"(?:(\d{4})-(\d\d)-(\d\d)"
    r"|(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?)"
    r"(?:,? (\d{4}))?)",
    re.ASCII,
)
_SEPARATOR = re.compile(r" ?(?:[,;] ?(?:and |then )?|->|→|>|&| and | then ) ?")


def labelled_lines(reply: str) -> dict[str, list[str]]:
    """The different texts that `reply` gives for each label, by the label's `plain` form.

    Bullets, numbering, headings and emphasis are ignored. A label with nothing after it takes
    the bulleted list below it, joined by commas; without one it is a heading, and is left out.
    """
    found: dict[str, list[str]] = {}
    for key, items, rest in dict.fromkeys(_LABEL.findall(reply)):
        if items:
            bullets = items[: 2 * LONGEST_VALUE].strip().splitlines()
            rest = ", ".join(_BULLET.sub("", line).lstrip("* ") for line in bullets if line)
        if value := rest.strip("*_` \t\r"):
            found.setdefault(plain(_BULLET.sub("", key.translate(_MARKUP))), []).append(value)
    return found


def read_value(lines: Lines, key: str, parse: Callable[[str], T | None]) -> T | None:
    """The value given for `key`. None if it is missing, unreadable, or given two values."""
    values = (parse(text) for text in lines.get(plain(key), ()))
    first = next(values, None)
    return first if first is not None and all(value == first for value in values) else None


def plain(text: str) -> str:
    """`text` in lower case, without emphasis, quotes, extra spaces or a closing full stop."""
    return " ".join(text.translate(_MARKUP).casefold().split()).removesuffix(".")


def parse_quantity(text: str, unit: str = "") -> Fraction | None:
    """`1,200`, `six`, `4 + 2 = 6` or `6 boxes`. Only words of `unit` may follow the number."""
    number, *rest = _GAP.split(_WORKING.sub("", _bare(text)))
    allowed = {word.rstrip("es") for word in ("unit", "item", *plain(unit).split())}
    if any(word.rstrip("es") not in allowed for word in rest):
        return None
    return Fraction(_SMALL.index(number)) if number in _SMALL else parse_number(number)


def parse_money(text: str, currency: str = "") -> Fraction | None:
    """`$1,200.50`, `1200.5` or `12 euros`. `currency` is `$`, `€` or `£`; left out, any will do."""
    signs = CURRENCIES[currency] if currency else "|".join(CURRENCIES.values())
    amount = _WORKING.sub("", _bare(text).replace("\\", ""))
    amount = re.sub(f"^([-−]?)(?:{signs}) ?| ?(?:{signs})$", r"\1", amount)
    return None if "$" in amount else parse_number(amount)


def parse_time(text: str) -> int | None:
    """Minutes since midnight, from `19:00`, `7 pm`, `7:00 p.m.` or `noon`. `7:00` is morning."""
    text = _bare(text)
    found = _TIME.fullmatch(
        {"noon": "12:00", "12 noon": "12:00", "midnight": "0:00"}.get(text, text)
    )
    if not found or not (found[2] or found[3]):
        return None
    hour = int(found[1])
    if found[3]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found[3] == "p")
    return 60 * hour + int(found[2] or 0) if hour < 24 else None


def parse_date(text: str, year: int | None = None) -> date | None:
    """`2027-03-14`, `14 March 2027` or `Sun, Mar 14th`. `year` stands in for one left out.

    A weekday must be the right one. `03/04` is refused, since countries read it differently.
    """
    found = _DATE.fullmatch(_bare(text))
    if not found:
        return None
    name = found[6] or found[7]
    named = (n for n, month in enumerate(MONTHS, 1) if month.lower().startswith(name))
    try:
        day = date(
            int(found[2] or found[9] or year or 0),
            next(named, 0) if name else int(found[3]),
            int(found[4] or found[5] or found[8]),
        )
    except ValueError:
        return None
    weekday = WEEKDAYS[day.weekday()].lower()
    return day if weekday.startswith(found["weekday"] or "") else None


def parse_name(text: str) -> str | None:
    """A name, word or code in `plain` form, without a leading article."""
    return re.sub("^(?:the|an?) ", "", _bare(text)) or None


def parse_list(text: str) -> tuple[str, ...] | None:
    """Names in order, parted by commas, semicolons, `and` or arrows. `none` is the empty list."""
    text = _bare(text).strip("[]")
    if text in ("none", "nobody", "no one", "nothing", "empty"):
        return ()
    names = [parse_name(_BULLET.sub("", item)) or "" for item in _SEPARATOR.split(text)]
    return tuple(names) if all(names) else None


def parse_set(text: str) -> tuple[str, ...] | None:
    """Like `parse_list`, but sorted, so that order does not count and a repeat still does."""
    names = parse_list(text)
    return None if names is None else tuple(sorted(names))


class Expected(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One labelled value that a reply must give. It can be a field of a contract."""

    key: str
    kind: Kind
    # Written as a reply might write it. A date has its year; a list is joined by commas.
    value: str
    # For a number, the words that may follow it besides the key's. For money, `$`, `€` or `£`.
    unit: str = ""

    def __post_init__(self) -> None:
        if self.kind == "money" and self.unit and self.unit not in CURRENCIES:
            raise ValueError(f"{self.unit!r} is not one of the currencies {list(CURRENCIES)}")
        if not self.key or self.parse(self.value) is None:
            raise ValueError(f"{self.key!r} needs a name and a {self.kind}, not {self.value!r}")

    @property
    def line(self) -> str:
        """The line that a right reply would hold."""
        return f"{self.key}: {self.value}"

    def parse(self, text: str) -> object | None:
        """`text` as a value of this kind. Equal values in different forms parse as equal."""
        match self.kind:
            case "number":
                return parse_quantity(text, f"{self.unit} {self.key}")
            case "money":
                return parse_money(text, self.unit)
            case "date":
                own = parse_date(self.value)
                return parse_date(text, own.year if own else None)
        parsers = {"time": parse_time, "name": parse_name, "list": parse_list, "set": parse_set}
        return parsers[self.kind](text)

    def check(self, lines: Lines) -> tuple[Outcome, str | None]:
        """A reason code, and the text that the reply gave, for `Verdict`'s `extracted`."""
        given = lines.get(plain(self.key))
        if not given:
            return "no_answer", None
        if len(given) == 1 and given[0] == self.value:
            return "ok", given[0]
        value = read_value(lines, self.key, self.parse)
        if value is None and len(given) > 1:
            return "conflicting_answers", " / ".join(given[:3])
        return ("ok" if value == self.parse(self.value) else "wrong_answer"), given[0]


def _bare(text: str) -> str:
    """A value's `plain` form, without a remark such as `(was 4)`. Empty if it is far too long."""
    return _HISTORY.sub("", plain(text)) if len(text) <= LONGEST_VALUE else ""
