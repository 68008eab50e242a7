"""Counting text the way a reader does."""

import re

_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def words(text: str) -> list[str]:
    """Words, with contractions and hyphenated compounds kept whole."""
    return _WORD.findall(text)


def count_phrase(text: str, phrase: str) -> int:
    """How often `phrase` stands as whole words, in any case."""
    return len(re.findall(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE))
