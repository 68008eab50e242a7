"""Rules on which words a reply holds, how often, and where."""

import re
from collections import Counter

from ds4_assets.families.verified_constraint_instruction.checks.keywords import PRONOUNS
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.reply import words_in
from ds4_assets.families.verified_constraint_instruction.wording import (
    CARRIERS,
    KEYWORDS,
    PHRASES,
    amount,
    led_by,
    nth,
    quoted,
)

_HARD_TO_AVOID = "and is to of it that in for with".split()


def _carry(draft: Draft, keywords: list[str]) -> list[str]:
    carriers = draft.some(CARRIERS, len(keywords))
    return [carrier.format(word) for carrier, word in zip(carriers, keywords, strict=True)]


def _avoid(draft: Draft, banned: list[str]) -> None:
    draft.keep(lambda sentence: set(banned).isdisjoint(re.findall(r"\w+", sentence.lower())))


def _placed_word(draft: Draft, words: list[str], first: int, last: int) -> tuple[int, str]:
    """A word of some weight between two positions, with its position."""
    placed = list(enumerate(words, 1))[first - 1 : last]
    return draft.one([(n, word) for n, word in placed if len(word) > 3 and word.isalpha()])


@rule("keywords:existence", Stage.ADD)
def include_keywords(draft: Draft) -> Demand:
    """Work in words that the topic does not suggest."""
    words = draft.some(KEYWORDS, draft.number((2, 2), (2, 3), (3, 4)))
    draft.add(*_carry(draft, words))
    return draft.ask(
        f"Include the words {quoted(words)}.",
        f"Work the words {quoted(words)} into the text.",
        keywords=words,
    )


@rule("keywords:existence", Stage.ADD, needs="case")
def include_phrase(draft: Draft) -> Demand:
    """Use a phrase of several words unchanged."""
    phrase = draft.one(PHRASES)
    draft.add(led_by(f"{phrase},", "That is how it goes."))
    return draft.ask(
        f'Use the exact phrase "{phrase}" somewhere.',
        f'The phrase "{phrase}" must appear, word for word.',
        keywords=[phrase],
    )


@rule("keywords:frequency", Stage.ADD)
def keyword_count(draft: Draft) -> Demand:
    """Use a word a given number of times."""
    word, count = draft.one(KEYWORDS), draft.number((2, 3), (2, 4), (4, 6))
    draft.add(*_carry(draft, [word] * count))
    relation, times = draft.at_least(count, "time")
    return draft.ask(
        f'Use the word "{word}" {times}.',
        f'The word "{word}" should appear {times}.',
        keyword=word,
        frequency=count,
        relation=relation,
    )


@rule("keywords:frequency", Stage.MEASURE)
def ration_common_word(draft: Draft) -> Demand:
    """Keep a very common word under a limit."""
    word = draft.one(draft.level.pick(["and", "is", "of"], ["and", "to", "the"], ["the", "a"]))
    limit = max(draft.reply.count(word) + 1, 3)
    return draft.ask(
        f'Use the word "{word}" fewer than {limit} times.',
        f'The word "{word}" may appear {amount("at most", limit - 1, "time")}.',
        keyword=word,
        frequency=limit,
        relation="less than",
    )


@rule("keywords:forbidden_words", Stage.SELECT)
def forbidden_words(draft: Draft) -> Demand:
    """Do without words that the topic, or English itself, calls for."""
    words = draft.some(draft.brief.terms, draft.level.pick(2, 1, 1))
    words += draft.some(_HARD_TO_AVOID, draft.level.pick(0, 1, 2))
    _avoid(draft, words)
    return draft.ask(
        f"Do not use the words {quoted(words, 'or')}.",
        f"The words {quoted(words)} are off limits.",
        forbidden_words=words,
    )


@rule("keywords:no_pronouns", Stage.SELECT)
def no_pronouns(draft: Draft) -> Demand:
    """Write without first-person or second-person pronouns."""
    person = draft.one(list(PRONOUNS))
    _avoid(draft, [word.lower() for word in PRONOUNS[person]])
    named = ", ".join(PRONOUNS[person])
    return draft.ask(
        f"Use no {person}-person pronouns ({named}).",
        f"Stay out of the {person} person: none of {named}.",
        person=person,
    )


@rule("keywords:one_of", Stage.ADD)
def one_word_of_several(draft: Draft) -> Demand:
    """Choose one of several words and leave out the others."""
    words = draft.some(KEYWORDS, draft.level.pick(3, 3, 4))
    draft.add(*_carry(draft, [draft.one(words)]))
    return draft.ask(
        f"Use one, and only one, of the words {quoted(words)}.",
        f"Pick one of {quoted(words, 'or')} to include, and leave the others out.",
        keywords=words,
    )


@rule("keywords:in_order", Stage.ADD)
def keywords_in_order(draft: Draft) -> Demand:
    """Bring words in for the first time in a given order."""
    words = draft.some(KEYWORDS, draft.level.pick(2, 3, 4))
    draft.add(*_carry(draft, words))
    return draft.ask(
        f"Use the words {quoted(words)}, so that they first appear in that order.",
        f"Introduce these words in this order, none before its turn: {quoted(words, 'and then')}.",
        keywords=words,
    )


@rule("keywords:more_often", Stage.ADD)
def one_word_more_often(draft: Draft) -> Demand:
    """Use two words, one more often than the other."""
    word, other = draft.some(KEYWORDS, 2)
    draft.add(*_carry(draft, [word, other, word]))
    return draft.ask(
        f'Use both "{word}" and "{other}", with "{word}" appearing more often.',
        f'Include "{other}" at least once, but use "{word}" more times than that.',
        keyword=word,
        other=other,
    )


@rule("keywords:max_repeats", Stage.MEASURE, needs="counting", any_language=True)
def no_word_overused(draft: Draft) -> Demand:
    """Keep every word, however small, under a limit."""
    limit = max(*Counter(draft.reply.words).values(), 3) + draft.level.pick(2, 1, 0)
    return draft.ask(
        f"Use no word more than {limit} times, not even a small one.",
        f"No single word, however common, may appear more than {limit} times.",
        frequency=limit,
    )


@rule("keywords:word_position", Stage.MEASURE, takes="position", needs="prose")
def word_at_position(draft: Draft) -> Demand:
    """Put a word at an exact position in the reply."""
    span = draft.level.pick((3, 8), (9, 20), (21, 45))
    position, word = _placed_word(draft, draft.reply.words, *span)
    return draft.ask(
        f'The {nth(position)} word of your reply must be "{word}".',
        f'Make "{word}" word number {position}, counting from the start.',
        keyword=word,
        position=position,
    )


@rule("keywords:position_in_sentence", Stage.MEASURE, takes="position", needs="prose")
def word_at_position_in_sentence(draft: Draft) -> Demand:
    """Put a word at an exact position in a given sentence."""
    number, sentence = draft.some_sentence()
    position, word = _placed_word(draft, words_in(sentence), 2, 12)
    return draft.ask(
        f'The {nth(position)} word of the {nth(number)} sentence must be "{word}".',
        f'In sentence {number}, make "{word}" the {nth(position)} word.',
        keyword=word,
        nth_sentence=number,
        position=position,
    )


@rule("keywords:only_in_sentence", Stage.MEASURE, needs="prose")
def word_in_one_sentence(draft: Draft) -> Demand:
    """Use a word in a given sentence and nowhere else."""
    word = draft.one([term for term in draft.brief.terms if draft.reply.count(term) == 1])
    number = draft.one([n for n, held in enumerate(draft.reply.sentence_words, 1) if word in held])
    return draft.ask(
        f'Use the word "{word}" in the {nth(number)} sentence and in no other.',
        f'The word "{word}" must appear in sentence {number}, and only there.',
        keyword=word,
        nth_sentence=number,
    )


@rule("keywords:in_every_paragraph", Stage.LAYOUT, takes="layout", needs="blocks")
def word_in_every_paragraph(draft: Draft) -> Demand:
    """Return to a word in every paragraph."""
    word, count = draft.one(KEYWORDS), draft.number((2, 2), (3, 3), (4, 5))
    *blocks, last = draft.blocks(count)
    *carriers, final = _carry(draft, [word] * count)
    paragraphs = [f"{block} {carrier}" for block, carrier in zip(blocks, carriers, strict=True)]
    draft.text = "\n\n".join([*paragraphs, f"{final} {last}"])
    return draft.ask(
        f'Write exactly {count} paragraphs, and use the word "{word}" in each.',
        f'There must be exactly {count} paragraphs, every one containing the word "{word}".',
        keyword=word,
        num_paragraphs=count,
    )


@rule("keywords:phrase_in_paragraph", Stage.LAYOUT, takes="layout", needs="blocks case")
def phrase_in_paragraph(draft: Draft) -> Demand:
    """Anchor a phrase in a given paragraph."""
    phrase, count = draft.one(PHRASES), draft.number((2, 2), (3, 4), (4, 5))
    number, blocks = draft.rng.randint(2, count), draft.blocks(count)
    blocks[number - 1] = led_by(f"{phrase},", blocks[number - 1])
    draft.text = "\n\n".join(blocks)
    return draft.ask(
        f'Write exactly {count} paragraphs, with the phrase "{phrase}" in the {nth(number)}.',
        f'Use exactly {count} paragraphs. Paragraph {number} must contain the phrase "{phrase}".',
        phrase=phrase,
        nth_paragraph=number,
        num_paragraphs=count,
    )
