"""A reply, and the units that constraints count in it. Each is worked out at most once."""

import re
import unicodedata
from functools import cached_property

import regex

from ds4_assets.grading import text as units
from ds4_assets.grading.sentences import sentences

_EDGE_UNDERSCORES = re.compile(r"(?<!\w)_++|(?<!_)_++(?!\w)")
_TAG = re.compile(r"</?\w++>")
_COMBINING_MARKS = regex.compile(r"\p{M}+")


def unstyled(text: str) -> str:
    """`text` without emphasis marks and with straight quotes, as phrases are compared."""
    if "_" in text:
        text = _EDGE_UNDERSCORES.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
        for fancy, plain in zip("‘’“”‑\u00a0", "''\"\"- ", strict=True):
            text = text.replace(fancy, plain)
    return text.replace("*", "")


def spelled_words(plain: str) -> list[str]:
    # A vowel sign or an accent would otherwise cut its word in two.
    return units.words(plain if plain.isascii() else _COMBINING_MARKS.sub("", plain))


def words_in(text: str) -> list[str]:
    """The words of a phrase or of a part of a reply, in lower case."""
    return spelled_words(unstyled(units.without_list_numbers(text)).lower())


def occurrences(text: str, phrase: str) -> int:
    return units.count_phrase(unstyled(text), unstyled(phrase).strip())


class Reply:
    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n")
        self.plain = unstyled(units.without_list_numbers(self.text))
        self.lowered = self.plain.lower()

    def count(self, phrase: str) -> int:
        return occurrences(self.lowered, phrase)

    @cached_property
    def words(self) -> list[str]:
        """In lower case."""
        return spelled_words(self.lowered)

    @cached_property
    def sentences(self) -> list[str]:

        # A line that holds only a tag is markup.
        return [item for item in sentences(self.text) if not _TAG.fullmatch(item)]

    @cached_property
    def sentence_words(self) -> list[list[str]]:
        return [words_in(sentence) for sentence in self.sentences]

    @cached_property
    def paragraphs(self) -> list[str]:
        return units.paragraphs(self.text)
