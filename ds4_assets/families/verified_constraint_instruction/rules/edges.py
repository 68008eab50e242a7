"""Rules on how a reply, its paragraphs and its sentences begin and end."""

from ds4_assets.episode import Level
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.wording import (
    CLOSING_LINES,
    KEYWORDS,
    OPENING_WORDS,
    QUESTIONS,
    led_by,
    nth,
)

_OPENING_PHRASES = [
    "Let me put it this way", "Here is the thing", "First things first", "Picture this",
    "Believe it or not", "To begin at the beginning", "Stop me if you have heard this",
    "Give me one minute", "It goes like this",
]  # fmt: skip
_LAST_WORD_CARRIERS = ["In the end it comes down to {}.", "What stays with us is the {}."]


@rule("startend:first_word", Stage.EDGES, takes="start")
def first_word(draft: Draft) -> Demand:
    """Begin with a given word."""
    word = draft.one(OPENING_WORDS if draft.level is Level.easy else KEYWORDS).capitalize()
    if draft.level is Level.easy:
        draft.sentences[0] = led_by(f"{word},", draft.sentences[0])
    else:
        draft.sentences.insert(0, f"{word} has a part to play here.")
    return draft.ask(
        f'Begin with the word "{word.lower()}".',
        f'The very first word of your reply must be "{word.lower()}".',
        first_word=word.lower(),
    )


@rule("startend:last_word", Stage.EDGES, takes="end")
def last_word(draft: Draft) -> Demand:
    """End on a given word."""
    word = draft.one(KEYWORDS)
    draft.sentences.append(draft.one(_LAST_WORD_CARRIERS).format(word))
    return draft.ask(
        f'End with the word "{word}"; only punctuation may follow it.',
        f'The last word of your reply must be "{word}".',
        last_word=word,
    )


@rule("startend:same_word", Stage.EDGES, takes="start end")
def same_first_and_last_word(draft: Draft) -> Demand:
    """End on the word that the reply began with."""
    word = draft.one(KEYWORDS)
    draft.sentences.insert(0, f"{word.capitalize()} is where this begins.")
    draft.sentences.append(draft.one(_LAST_WORD_CARRIERS).format(word))
    return draft.ask(
        "Start and end with the same word.",
        "The last word of your reply must be the same as its first.",
    )


@rule("startend:start_checker", Stage.EDGES, takes="start", needs="case")
def opening_phrase(draft: Draft) -> Demand:
    """Begin with an exact phrase."""
    phrase = draft.one(_OPENING_PHRASES)
    draft.sentences[0] = led_by(f"{phrase}:", draft.sentences[0])
    return draft.ask(
        f'Open with the exact words "{phrase}".',
        f'Your reply must start with "{phrase}", with nothing before it.',
        start_phrase=phrase,
    )


@rule("startend:end_checker", Stage.EDGES, takes="end", needs="case stops")
def closing_phrase(draft: Draft) -> Demand:
    """End with an exact sentence."""
    phrase = draft.one(CLOSING_LINES)
    draft.sentences.append(phrase)
    return draft.ask(
        f'Finish with this exact sentence, and nothing after it: "{phrase}"',
        f'The very end of your reply must read "{phrase}"',
        end_phrase=phrase,
    )


@rule("startend:end_question", Stage.EDGES, takes="end questions")
def closing_question(draft: Draft) -> Demand:
    """End with a question."""
    draft.sentences.append(draft.one(QUESTIONS))
    return draft.ask(
        "End with a question to the reader.",
        "The last sentence must be a question, ending in a question mark.",
    )


@rule(
    "startend:quotation",
    Stage.WRAP,
    takes="start end wrap quotes",
    needs="markup",
    any_language=True,
)
def in_quotation_marks(draft: Draft) -> Demand:
    """Wrap the whole reply in quotation marks."""
    draft.text = f'"{draft.text}"'
    return draft.ask(
        'Wrap your entire reply in double quotation marks (").',
        'Put the whole thing inside one pair of double quotes (").',
    )


@rule("startend:sentence_first_word", Stage.EDIT, takes="openers start", needs="prose")
def same_sentence_opener(draft: Draft) -> Demand:
    """Begin every sentence with the same word."""
    word, count = draft.one(["Yes", "Remember", "Listen", "Now", "Look"]), draft.level.pick(4, 5, 7)
    draft.sentences = [led_by(f"{word},", sentence) for sentence in draft.sentences]
    return draft.ask(
        f'Write at least {count} sentences, and begin every one with the word "{word.lower()}".',
        f'Every sentence must start with "{word.lower()}", and there must be {count} or more.',
        first_word=word.lower(),
        min_sentences=count,
    )


@rule("startend:distinct_openers", Stage.ORDER, takes="openers", needs="prose")
def distinct_sentence_openers(draft: Draft) -> Demand:
    """Begin no two sentences with the same word."""
    leads, seen = iter(draft.some(OPENING_WORDS, len(OPENING_WORDS))), set()
    for at, sentence in enumerate(draft.sentences):
        opener = sentence.split()[0]
        if opener in seen:
            draft.sentences[at] = led_by(f"{next(leads, 'Also')},", sentence)
        seen.add(opener)
    count = draft.level.pick(5, 7, 9)
    return draft.ask(
        f"Write at least {count} sentences, no two of which begin with the same word.",
        f"Start each sentence with a different word, and write {count} or more of them.",
        min_sentences=count,
    )


@rule("startend:refrain", Stage.LAYOUT, takes="layout end", needs="blocks case stops")
def refrain(draft: Draft) -> Demand:
    """Close every paragraph with the same line."""
    phrase, count = draft.one(CLOSING_LINES), draft.level.pick(2, 3, 4)
    draft.text = "\n\n".join(f"{block} {phrase}" for block in draft.blocks(count))
    return draft.ask(
        f'Write exactly {count} paragraphs, each ending with the sentence "{phrase}"',
        f'Use exactly {count} paragraphs, and close every one with this refrain: "{phrase}"',
        end_phrase=phrase,
        num_paragraphs=count,
    )


@rule("length_constraints:nth_paragraph_first_word", Stage.LAYOUT, takes="layout", needs="blocks")
def paragraph_first_word(draft: Draft) -> Demand:
    """Begin a given paragraph with a given word."""
    word, count = draft.one(OPENING_WORDS).lower(), draft.number((2, 3), (3, 4), (5, 6))
    number, blocks = draft.rng.randint(2, count), draft.blocks(count)
    blocks[number - 1] = led_by(f"{word},", blocks[number - 1])
    draft.text = "\n\n".join(blocks)
    return draft.ask(
        f'Write exactly {count} paragraphs, starting the {nth(number)} with the word "{word}".',
        f'There must be exactly {count} paragraphs. Paragraph {number} must begin with "{word}".',
        num_paragraphs=count,
        nth_paragraph=number,
        first_word=word,
    )


@rule(
    "combination:repeat_prompt",
    Stage.WRAP,
    takes="start wrap",
    needs="case commas stops letters",
    spoils="prose blocks",
)
def repeat_the_request(draft: Draft) -> Demand:
    """Repeat the request word for word before answering it."""
    draft.text = f"{draft.brief.request}\n\n{draft.text}"
    return draft.ask(
        "Before you answer, repeat the first sentence of this message word for word, with nothing "
        "in front of it. It counts as part of your reply.",
        "Start by copying the first sentence of this message exactly, and only then answer. The "
        "copy counts as part of your reply.",
        prompt_to_repeat=draft.brief.request,
    )
