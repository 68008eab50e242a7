"""Asking for labelled values, writing them as a reply would, and judging the lines given."""

from collections.abc import Iterable
from datetime import date, timedelta
from random import Random

from ds4_assets.episode import Verdict
from ds4_assets.grading.values import MONTHS, Expected, Lines

_MONTHS = MONTHS.split()
_PLACEHOLDERS = {
    "number": "number",
    "money": "amount",
    "time": "HH:MM",
    "date": "date",
    "name": "name",
    "list": "names in order, with commas",
    "set": "names, with commas",
}


def judge(expected: Expected, lines: Lines) -> Verdict:
    reason, given = expected.check(lines)
    if reason == "ok":
        return Verdict.accept(given)
    return Verdict.reject(reason, f"expected {expected.value}", given)


def judge_each(values: Iterable[Expected], lines: Lines) -> dict[str, Verdict]:
    return {expected.key: judge(expected, lines) for expected in values}


def blank(key: str, kind: str) -> str:
    """A line to fill in, such as `Start: <HH:MM>`."""
    return f"{key}: <{_PLACEHOLDERS[kind]}>"


def form(values: Iterable[Expected]) -> str:
    return "\n".join(blank(expected.key, expected.kind) for expected in values)


def filled(values: Iterable[Expected]) -> str:
    return "\n".join(expected.line for expected in values)


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def cash(cents: int, sign: str) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' * (cents < 0)}{sign}{whole:,}{f'.{part:02}' if part else ''}"


def some_day(rng: Random) -> date:
    return date(2026, 1, 1) + timedelta(rng.randrange(4 * 365))


def long_date(day: date) -> str:
    # `strftime` would name the month in the machine's language.
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]
