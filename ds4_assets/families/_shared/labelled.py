"""Asking for labelled values, writing them as a reply would, and judging the lines given."""

from collections.abc import Iterable

from ds4_assets.episode import Verdict
from ds4_assets.grading.values import Expected, Lines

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
