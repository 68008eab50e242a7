"""Counting text the way a reader does. Every function is linear in the text."""

import re
from functools import lru_cache

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_BULLET = re.compile(r"^[ \t]*+(?:[-*+–][ \t]|[•◦▪‣●])(.*)", re.MULTILINE)
_NUMBERED = re.compile(r"^[ \t]*+[*_]{0,2}([0-9]{1,3})[.)][*_]{0,2}[ \t](.*)", re.MULTILINE)
_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t](.*)", re.MULTILINE)


def words(text: str) -> list[str]:
    """Words, with contractions and hyphenated compounds kept whole."""
    return _WORD.findall(text)


def count_phrase(text: str, phrase: str) -> int:
    """How often `phrase` stands as whole words, in any case."""
    text, phrase = text.lower(), phrase.lower()
    return len(_whole(phrase).findall(text)) if phrase in text else 0


def find_phrase(text: str, phrase: str) -> int:
    """Where `phrase` first stands as whole words in the lower-cased text, or -1."""
    found = _whole(phrase.lower()).search(text.lower())
    return found.start() if found else -1


def has_words(text: str) -> bool:
    return _LETTER_OR_DIGIT.search(text) is not None


def lines(text: str) -> list[str]:
    """Lines, stripped. A blank line or a horizontal rule is not one."""
    return _with_words(text.split("\n"))


def paragraphs(text: str) -> list[str]:
    """The blocks between blank lines, stripped. A horizontal rule is not one."""
    return _with_words(_BLANK_LINE.split(text))


def bullets(text: str) -> list[str]:
    """The text of each bullet point, at any depth. Rules and `*emphasis*` are not bullets."""
    return _with_words(_BULLET.findall(text))


def numbered_items(text: str) -> list[tuple[int, str]]:
    """The number and text of each line that starts like `1.` or `1)`."""
    return [(int(n), item.strip()) for n, item in _NUMBERED.findall(text) if has_words(item)]


def without_list_numbers(text: str) -> str:
    return _NUMBERED.sub(lambda item: item[2], text)


def headings(text: str) -> list[tuple[int, str]]:
    """The level and title of each Markdown heading."""
    found = _HEADING.findall(text)
    return [(len(marks), title.strip("# \t\r")) for marks, title in found if has_words(title)]


def _with_words(pieces: list[str]) -> list[str]:
    return [piece.strip() for piece in filter(_LETTER_OR_DIGIT.search, pieces)]


@lru_cache(maxsize=4096)
def _whole(phrase: str) -> re.Pattern[str]:
    # The look-behind comes second, because a pattern that starts with a literal is found faster.
    return re.compile(rf"{re.escape(phrase)}(?<!\w.{{{len(phrase)}}})(?!\w)", re.DOTALL)
