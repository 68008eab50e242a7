"""Rules on things that a reply must contain, and on its language."""

from ds4_assets.families._shared.writing import capital
from ds4_assets.families.verified_constraint_instruction.checks.content import ANSWERS
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.notes_abroad import draw_note
from ds4_assets.families.verified_constraint_instruction.wording import (
    CLOSING_LINES,
    QUESTIONS,
    quoted,
)
from ds4_assets.grading.language import LANGUAGES

_PLACEHOLDERS = [
    "Send any thoughts to [name].",
    "More will follow on [date].",
    "Copies are kept at [address].",
    "Further reading is at [website].",
    "This piece was made for [group].",
    "Call [number] to hear more.",
]
_FIGURES = [
    "Give it {} minutes of thought.", "Share this with {} friends.", "Come back to it in {} days.",
    "It could fill {} more pages.", "Try to retell it in {} lines.",
]  # fmt: skip
_ASIDES = ["as it happens", "no surprise there", "so they say", "believe it or not", "of course"]
_SAYINGS = [
    'People say that "time will tell" for a reason.', 'The words "live and learn" come to mind.',
    'Call it a case of "less is more" if that helps.', 'The old line "easy does it" fits here.',
]  # fmt: skip


def _mark_terms(draft: Draft, mark: str, count: int) -> list[str]:
    """Put `mark` around the first use of some of the topic's terms, and return them."""
    places = {
        term: at
        for at, sentence in reversed(list(enumerate(draft.sentences)))
        for term in draft.brief.terms
        if f" {term} " in sentence or f" {term}." in sentence
    }
    terms = draft.some(list(places), count)
    for term in terms:
        at = places[term]
        draft.sentences[at] = draft.sentences[at].replace(f" {term}", f" {mark}{term}{mark}", 1)
    return terms


@rule("language:response_language", Stage.BRIEF)
def other_language(draft: Draft) -> Demand:
    """Answer an English request in another language."""
    code, draft.brief = draw_note(draft.rng)
    draft.sentences = list(draft.brief.sentences)
    return draft.ask(
        f"Write it entirely in {LANGUAGES[code]}.",
        f"Use {LANGUAGES[code]} and no other language.",
        language=code,
    )


@rule("detectable_content:number_placeholders", Stage.ADD, takes="brackets")
def placeholders(draft: Draft) -> Demand:
    """Leave placeholders to be filled in."""
    count = draft.number((2, 2), (2, 4), (4, 6))
    draft.sentences += draft.some(_PLACEHOLDERS, count)
    return draft.ask(
        f"Include at least {count} placeholders in square brackets, such as [name].",
        f"Leave {count} or more blanks for me to fill in, each in square brackets like [date].",
        num_placeholders=count,
    )


@rule(
    "detectable_content:postscript",
    Stage.FRAME,
    takes="end",
    needs="case stops",
    spoils="prose blocks",
)
def postscript(draft: Draft) -> Demand:
    """Add a postscript with a given marker."""
    marker = draft.one(["P.S.", "P.S.", "P.P.S", "N.B."])
    draft.text += f"\n\n{marker} {draft.one(CLOSING_LINES)}"
    return draft.ask(
        f'Add a postscript that starts with "{marker}"',
        f'Include an afterthought, introduced by "{marker}"',
        postscript_marker=marker,
    )


@rule("detectable_content:number_numerals", Stage.ADD, takes="digits")
def numerals(draft: Draft) -> Demand:
    """Use a given number of figures."""
    count = draft.number((2, 3), (2, 4), (4, 5))
    draft.add(*(line.format(draft.rng.randint(2, 12)) for line in draft.some(_FIGURES, count)))
    relation, numbers = draft.at_least(count, "number")
    return draft.ask(
        f"Include {numbers} written in digits (2.5 or 1,000 is one number).",
        f"Use {numbers} in digit form, where 2.5 or 1,000 counts as one.",
        num_numerals=count,
        relation=relation,
    )


@rule("detectable_content:number_questions", Stage.ADD, takes="questions")
def questions(draft: Draft) -> Demand:
    """Ask a given number of questions."""
    count = draft.number((1, 2), (2, 3), (3, 5))
    draft.add(*draft.some(QUESTIONS, count))
    relation, asked = draft.at_least(count, "question")
    return draft.ask(
        f"Ask {asked} along the way, using question marks.",
        f"The text must contain {asked}, as counted by question marks.",
        num_questions=count,
        relation=relation,
    )


@rule("detectable_content:number_asides", Stage.ADD)
def asides(draft: Draft) -> Demand:
    """Make a given number of remarks in parentheses."""
    count = draft.number((1, 2), (2, 3), (3, 4))
    places = draft.some(range(1, len(draft.sentences)), count)
    for at, aside in zip(places, draft.some(_ASIDES, count), strict=True):
        draft.sentences[at] = f"{draft.sentences[at][:-1]} ({aside}){draft.sentences[at][-1]}"
    relation, remarks = draft.at_least(count, "remark")
    return draft.ask(
        f"Put {remarks} in parentheses.",
        f"Include {remarks} set off in round brackets (like this).",
        num_asides=count,
        relation=relation,
    )


@rule("detectable_content:number_quotes", Stage.ADD, takes="quotes")
def quoted_phrases(draft: Draft) -> Demand:
    """Quote a given number of phrases."""
    count = draft.number((1, 2), (2, 3), (3, 4))
    draft.add(*draft.some(_SAYINGS, count))
    relation, phrases = draft.at_least(count, "phrase")
    return draft.ask(
        f"Put {phrases} in double quotation marks.",
        f"Quote {phrases}, using double quotes.",
        num_quotes=count,
        relation=relation,
    )


@rule("detectable_content:closing_hashtags", Stage.FRAME, takes="end", spoils="prose blocks")
def closing_hashtags(draft: Draft) -> Demand:
    """Close with a line of hashtags."""
    count = draft.number((2, 3), (3, 4), (4, 5))
    draft.text += "\n\n" + " ".join(f"#{term}" for term in draft.some(draft.brief.terms, count))
    return draft.ask(
        f"End with a line of exactly {count} different hashtags and nothing else; use none before.",
        f"Keep hashtags for the last line, which must hold only {count} different ones.",
        num_hashtags=count,
    )


@rule(
    "detectable_format:number_highlighted_sections", Stage.EDIT, takes="emphasis", spoils="markup"
)
def highlights(draft: Draft) -> Demand:
    """Highlight several passages with Markdown."""
    count = len(_mark_terms(draft, "*", draft.number((2, 2), (2, 3), (4, 5))))
    return draft.ask(
        f"Highlight at least {count} words or phrases with asterisks, *like this*.",
        f"Use Markdown asterisks to emphasize {count} or more passages, as in *key point*.",
        num_highlights=count,
    )


@rule("detectable_format:bold_keywords", Stage.EDIT, takes="emphasis", spoils="markup")
def bold_keywords(draft: Draft) -> Demand:
    """Set given words in bold, and nothing else."""
    words = _mark_terms(draft, "**", draft.level.pick(2, 3, 4))
    return draft.ask(
        f"Put each of {quoted(words)} in Markdown bold at least once, on its own, and bold "
        "nothing else.",
        f"Use **bold** for the single words {quoted(words)} and no others. One bold use of "
        "each is enough.",
        keywords=words,
    )


@rule("detectable_format:title", Stage.FRAME, takes="start", spoils="prose blocks")
def title(draft: Draft) -> Demand:
    """Give the piece a title in double angle brackets."""
    draft.text = f"<<{capital(draft.brief.subject)}>>\n\n{draft.text}"
    return draft.ask(
        "Give it a title in double angle brackets, such as <<My Title>>.",
        "Include a title wrapped in << and >>.",
    )


@rule("detectable_format:constrained_response", Stage.ADD, needs="case stops")
def fixed_verdict(draft: Draft) -> Demand:
    """Answer a side question with exactly one of three fixed sentences."""
    draft.sentences += ["The subject does deserve more attention.", ANSWERS[0]]
    options = quoted(ANSWERS, "or")
    return draft.ask(
        f"Also say whether the subject deserves more attention, with exactly one of {options}",
        f"Does the subject deserve more attention? Include just one of these, verbatim: {options}",
    )
