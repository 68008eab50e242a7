"""How a reply, its paragraphs and its sentences begin and end."""

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Finding,
    Phrase,
    Positive,
    Word,
    check,
    counted,
    every,
    nth,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply, unstyled, words_in
from ds4_assets.grading.text import find_phrase, has_words

_WRAPPING = " \t\n\"'`"


def _normal(text: str) -> str:
    return " ".join(unstyled(text).lower().split()).strip(_WRAPPING)


def _starts(text: str, phrase: str) -> bool:
    return find_phrase(_normal(text).lstrip("#> "), _normal(phrase).lstrip("#> ")) == 0


def _ends(text: str, phrase: str) -> bool:
    text, phrase = _normal(text), _normal(phrase)
    # A phrase that has no stop of its own may be given one.
    if phrase[-1:].isalnum():
        text = text.removesuffix(".").rstrip(_WRAPPING)
    cuts_a_word = phrase[:1].isalnum() and text[-len(phrase) - 1 : -len(phrase)].isalnum()
    return text.endswith(phrase) and not (cuts_a_word and phrase.isascii())


def _opens(words: list[str], opening: str) -> bool:
    wanted = words_in(opening)
    return words[: len(wanted)] == wanted


@check("startend:first_word")
def starts_with_word(reply: Reply, first_word: Word) -> Finding:
    return Finding(_opens(reply.words, first_word), reply.words[:1])


@check("startend:last_word")
def ends_with_word(reply: Reply, last_word: Word) -> Finding:
    wanted = words_in(last_word)
    return same(reply.words[-len(wanted) :], wanted)


@check("startend:same_word")
def same_word(reply: Reply) -> Finding:
    return Finding(len(reply.words) > 1 and reply.words[0] == reply.words[-1], reply.words[-1:])


@check("startend:start_checker")
def start_checker(reply: Reply, start_phrase: Word) -> Finding:
    return Finding(_starts(reply.text, start_phrase))


@check("startend:end_checker")
def end_checker(reply: Reply, end_phrase: Phrase) -> Finding:
    return Finding(_ends(reply.text, end_phrase))


@check("startend:end_question")
def end_question(reply: Reply) -> Finding:
    return Finding(reply.plain.rstrip(_WRAPPING + ")").endswith(("?", "？", "؟")))


@check("startend:quotation")
def quotation(reply: Reply) -> Finding:
    return Finding(reply.text[0] in '"“„' and reply.text[-1] in '"”“' and has_words(reply.text))


@check("startend:sentence_first_word")
def sentence_first_word(reply: Reply, first_word: Word, min_sentences: Positive) -> Finding:
    return counted(len(reply.sentences), "at least", min_sentences) and every(
        list(dict.fromkeys(reply.sentences)), lambda s: _opens(words_in(s), first_word)
    )


@check("startend:distinct_openers")
def distinct_openers(reply: Reply, min_sentences: Positive) -> Finding:
    seen: set[str] = set()
    for sentence in reply.sentences:
        if (opener := "".join(words_in(sentence)[:1])) in seen:
            return Finding(False, opener)
        seen.add(opener)
    return counted(len(seen), "at least", min_sentences)


@check("startend:refrain")
def refrain(reply: Reply, end_phrase: Phrase, num_paragraphs: Positive) -> Finding:
    return same(len(reply.paragraphs), num_paragraphs) and every(
        reply.paragraphs, lambda paragraph: _ends(paragraph, end_phrase)
    )


@check("length_constraints:nth_paragraph_first_word")
def nth_paragraph_first_word(
    reply: Reply, num_paragraphs: Positive, nth_paragraph: Positive, first_word: Word
) -> Finding:
    return same(len(reply.paragraphs), num_paragraphs) and nth(
        reply.paragraphs, nth_paragraph, lambda paragraph: _opens(words_in(paragraph), first_word)
    )


@check("combination:repeat_prompt")
def repeat_prompt(reply: Reply, prompt_to_repeat: Word) -> Finding:
    said, request = _normal(reply.text), _normal(prompt_to_repeat)
    return Finding(said.startswith(request) and has_words(said[len(request) :]))
