"""Rules that forbid what another rule would ask for, or what a model does by habit."""

from dataclasses import replace

from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.reply import words_in


@rule("not:startend:first_word", Stage.MEASURE, takes="start")
def not_first_word(draft: Draft) -> Demand:
    """Begin with anything but the obvious word."""
    obvious = ["the", "a", words_in(draft.brief.subject)[0]]
    word = draft.one([word for word in obvious if word != draft.reply.words[0]])
    return draft.ask(
        f'Do not begin with the word "{word}".',
        f'Your first word can be anything except "{word}".',
        first_word=word,
    )


@rule("not:startend:end_question", Stage.MEASURE, takes="end", any_language=True)
def not_ending_in_a_question(draft: Draft) -> Demand:
    """End on a statement."""
    return draft.ask("Do not end with a question.", "The last sentence must not be a question.")


@rule("not:keywords:existence", Stage.SELECT)
def never_name_the_subject(draft: Draft) -> Demand:
    """Write about a subject without its main word."""
    word = max(reversed(words_in(draft.brief.subject.replace("'s", ""))), key=len)
    draft.keep(lambda sentence: word not in sentence.lower())
    return draft.ask(
        f'Get the subject across without ever using the word "{word}".',
        f'Never say "{word}", however tempting it is.',
        keywords=[word],
    )


@rule("not:keywords:frequency", Stage.ADD)
def not_exactly_once(draft: Draft) -> Demand:
    """Read a negated count: a word is used more than once or not at all."""
    word = draft.one(draft.brief.terms)
    # The word may be left out, so no other demand may ask for it.
    draft.brief = replace(draft.brief, terms=[term for term in draft.brief.terms if term != word])
    draft.add(f"The {word} deserves one more thought.")
    return draft.ask(
        f'Either leave out the word "{word}" or use it at least twice.',
        f'If you use the word "{word}" at all, use it more than once.',
        keyword=word,
        frequency=1,
        relation="exactly",
    )


@rule("not:detectable_content:number_numerals", Stage.MEASURE, takes="digits", any_language=True)
def no_digits(draft: Draft) -> Demand:
    """Spell out every number."""
    return draft.ask(
        "Do not use any digits; spell numbers out.",
        "No digits are allowed anywhere, not even to number a list.",
        num_numerals=1,
        relation="at least",
    )


@rule(
    "not:detectable_format:number_bullet_lists",
    Stage.MEASURE,
    needs="bullets plain",
    any_language=True,
)
def no_bullets(draft: Draft) -> Demand:
    """Write without bullet points."""
    return draft.ask(
        "Do not use bullet points.",
        "No bulleted lists, please.",
        num_bullets=1,
        relation="at least",
    )


@rule(
    "not:detectable_format:number_headings",
    Stage.MEASURE,
    needs="headings plain",
    any_language=True,
)
def no_headings(draft: Draft) -> Demand:
    """Write without Markdown headings."""
    return draft.ask(
        "Do not use any Markdown headings.",
        'Leave out "#" headings altogether.',
        num_headings=1,
        relation="at least",
    )


@rule(
    "detectable_format:plain_text", Stage.MEASURE, takes="plain", needs="markup", any_language=True
)
def no_markdown(draft: Draft) -> Demand:
    """Write plain text with no Markdown of any kind."""
    return draft.ask(
        "Use plain text only: no asterisks, headings, lists, tables or other Markdown.",
        "This goes where Markdown does not render, so use none: no emphasis, lists or headings.",
    )
