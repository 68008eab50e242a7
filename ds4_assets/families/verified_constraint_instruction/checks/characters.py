"""Letters, their case, and punctuation."""

import re
import unicodedata
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Count,
    Finding,
    Letter,
    Positive,
    Relation,
    Word,
    check,
    counted,
    every,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply, spelled_words, unstyled
from ds4_assets.grading.language import is_in_language

Mark = Literal[
    "comma",
    "period",
    "exclamation mark",
    "question mark",
    "semicolon",
    "colon",
    "apostrophe",
    "dash",
]
# A ban covers each mark's forms in other scripts and typography.
MARKS: dict[Mark, str] = {
    "comma": ",，、،﹐､",
    "period": ".。．｡…",
    "exclamation mark": "!！¡‼❗",
    "question mark": "?？¿؟❓",
    "semicolon": ";；؛",
    "colon": ":：",
    "apostrophe": "'’ʼ＇",
    "dash": "-‐‑‒–—―－",
}


def letters_in(word: str) -> int:
    return len(word) if word.isalpha() else sum(map(str.isalpha, word))


def _bare(reply: Reply) -> str:
    """In lower case, with accents set apart from their letters so that "é" is an "e"."""
    return unicodedata.normalize("NFD", reply.lowered)


@check("keywords:letter_frequency")
def letter_frequency(
    reply: Reply,
    letter: Annotated[str, Meta(pattern=r"^\S\Z")],
    let_frequency: Count,
    let_relation: Relation,
) -> Finding:
    return counted(reply.text.lower().count(letter.lower()), let_relation, let_frequency)


@check("letters:forbidden")
def forbidden_letter(reply: Reply, letter: Letter) -> Finding:
    return same(_bare(reply).count(unicodedata.normalize("NFD", letter.lower())), 0)


@check("letters:forbidden_initial")
def forbidden_initial(reply: Reply, letter: Letter) -> Finding:
    return every(reply.words, lambda word: word[0] != letter.lower())


@check("letters:longest_word")
def longest_word(reply: Reply, num_letters: Positive) -> Finding:
    return every(reply.words, lambda word: letters_in(word) <= num_letters)


@check("letters:long_words")
def long_words(reply: Reply, num_letters: Positive, num_words: Positive) -> Finding:
    count = sum(letters_in(word) >= num_letters for word in dict.fromkeys(reply.words))
    return counted(count, "at least", num_words)


@check("letters:alliteration")
def alliteration(reply: Reply, letter: Letter, num_words: Positive) -> Finding:
    runs = groupby(reply.words, lambda word: word[0])
    longest = max((len(set(run)) for first, run in runs if first == letter.lower()), default=0)
    return counted(longest, "at least", num_words)


@check("letters:acrostic")
def acrostic(reply: Reply, word: Word) -> Finding:
    return same(len(reply.sentences), len(word)) and same(
        "".join(words[0][0] for words in reply.sentence_words if words), word.lower()
    )


@check("change_case:english_lowercase")
def lowercase(reply: Reply) -> Finding:
    return Finding(reply.text.islower() and is_in_language(reply.lowered, "en"))


@check("change_case:english_capital")
def uppercase(reply: Reply) -> Finding:
    return Finding(reply.text.isupper() and is_in_language(reply.lowered, "en"))


@check("change_case:capital_word_frequency")
def capital_words(reply: Reply, capital_frequency: Count, capital_relation: Relation) -> Finding:
    count = sum(map(str.isupper, spelled_words(reply.plain)))
    return counted(count, capital_relation, capital_frequency)


@check("change_case:capitalize_words")
def capitalize_words(reply: Reply) -> Finding:
    return every(spelled_words(reply.plain), lambda word: not word[0].islower())


@check("change_case:keyword_in_capitals")
def keyword_in_capitals(reply: Reply, keyword: Word) -> Finding:
    capitals = re.findall(rf"(?<!\w){re.escape(unstyled(keyword).upper())}(?!\w)", reply.plain)
    return Finding(len(capitals) == reply.count(keyword) > 0, len(capitals))


@check("punctuation:mark_frequency")
def mark_frequency(reply: Reply, mark: Mark, frequency: Count, relation: Relation) -> Finding:
    return counted(sum(map(reply.text.count, MARKS[mark])), relation, frequency)


@check("punctuation:no_comma")
def no_comma(reply: Reply) -> Finding:
    return mark_frequency(reply, "comma", 0, "exactly")


@check("punctuation:forbidden_marks")
def forbidden_marks(reply: Reply, marks: Annotated[list[Mark], Meta(min_length=1)]) -> Finding:
    return every(marks, lambda mark: mark_frequency(reply, mark, 0, "exactly"))
