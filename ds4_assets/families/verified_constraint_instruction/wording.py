"""Pieces of English from which prompts and reference replies are put together."""

from collections.abc import Iterable

from ds4_assets.families._shared.writing import capital, counted, listed, ordinal
from ds4_assets.families.verified_constraint_instruction.checks.registry import Relation

_CONVENTIONS = (
    "Your whole reply is checked, so add no preamble or comment unless the user asks for one. "
    "Write real sentences in your own words: copy the instructions only where they tell you to, "
    "and do not pad by repeating letters, words or sentences. Limits and bans also cover any "
    "markup, code fence and JSON keys or syntax. "
    "A word is a run of letters or digits; a contraction or "
    "hyphenated compound is one word, and list markers are not words. A quoted word counts in any "
    "letter case, but only as a whole word in that form: “cat” is in “cat's” and “cat-like”, not "
    "in “cats”. A heading or list item counts as a sentence, and any block of text between blank "
    "lines as a paragraph, unless you are told to divide paragraphs in another way."
)
SYSTEM_PROMPTS = [
    f"{_CONVENTIONS} {closing}"
    for closing in (
        "Follow every requirement to the letter.",
        "The piece should read well and meet all of the user's requirements.",
        "Check each requirement before you answer.",
    )
]

# Words that can be worked into any piece, by any of the carriers.
KEYWORDS = """patience rhythm balance curiosity courage harmony momentum clarity wonder discipline
    mystery energy grace humor logic beauty tension freedom order risk delight trust chaos charm
    ambition wisdom poetry drama comfort magic elegance hope""".split()
CARRIERS = [
    "There is a kind of {} in all this.",
    "Look closely and the {} starts to show.",
    "Some would simply call it {}.",
    "A touch of {} goes a long way.",
    "That sense of {} tends to last.",
    "Such {} is easy to miss at first.",
]
PHRASES = [
    "against all odds", "in the long run", "more often than not", "for better or worse",
    "when all is said and done", "as a matter of fact", "at the end of the day", "truth be told",
    "by and large", "in its own quiet way", "all things considered", "strange as it sounds",
]  # fmt: skip
OPENING_WORDS = """Frankly Honestly Naturally Clearly Indeed Truly Happily Curiously Surely Plainly
    Really Evidently""".split()
CLOSING_LINES = [
    "And that is the heart of it.", "The rest is up to you.", "That much is certain.",
    "Now you know.", "And so it goes.", "Thank you for reading.", "It is as simple as that.",
    "Keep that in mind.", "Such is life.", "Pass it on.",
]  # fmt: skip
QUESTIONS = [
    "Who would have guessed?", "Why does this matter?", "What comes next?",
    "Is that so surprising?", "How could it be otherwise?", "What more is there to say?",
]  # fmt: skip
_IDIOMS = {"1 time": "once", "2 times": "twice"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


def nth(number: int) -> str:
    """Such as "third" or "21st"."""
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else ordinal(number)


def amount(relation: Relation, count: int, noun: str) -> str:
    """Such as "fewer than 3 words" or "exactly once"."""
    said = counted(count, noun)
    if relation == "less than":
        return f"fewer than {said}"
    return f"{relation} {_IDIOMS.get(said, said)}"


def quoted(items: Iterable[str], last: str = "and") -> str:
    return listed((f'"{item}"' for item in items), last)


def led_by(opening: str, sentence: str) -> str:
    return f"{capital(opening)} {sentence[0].lower()}{sentence[1:]}"
