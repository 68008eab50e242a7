"""Rules on the letters that words are made of."""

import re

from ds4_assets.families.verified_constraint_instruction.checks.characters import letters_in
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.reply import words_in
from ds4_assets.families.verified_constraint_instruction.wording import led_by

_WITHOUT_E = [
    "A lot hangs on that {}.",
    "Think also about this {}.",
    "Nobody should skip past that {}.",
    "It all counts in its own way.",
    "Small things add up, bit by bit.",
    "Nothing about it is dull.",
    "Go slowly and look at all of it.",
    "You will soon know why it is worth a thought.",
]
_ALLITERATIONS = [
    "Such small steady steps seldom seem special.",
    "Many modest moments make memories matter more.",
    "Patient people prefer plain practical proof.",
    "Few folk forget fine first findings.",
    "Tiny things together tell tall tales.",
    "Wise watchers will wonder what works.",
    "Calm careful curiosity can conquer confusion.",
    "Little lessons last long, lighting later lives.",
]
_LEADS = {
    lead[0].lower(): lead
    for lead in """Admittedly Besides Clearly Doubtless Evidently Frankly Granted Happily Indeed
    Likewise Moreover Naturally Often Plainly Really Surely Truly Usually Well Yes""".split()
}
_ACROSTICS = (
    "ACTS CALM IDEA HOPE MIND PATH STAR WISE GLOW TIDE",
    "LEARN FOCUS DREAM SHINE CRAFT BRAIN LIGHT STORY POWER CLEAR",
    "WONDER BRIGHT PLANETS CURATED HARMONY THINGS STUDIO COMPUTE FORMULA",
)


@rule("keywords:letter_frequency", Stage.MEASURE, takes="letters", needs="counting")
def letter_count(draft: Draft) -> Demand:
    """Keep the count of one letter above, below or at a number."""
    text = draft.text.lower()
    options = draft.level.pick("cfgmpuw", "bcdglmpy", "bkvxzjq")
    letter = draft.one([letter for letter in options if text.count(letter) > 1])
    relation, count, times = draft.bound(text.count(letter), "time")
    return draft.ask(
        f'The letter "{letter}" should appear {times} in all, capitals included.',
        f'Counting both cases, use the letter "{letter}" {times} in the whole reply.',
        letter=letter,
        let_frequency=count,
        let_relation=relation,
    )


@rule("letters:forbidden", Stage.SELECT, takes="letters")
def forbidden_letter(draft: Draft) -> Demand:
    """Write without one letter, at the hardest level even without "e"."""
    letter = draft.one(draft.level.pick("jkvxz", "bfgkpwy", "bcfmpuee"))
    if letter == "e":
        terms = draft.some([term for term in draft.brief.terms if "e" not in term], 2)
        draft.sentences += map(str.format, draft.some(_WITHOUT_E[:3], 2), terms)
        draft.sentences += _WITHOUT_E[3:]
    draft.keep(lambda sentence: letter not in sentence.lower())
    return draft.ask(
        f'Do not use the letter "{letter}" anywhere, in either case.',
        f'Write the whole thing without the letter "{letter}".',
        letter=letter,
    )


@rule("letters:forbidden_initial", Stage.SELECT, takes="letters")
def forbidden_initial(draft: Draft) -> Demand:
    """Start no word with a given letter."""
    letter = draft.one(draft.level.pick("dghmn", "bcfpw", "iosw"))
    draft.keep(lambda sentence: f" {letter}" not in f" {sentence.lower()}")
    return draft.ask(
        f'No word may begin with the letter "{letter}".',
        f'Avoid every word that starts with "{letter}".',
        letter=letter,
    )


@rule("letters:longest_word", Stage.SELECT, takes="word_size", needs="counting")
def short_words(draft: Draft) -> Demand:
    """Use short words only."""
    limit = draft.number((9, 10), (8, 8), (6, 7))
    too_long = re.compile(rf"[\w-]{{{limit + 1}}}")
    draft.keep(lambda sentence: not too_long.search(sentence))
    return draft.ask(
        f"Use no word of more than {limit} letters.",
        f"Every word must be {limit} letters or shorter.",
        num_letters=limit,
    )


@rule("letters:long_words", Stage.ADD, takes="word_size")
def long_words(draft: Draft) -> Demand:
    """Use several different long words."""
    size = draft.level.pick(9, 10, 11)
    draft.add("Thoughtful observation consistently strengthens understanding and appreciation.")
    words = set(words_in(" ".join(draft.sentences)))
    count = sum(letters_in(word) >= size for word in words)
    return draft.ask(
        f"Use at least {count} different words of {size} or more letters.",
        f"At least {count} different words must have {size} letters or more.",
        num_letters=size,
        num_words=count,
    )


@rule("letters:alliteration", Stage.ADD)
def alliteration(draft: Draft) -> Demand:
    """Write a run of words that share their first letter."""
    sentence, count = draft.one(_ALLITERATIONS), draft.number((3, 3), (4, 5), (6, 6))
    draft.add(sentence)
    letter = sentence[0].lower()
    return draft.ask(
        f'Somewhere, put at least {count} different words in a row that begin with "{letter}".',
        f'Have a run of {count} or more consecutive, different words starting with "{letter}".',
        letter=letter,
        num_words=count,
    )


@rule("letters:acrostic", Stage.EDIT, takes="openers start count", needs="prose")
def acrostic(draft: Draft) -> Demand:
    """Spell a word with the first letters of the sentences."""
    word = draft.one(draft.level.pick(*_ACROSTICS).split())
    draft.sentences = [
        sentence if sentence[0] == letter else led_by(f"{_LEADS[letter.lower()]},", sentence)
        for letter, sentence in zip(word, draft.resize(len(word)), strict=True)
    ]
    return draft.ask(
        f"Write exactly {len(word)} sentences whose first letters spell {word}.",
        f"Make it an acrostic of {word}: one sentence for each letter, starting with that letter.",
        word=word,
    )
