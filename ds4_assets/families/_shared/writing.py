"""Small pieces of English and Markdown that any family writes with."""

import csv
import io
from collections.abc import Iterable
from datetime import date

from ds4_assets.grading.values import MONTHS


def listed(items: Iterable[object], last: str = "and") -> str:
    *first, final = map(str, items)
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def cash(cents: int, sign: str) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' * (cents < 0)}{sign}{whole:,}{f'.{part:02}' if part else ''}"


def long_date(day: date) -> str:
    # `strftime` would name the month in the machine's language.
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def fenced(text: str, label: str = "") -> str:
    return f"```{label}\n{text}\n```"


def csv_file(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
