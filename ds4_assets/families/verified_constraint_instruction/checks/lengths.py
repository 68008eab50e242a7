"""How long a reply and its parts are."""

import re
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Count,
    Finding,
    Positive,
    Relation,
    check,
    counted,
    every,
    nth,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply, words_in
from ds4_assets.grading.sentences import sentences
from ds4_assets.grading.text import bullets, has_words, lines

# Three stars that stand alone are a divider. Around a word, they are emphasis.
_DIVIDER = re.compile(r"(?<!\S)(?:\*\*\*|\* \* \*)(?![^\s\"”])")


@check("length_constraints:number_words")
def number_words(reply: Reply, num_words: Count, relation: Relation) -> Finding:
    return counted(len(reply.words), relation, num_words)


@check("length_constraints:word_range")
def word_range(reply: Reply, min_words: Count, max_words: Positive) -> Finding:
    return Finding(min_words <= len(reply.words) <= max_words, len(reply.words))


@check("length_constraints:number_characters")
def number_characters(reply: Reply, num_characters: Count, relation: Relation) -> Finding:
    return counted(len(reply.text), relation, num_characters)


@check("length_constraints:number_sentences")
def number_sentences(reply: Reply, num_sentences: Count, relation: Relation) -> Finding:
    return counted(len(reply.sentences), relation, num_sentences)


@check("length_constraints:words_per_sentence")
def words_per_sentence(reply: Reply, num_words: Positive, relation: Relation) -> Finding:
    # Each different sentence once, so that a reply stuck in a loop is quick to judge.
    distinct = list(dict.fromkeys(reply.sentences))
    return every(distinct, lambda s: counted(len(words_in(s)), relation, num_words))


@check("length_constraints:nth_sentence_words")
def nth_sentence_words(reply: Reply, nth_sentence: Positive, num_words: Positive) -> Finding:
    return nth(reply.sentences, nth_sentence, lambda s: len(words_in(s)) == num_words)


@check("length_constraints:growing_sentences")
def growing_sentences(reply: Reply, min_sentences: Positive) -> Finding:
    sizes = (len(words_in(sentence)) for sentence in reply.sentences)
    return counted(len(reply.sentences), "at least", min_sentences) and Finding(
        all(a < b for a, b in pairwise(sizes))
    )


@check("length_constraints:number_paragraphs")
def divided_paragraphs(reply: Reply, num_paragraphs: Positive) -> Finding:
    filled = [has_words(part) for part in _DIVIDER.split(reply.text)]
    return Finding(all(filled[1:-1]) and sum(filled) == num_paragraphs, sum(filled))


@check("length_constraints:blank_line_paragraphs")
def blank_line_paragraphs(reply: Reply, num_paragraphs: Count, relation: Relation) -> Finding:
    return counted(len(reply.paragraphs), relation, num_paragraphs)


@check("length_constraints:sentences_per_paragraph")
def sentences_per_paragraph(
    reply: Reply, counts: Annotated[list[Positive], Meta(min_length=1)]
) -> Finding:
    return same(len(reply.paragraphs), len(counts)) and same(
        [len(sentences(paragraph)) for paragraph in reply.paragraphs], counts
    )


@check("length_constraints:number_lines")
def number_lines(reply: Reply, num_lines: Positive) -> Finding:
    return same(len(lines(reply.text)), num_lines)


@check("length_constraints:line_width")
def line_width(reply: Reply, num_characters: Positive) -> Finding:
    return every(reply.text.split("\n"), lambda line: len(line.rstrip()) <= num_characters)


@check("length_constraints:words_per_bullet")
def words_per_bullet(
    reply: Reply, num_bullets: Positive, min_words: Count, max_words: Positive
) -> Finding:
    items = bullets(reply.text)
    return same(len(items), num_bullets) and every(
        items, lambda item: min_words <= len(words_in(item)) <= max_words
    )
