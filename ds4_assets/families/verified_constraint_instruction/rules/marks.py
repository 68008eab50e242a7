"""Rules on capitals and punctuation."""

import re

from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verified_constraint_instruction.checks.characters import MARKS
from ds4_assets.families.verified_constraint_instruction.draft import (
    Demand,
    Draft,
    Stage,
    UnfitError,
    rule,
)
from ds4_assets.families.verified_constraint_instruction.wording import led_by


@rule("change_case:english_lowercase", Stage.POLISH, takes="case")
def all_lowercase(draft: Draft) -> Demand:
    """Write without a capital letter."""
    draft.text = draft.text.lower()
    return draft.ask(
        "Write in English, in lowercase letters only.",
        "Answer in English, with no capital letters at all.",
    )


@rule("change_case:english_capital", Stage.POLISH, takes="case")
def all_capitals(draft: Draft) -> Demand:
    """Write in capitals only."""
    draft.text = draft.text.upper()
    return draft.ask(
        "Write in English, in capital letters only.",
        "Your entire reply must be in English and in ALL CAPS.",
    )


@rule("change_case:capitalize_words", Stage.POLISH, takes="case")
def capitalize_every_word(draft: Draft) -> Demand:
    """Start every word with a capital."""
    draft.text = re.sub(r"(?<![\w'])[a-z]", lambda first: first[0].upper(), draft.text)
    return draft.ask(
        "Start every word with a capital letter, even the small ones.",
        'Capitalize the first letter of every single word, including words like "of".',
    )


@rule("change_case:capital_word_frequency", Stage.POLISH, takes="case")
def words_in_capitals(draft: Draft) -> Demand:
    """Stress a given number of words with capitals."""
    for term in draft.brief.terms[: draft.level.pick(2, 3, 5)]:
        draft.text = draft.text.replace(f" {term} ", f" {term.upper()} ")
    count = sum(map(str.isupper, re.findall(r"[\w'-]+", draft.text)))
    if count < 2:
        raise UnfitError
    relation, words = draft.at_least(count, "word")
    return draft.ask(
        f'Write {words} entirely in capitals ("I" and "A" count as such words).',
        f'There should be {words} in ALL CAPS, counting any acronym and any lone "I" or "A".',
        capital_frequency=count,
        capital_relation=relation,
    )


@rule("change_case:keyword_in_capitals", Stage.POLISH, takes="case")
def keyword_in_capitals(draft: Draft) -> Demand:
    """Write one word in capitals wherever it stands."""
    word = draft.one([term for term in draft.brief.terms if f" {term}" in draft.text])
    draft.text = draft.text.replace(f" {word}", f" {word.upper()}")
    return draft.ask(
        f'Use the word "{word}", and write it as {word.upper()} every time.',
        f'The word "{word}" must appear, and always in capital letters.',
        keyword=word,
    )


@rule("punctuation:no_comma", Stage.POLISH, takes="commas", any_language=True)
def no_commas(draft: Draft) -> Demand:
    """Write without a comma."""
    draft.text = draft.text.replace(",", "")
    return draft.ask("Do not use any commas.", "Commas are not allowed.", "Avoid commas entirely.")


@rule("punctuation:forbidden_marks", Stage.POLISH, takes="stops", spoils="prose")
def no_periods(draft: Draft) -> Demand:
    """Write without a period."""
    joined = re.sub(r"\. (\w)", lambda after: f"; {after[1].lower()}", draft.text)
    draft.text = joined.replace(".", "")
    return draft.ask(
        "Do not use a single period (full stop) or ellipsis.",
        'The "." character must not appear anywhere, and neither may "…".',
        marks=["period"],
    )


@rule("punctuation:forbidden_marks", Stage.MEASURE, any_language=True)
def forbidden_marks(draft: Draft) -> Demand:
    """Do without several punctuation marks."""
    absent = [mark for mark, forms in MARKS.items() if forms[0] not in draft.text]
    optional = [mark for mark in absent if mark not in ("comma", "period")]
    marks = sorted(draft.some(optional, draft.level.pick(2, 3, 4)))
    names = [f"{mark}s".replace("dashs", "dashes of any kind (hyphens included)") for mark in marks]
    return draft.ask(
        f"Use no {listed(names, 'or')}.",
        f"This punctuation is banned: {listed(names)}.",
        marks=marks,
    )


@rule("punctuation:mark_frequency", Stage.EDIT, needs="stops", any_language=True)
def mark_count(draft: Draft) -> Demand:
    """Use a punctuation mark a given number of times."""
    count, sentences = draft.number((2, 2), (2, 3), (3, 4)), draft.sentences
    mark = draft.one(["exclamation mark", "semicolon"])
    if len(sentences) < 2 * count:
        sentences = draft.resize(2 * count)
    for at in range(count):
        if mark == "semicolon":
            sentences[at : at + 2] = [led_by(f"{sentences[at][:-1]};", sentences[at + 1])]
        else:
            sentences[2 * at] = f"{sentences[2 * at][:-1]}!"
    relation, marks = draft.at_least(count, mark)
    return draft.ask(
        f"Use {marks}.",
        f"The text should contain {marks} in total.",
        mark=mark,
        frequency=count,
        relation=relation,
    )
