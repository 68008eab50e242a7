"""Cutting text into overlapping runs of words, to compare it with other text."""

import re

# These scripts put no spaces between words, so each character counts as one.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


def tokens(text: str) -> list[str]:
    """Digits and punctuation stay: without them, `12 + 7` and `31 + 5` would be one text."""
    folded = text.casefold()
    return folded.split() if folded.isascii() else _TOKEN.findall(folded)


def shingles(words: list[str], length: int) -> set[str]:
    """A text shorter than `length` is one shingle, so that short texts still differ."""
    runs = zip(*(words[start:] for start in range(length)), strict=False)
    return set(map(" ".join, runs)) or {" ".join(words)}
