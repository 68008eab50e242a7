"""Rules on how long a reply and its parts are."""

import textwrap

from ds4_assets.families._shared.writing import bullets, listed
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.reply import words_in
from ds4_assets.families.verified_constraint_instruction.wording import led_by, nth


def _size(sentence: str) -> int:
    return sentence.count(" ") + 1


@rule(
    "length_constraints:number_words",
    Stage.MEASURE,
    takes="length",
    needs="counting",
    any_language=True,
)
def word_count(draft: Draft) -> Demand:
    """Keep the number of words above, below or at a number."""
    relation, count, words = draft.bound(len(draft.reply.words), "word", step=10)
    if relation in ("at least", "exactly"):
        draft.stated_minimum = count
    return draft.ask(
        f"Answer in {words}.",
        f"The whole reply must have {words}.",
        num_words=count,
        relation=relation,
    )


@rule(
    "length_constraints:word_range",
    Stage.MEASURE,
    takes="length",
    needs="counting",
    any_language=True,
)
def word_range(draft: Draft) -> Demand:
    """Land the number of words in a range that narrows with difficulty."""
    count = len(draft.reply.words)
    draft.stated_minimum = low = count - count % 5
    high = low + draft.level.pick(40, 15, 5)
    return draft.ask(
        f"Write between {low} and {high} words.",
        f"The length must be {low} to {high} words.",
        min_words=low,
        max_words=high,
    )


@rule("length_constraints:number_characters", Stage.MEASURE, takes="length", any_language=True)
def character_limit(draft: Draft) -> Demand:
    """Fit into a number of characters."""
    limit = len(draft.text) // 10 * 10 + draft.level.pick(150, 80, 20)
    return draft.ask(
        f"Use at most {limit} characters in all, spaces and any markup included.",
        f"It has to fit in {limit} characters, counting spaces, punctuation and any markup.",
        num_characters=limit,
        relation="at most",
    )


@rule("length_constraints:number_sentences", Stage.MEASURE, takes="count", needs="prose")
def sentence_count(draft: Draft) -> Demand:
    """Keep the number of sentences above, below or at a number."""
    relation, count, sentences = draft.bound(len(draft.reply.sentences), "sentence")
    return draft.ask(
        f"Write {sentences}.",
        f"Your reply should have {sentences} in total.",
        num_sentences=count,
        relation=relation,
    )


@rule("length_constraints:words_per_sentence", Stage.SELECT, takes="sentence_size", needs="prose")
def short_sentences(draft: Draft) -> Demand:
    """Keep every sentence short."""
    limit = draft.number((12, 15), (10, 11), (8, 9))
    draft.keep(lambda sentence: _size(sentence) <= limit)
    return draft.ask(
        f"No sentence may have more than {limit} words.",
        f"Keep every sentence to {limit} words or fewer.",
        num_words=limit,
        relation="at most",
    )


@rule("length_constraints:words_per_sentence", Stage.EDIT, takes="sentence_size", needs="prose")
def long_sentences(draft: Draft) -> Demand:
    """Make every sentence long."""
    limit = draft.number((10, 12), (13, 16), (18, 22))
    joined: list[str] = []
    for number, sentence in enumerate(draft.sentences, 1):
        rest = " ".join(draft.sentences[number - 1 :])
        if joined and min(_size(joined[-1]), _size(rest)) < limit:
            link = ";" if ", and " in joined[-1] else ", and"
            joined[-1] = led_by(joined[-1][:-1] + link, sentence)
        else:
            joined.append(sentence)
    draft.sentences = joined
    return draft.ask(
        f"Every sentence must have at least {limit} words.",
        f"Write no sentence shorter than {limit} words.",
        num_words=limit,
        relation="at least",
    )


@rule("length_constraints:nth_sentence_words", Stage.MEASURE, needs="prose")
def sentence_of_exact_length(draft: Draft) -> Demand:
    """Give one sentence an exact number of words."""
    number, sentence = draft.some_sentence()
    count = len(words_in(sentence))
    return draft.ask(
        f"The {nth(number)} sentence must have exactly {count} words.",
        f"Make sentence {number} exactly {count} words long.",
        nth_sentence=number,
        num_words=count,
    )


@rule(
    "length_constraints:growing_sentences",
    Stage.ORDER,
    takes="sentence_size openers",
    needs="prose",
)
def growing_sentences(draft: Draft) -> Demand:
    """Make each sentence longer than the one before."""
    # Later entries win, so each length is filled by the sentence that matters most.
    candidates = [*draft.sentences, *draft.brief.sentences]
    by_size = {_size(sentence): sentence for sentence in reversed(candidates)}
    draft.sentences = [by_size[size] for size in sorted(by_size)]
    count = draft.level.pick(4, 5, 6)
    return draft.ask(
        f"Write at least {count} sentences, each with more words than the one before.",
        f"Every sentence must have more words than the last, over {count} or more sentences.",
        min_sentences=count,
    )


@rule(
    "length_constraints:number_paragraphs",
    Stage.LAYOUT,
    takes="layout",
    needs="blocks",
    spoils="markup",
    any_language=True,
)
def divided_paragraphs(draft: Draft) -> Demand:
    """Write a number of paragraphs with a divider between them."""
    count = draft.number((2, 3), (3, 4), (5, 6))
    draft.text = "\n\n***\n\n".join(draft.blocks(count))
    return draft.ask(
        f"Write exactly {count} paragraphs, separated by the Markdown divider *** on its own line.",
        f"There should be exactly {count} paragraphs, with a line holding only *** between them.",
        num_paragraphs=count,
    )


@rule(
    "length_constraints:blank_line_paragraphs",
    Stage.LAYOUT,
    takes="layout",
    needs="blocks",
    any_language=True,
)
def paragraph_count(draft: Draft) -> Demand:
    """Write a number of paragraphs."""
    count = draft.number((2, 4), (3, 5), (5, 7))
    draft.text = "\n\n".join(draft.blocks(count))
    relation, paragraphs = draft.at_least(count, "paragraph")
    return draft.ask(
        f"Write {paragraphs}, separated by blank lines.",
        f"Break the text into {paragraphs}.",
        num_paragraphs=count,
        relation=relation,
    )


@rule(
    "length_constraints:sentences_per_paragraph",
    Stage.LAYOUT,
    takes="layout count",
    needs="blocks prose",
)
def sentences_per_paragraph(draft: Draft) -> Demand:
    """Give each paragraph its own number of sentences."""
    counts = [draft.number((2, 4), (2, 4), (1, 4)) for _ in range(draft.level.pick(2, 3, 4))]
    draft.resize(sum(counts))
    draft.text = "\n\n".join(draft.cut(counts))
    said = listed(map(str, counts))
    return draft.ask(
        f"Write {len(counts)} paragraphs of exactly {said} sentences, in that order.",
        f"Use exactly {len(counts)} paragraphs, whose sentence counts are {said} respectively.",
        counts=counts,
    )


@rule(
    "length_constraints:number_lines",
    Stage.LAYOUT,
    takes="layout",
    needs="blocks",
    any_language=True,
)
def line_count(draft: Draft) -> Demand:
    """Write an exact number of lines."""
    count = draft.number((4, 5), (6, 7), (8, 11))
    draft.text = "\n".join(draft.blocks(count))
    return draft.ask(
        f"Lay it out as exactly {count} lines, not counting blank ones.",
        f"The reply must have exactly {count} non-empty lines.",
        num_lines=count,
    )


@rule(
    "length_constraints:line_width", Stage.LAYOUT, takes="layout", spoils="prose", any_language=True
)
def line_width(draft: Draft) -> Demand:
    """Break lines before they pass a width."""
    width = draft.one(draft.level.pick([72, 80, 90], [50, 55, 60], [32, 36, 40]))
    draft.text = textwrap.fill(" ".join(draft.sentences), width - 2, break_on_hyphens=False)
    return draft.ask(
        f"Break your lines so that none is longer than {width} characters.",
        f"It will be shown on a narrow screen: at most {width} characters per line.",
        num_characters=width,
    )


@rule(
    "length_constraints:words_per_bullet",
    Stage.LAYOUT,
    takes="layout",
    spoils="markup bullets",
    any_language=True,
)
def words_per_bullet(draft: Draft) -> Demand:
    """Keep every bullet point within a range of words."""
    items = draft.blocks(draft.number((3, 3), (3, 4), (4, 5)))
    draft.text = bullets(items)
    sizes, slack = [len(words_in(item)) for item in items], draft.level.pick(4, 2, 0)
    low, high = max(min(sizes) - slack, 3), max(sizes) + slack + 1
    return draft.ask(
        f"Use exactly {len(items)} bullet points, each of {low} to {high} words.",
        f"Give exactly {len(items)} bullets, with between {low} and {high} words in each.",
        num_bullets=len(items),
        min_words=low,
        max_words=high,
    )
