"""Finding the answer that a reply commits to."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

# These bounds keep the work small however long the reply is.
MOST_ANSWERS = 16
LONGEST_BOX = 2000
CONTEXT = 80

_BOX = re.compile(r"\\boxed\s{0,3}\{")
_BRACE = re.compile(r"[{}]")
_LABEL = re.compile(
    r"(?:[-•] )?[\s*_#>`]{0,12}(?:final )?answer[*_ ]{0,4}[:：](.*)", re.IGNORECASE | re.DOTALL
)
_STATEMENT = re.compile(
    r"(?:^|[.,;:!] )[\s*_]{0,4}(?:(?:so|thus|hence|therefore|and) )?(?:the |my )?"
    r"(?:final |correct )?answer(?: is\b[*_]{0,3}:?|[*_]{0,3}:)(.*)",
    re.IGNORECASE,
)
# Lines that only open or close a code block or displayed mathematics.
_FRAMES = frozenset(["", "```", "```text", "$$", "\\[", "\\]"])

_LAYOUT = r"(?:[\s$*]|\\[()\[\], ]|\\q?quad|\\text\{|\})"
_DOUBT = r"(?:or|maybe|perhaps|possibly|alternatively)"
_FILLER = re.compile(
    rf"(?:{_LAYOUT}|[,;.:?•-]|\d[.)]|\b(?:{_DOUBT}|and|it|is|could|be|the|answer)\b)*+",
    re.IGNORECASE,
)
_DENIED = re.compile(rf"(?:\bnot|n't|\bcannot|\\neq?|≠)(?: be| equal(?: to)?)?{_LAYOUT}*$")
_REFUTED = re.compile(rf"{_LAYOUT}*+(?:is|was|would be) (?:wrong|incorrect|not (?:right|correct))")
_NUMERAL = r"-?\d(?:[\d/]|[.,]\d)*+"
# "41 or" and "maybe 40, 41,". A number after a brace is part of a fraction or of another box.
_RIVAL_BEFORE = re.compile(
    rf"(?<![\w{{.,/-])({_NUMERAL}){_LAYOUT}*,? or{_LAYOUT}*$"
    rf"|(?:{_DOUBT}|either|one of|answer:|answer is) ({_NUMERAL})(?:, {_NUMERAL})*,{_LAYOUT}*$",
    re.IGNORECASE,
)
_RIVAL_AFTER = re.compile(
    rf"(?:{_LAYOUT}|[,.(])*+(?:{_DOUBT},?{_LAYOUT}++)+(?:it is )?({_NUMERAL}(?:\\?%)?)",
    re.IGNORECASE,
)


class Stated(NamedTuple):
    text: str
    # What follows a box, where a unit or a word such as "million" may stand.
    after: str = ""


def answer_line(reply: str) -> str | None:
    """The text after `Answer:` on the reply's last line, without emphasis or a full stop.

    A label that stands alone on the line before the last counts too.
    """
    return next(_closing(reply, _LABEL.match), None)


def closing_statements(reply: str) -> list[str]:
    """The X of each "The answer is X" that the reply ends on."""
    return list(_closing(reply, _STATEMENT.search))


def final_answers(reply: str) -> list[str]:
    """Every answer that the reply closes on. A caller must find them all right.

    These are the closing `Answer:` lines, the last box, and the boxes that share its line or
    are listed just before it. A box keeps a "not" or an "or 43" that stands next to it. An
    unfinished last box gives no answer: falling back would reward a reply that was cut off.
    """
    return [answer.text for answer in stated_answers(reply)]


def stated_answers(reply: str) -> list[Stated]:
    """`final_answers`, each with the text that follows it."""
    boxes = _closing_boxes(reply)
    if boxes is None:
        return []
    lines = [text for text in _closing(reply, _LABEL.match) if text and "\\boxed" not in text]
    return [*map(Stated, reversed(lines)), *reversed(boxes)]


def _closing(reply: str, find: Callable[[str], re.Match[str] | None]) -> Iterator[str]:
    """What `find` captures on each line, from the last back to the first that it fails on."""
    tail = reply.rstrip().rsplit("\n", 4 * MOST_ANSWERS)[-4 * MOST_ANSWERS :]
    lines = (line for line in map(str.strip, reversed(tail)) if line not in _FRAMES)
    for line in islice(lines, MOST_ANSWERS):
        if found := find(line):
            yield _bare(found[1])
        elif (found := find(next(lines, ""))) and not _bare(found[1]):
            yield _bare(line)
        else:
            return


def _bare(text: str) -> str:
    text = text.strip("*_` \t")
    return (text[:-1] if text.endswith((".", "。")) else text).strip("*_` \t")


def _closing_boxes(reply: str) -> list[Stated] | None:
    """From the last box backwards. None if one is unfinished or there are too many."""
    boxes: list[Stated] = []
    following = len(reply)
    while (start := reply.rfind("\\boxed", 0, following)) >= 0:
        opening = _BOX.match(reply, start)
        end = _closing_brace(reply, opening.end()) if opening else None
        if boxes and not _listed_together(reply[end or start : following]):
            break
        if not opening or end is None or len(boxes) == MOST_ANSWERS:
            return None
        before, after = reply[max(0, start - CONTEXT) : start], reply[end + 1 : end + 1 + CONTEXT]
        boxes.append(Stated(_qualified(reply[opening.end() : end], before, after), after))
        following = start
    return boxes


def _listed_together(between: str) -> bool:
    return "\n" not in between or (len(between) <= CONTEXT and bool(_FILLER.fullmatch(between)))


def _qualified(text: str, before: str, after: str) -> str:
    if rival := _RIVAL_AFTER.match(after):
        text = f"{text} or {rival[1]}"
    if rival := _RIVAL_BEFORE.search(before[-CONTEXT // 2 :]):
        text = f"{text} or {rival[1] or rival[2]}"
    denied = _DENIED.search(before[-CONTEXT // 4 :].lower()) or _REFUTED.match(after)
    return f"not {text}" if denied else text


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + LONGEST_BOX):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return None
