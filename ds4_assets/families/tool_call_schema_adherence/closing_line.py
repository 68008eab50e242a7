"""Reading the line on which a reply ends."""

import re
from collections import Counter
from fractions import Fraction

from ds4_assets.episode import Verdict
from ds4_assets.families._shared.writing import clock
from ds4_assets.families.tool_call_schema_adherence.contract import NO_TOOL, Closing
from ds4_assets.grading.numbers import parse_number
from ds4_assets.grading.text import count_phrase
from ds4_assets.grading.values import parse_time

LONGEST_LINE = 2000
# A reply may close on several lines, such as Done and then Answer. The first kind here counts.
_PRECEDENCE = ("question", "declined", "answer", "done")
_MOST_LINES = 16

_LINE = re.compile(
    r"[\s*_`#>-]{0,12}(?:final )?(question|declined|answer|done)"
    r"(?:[*_` ]{0,4}[:：](.*)|(?<=done)[*_`]{0,4}(?:(?:[.!]| [—–-]).*)?)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;](?: and\b)?| and ")
_RULE = re.compile(r"(?<![a-z0-9])(?:r|rules? )(\d{1,2})(?!\d)")


def check_closing(expected: Closing, reply: str) -> Verdict:
    lines = _closing_lines(reply)
    kind = next((kind for kind in _PRECEDENCE if kind in lines), None)
    if expected.kind == "question" and kind != "question":
        return Verdict.reject("did_not_ask", "the request cannot be met without a question")
    if kind is None:
        return Verdict.reject("no_closing_line")
    texts = lines[kind]
    said = "; ".join(texts)
    if kind != expected.kind:
        return Verdict.reject("wrong_closing", f"{kind} where {expected.kind} is right", said)
    if kind == "answer" and not all(_same_values(text, expected.values) for text in texts):
        return Verdict.reject("wrong_answer", extracted=said)
    if kind == "declined" and _reasons(said) != set(expected.values):
        return Verdict.reject("wrong_rule", extracted=said)
    if kind == "question" and not _asks_well(expected, reply, said):
        return Verdict.reject("vague_question", "it must name just what is unclear", said)
    return Verdict.accept(said)


def _closing_lines(reply: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in map(str.strip, reversed(reply.rsplit("\n", _MOST_LINES))):
        if line in ("", "```"):
            continue
        match = _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
        if not match:
            break
        found.setdefault(match[1].lower(), []).append((match[2] or "").strip())
    return found


def _bare(text: str) -> str:
    marks = "*_`\"'“” \t"
    return text.strip(marks).removesuffix(".").strip(marks).casefold()


def _value(text: str) -> Fraction | str:
    text = _bare(text)
    if ":" in text and (minutes := parse_time(text)) is not None:
        return clock(minutes)
    number = parse_number(text)
    return text if number is None else number


def _same_values(text: str, values: list[str]) -> bool:
    # A lone number may hold thousands separators.
    given = _SEPARATOR.split(text) if len(values) > 1 else [text]
    return Counter(map(_value, given)) == Counter(map(_value, values))


def _reasons(text: str) -> set[str]:
    text = _bare(text)
    numbers = _RULE.findall(text) or [
        part for part in map(_bare, _SEPARATOR.split(text)) if part.isdigit()
    ]
    return {f"R{number}" for number in numbers} | ({NO_TOOL} if NO_TOOL in text else set())


def _asks_well(expected: Closing, reply: str, asked: str) -> bool:
    return (
        bool(_bare(asked))
        and all(_names(reply, thing) for thing in expected.values)
        and not any(_names(asked, thing) for thing in expected.others)
    )


def _names(text: str, thing: str) -> bool:
    # Underscores are emphasis or stand for spaces; either way they part words.
    text = text.replace("_", " ")
    return any(count_phrase(text, name) for name in thing.replace("_", " ").split("|"))
