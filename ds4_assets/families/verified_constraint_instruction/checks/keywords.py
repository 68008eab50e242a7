"""Which words a reply holds, how often, and where."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Count,
    Finding,
    Phrase,
    Phrases,
    Positive,
    Relation,
    Word,
    check,
    counted,
    every,
    nth,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import (
    Reply,
    occurrences,
    unstyled,
    words_in,
)
from ds4_assets.grading.text import find_phrase

PRONOUNS = {
    "first": ["I", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"],
    "second": ["you", "your", "yours", "yourself", "yourselves"],
}


@check("keywords:existence")
def existence(reply: Reply, keywords: Phrases) -> Finding:
    return every(keywords, reply.count)


@check("keywords:forbidden_words")
def forbidden(reply: Reply, forbidden_words: Phrases) -> Finding:
    return every(forbidden_words, lambda word: not reply.count(word))


@check("keywords:frequency")
def keyword_frequency(
    reply: Reply, keyword: Phrase, frequency: Count, relation: Relation
) -> Finding:
    return counted(reply.count(keyword), relation, frequency)


@check("keywords:no_pronouns")
def no_pronouns(reply: Reply, person: Literal["first", "second"]) -> Finding:
    return forbidden(reply, PRONOUNS[person])


@check("keywords:one_of")
def one_of(reply: Reply, keywords: Phrases) -> Finding:
    used = [word for word in keywords if reply.count(word)]
    return Finding(len(used) == 1, used)


@check("keywords:in_order")
def in_order(reply: Reply, keywords: Phrases) -> Finding:
    places = [find_phrase(reply.lowered, unstyled(word)) for word in keywords]
    return Finding(all(a < b for a, b in pairwise([-1, *places])))


@check("keywords:more_often")
def more_often(reply: Reply, keyword: Phrase, other: Phrase) -> Finding:
    counts = reply.count(keyword), reply.count(other)
    return Finding(counts[0] > counts[1] > 0, counts)


@check("keywords:max_repeats")
def max_repeats(reply: Reply, frequency: Positive) -> Finding:
    return every(Counter(reply.words).most_common(1), lambda top: top[1] <= frequency)


@check("keywords:word_position")
def word_position(reply: Reply, keyword: Word, position: Positive) -> Finding:
    return nth(reply.words, position, lambda word: [word] == words_in(keyword))


@check("keywords:position_in_sentence")
def position_in_sentence(
    reply: Reply, keyword: Word, nth_sentence: Positive, position: Positive
) -> Finding:
    wanted = words_in(keyword)
    return nth(
        reply.sentences, nth_sentence, lambda s: words_in(s)[position - 1 : position] == wanted
    )


@check("keywords:only_in_sentence")
def only_in_sentence(reply: Reply, keyword: Phrase, nth_sentence: Positive) -> Finding:
    total = reply.count(keyword)
    return nth(reply.sentences, nth_sentence, lambda s: occurrences(s, keyword) == total > 0)


@check("keywords:in_every_paragraph")
def in_every_paragraph(reply: Reply, keyword: Phrase, num_paragraphs: Positive) -> Finding:
    return same(len(reply.paragraphs), num_paragraphs) and every(
        reply.paragraphs, lambda paragraph: occurrences(paragraph, keyword)
    )


@check("keywords:phrase_in_paragraph")
def phrase_in_paragraph(
    reply: Reply, phrase: Phrase, nth_paragraph: Positive, num_paragraphs: Positive
) -> Finding:
    return same(len(reply.paragraphs), num_paragraphs) and nth(
        reply.paragraphs, nth_paragraph, lambda paragraph: occurrences(paragraph, phrase)
    )
