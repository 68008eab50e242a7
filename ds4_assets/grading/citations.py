"""Reading citations, `[3]` or `(doc-0003)`, and the sentences that they stand in."""

import re
from itertools import islice
from typing import Literal, NamedTuple

from ds4_assets.grading.terms import Terms

Style = Literal["bracket", "inline"]

# Far more than an honest reply holds. It bounds the work that a flood of citations can cause.
MOST_MARKS = 500
_LONGEST_RANGE = 30

_ID = re.compile(r"(?<![a-z0-9])doc[-‑–](\d{1,9})(?![a-z0-9])", re.IGNORECASE | re.ASCII)
_SPAN = re.compile(r"(\d+)(?: ?[-–] ?(\d+))?")
_MARKS = {
    "bracket": re.compile(r"\\?\[ ?\d{1,9}+(?: ?(?:[,;–-]|,? ?and) ?\d{1,9}+){0,40}+ ?\\?\]"),
    "inline": re.compile(r"\((?=[^()\n]{0,80}?doc[-‑–]\d)[^()\n]{1,600}+\)", re.IGNORECASE),
}
# A stop before a digit or a small letter belongs to an abbreviation.
_BOUNDARY = re.compile(r"(\n|[.!?][\"”’*_]{0,3}+ ++(?![a-z0-9]))")


class CitedSentence(NamedTuple):
    documents: frozenset[int]
    # The sentence without its citations, so that none is read as a value.
    terms: Terms


def cite(style: Style, document: int) -> str:
    return f"[{document}]" if style == "bracket" else f"(doc-{document:04d})"


def is_flooded(reply: str, style: Style) -> bool:
    return any(islice(_MARKS[style].finditer(reply), MOST_MARKS, None))


def cited_sentences(reply: str, style: Style) -> list[CitedSentence]:
    """Each sentence or line with a citation in `style`. Ask `is_flooded` first.

    Citations that follow a full stop may close one sentence or open the next, so they count
    for both. On a line of their own they count for the sentence above.
    """
    marks, opener = _MARKS[style], "[" if style == "bracket" else "("
    pieces = _BOUNDARY.split(reply)
    found = []
    previous = ""
    for index in range(0, len(pieces), 2):
        text = pieces[index]
        if opener in text and (documents := _documents(text, style)):
            found.append(CitedSentence(documents, _terms(text, style)))
            lead = _leading_marks(text, marks)
            if lead and (pieces[index - 1] != "\n" or not text[len(lead) :].strip(" .*_\r")):
                found.append(CitedSentence(_documents(lead, style), _terms(previous, style)))
        previous = text or previous
    return found


def named_documents(reply: str) -> set[int]:
    """Every document whose id appears at all, as a citation or not."""
    return {int(number) for number in set(_ID.findall(reply))}


def without_citations(text: str, style: Style) -> str:
    return _MARKS[style].sub("", text)


def _documents(text: str, style: Style) -> frozenset[int]:
    marks = " ".join(_MARKS[style].findall(text))
    if style == "inline":
        return frozenset(named_documents(marks))
    numbers: set[int] = set()
    for first, last in _SPAN.findall(marks):
        low, high = int(first), int(last or first)
        numbers.update((low, high), range(low, min(high, low + _LONGEST_RANGE)))
    return frozenset(numbers)


def _leading_marks(text: str, marks: re.Pattern[str]) -> str:
    end = 0
    while mark := marks.search(text, end):
        if text[end : mark.start()].strip(" ,*_"):
            break
        end = mark.end()
    return text[:end]


def _terms(text: str, style: Style) -> Terms:
    # A parenthesis can hold a fact beside the id, so only the id goes.
    return Terms((_MARKS[style] if style == "bracket" else _ID).sub(" ", text))
