"""Turning an archive and a question into documents, a prompt, a contract and a solution."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import cycle

from ds4_assets.episode import Problem
from ds4_assets.families._shared.archive.facts import DAYS, Archive, Note
from ds4_assets.families._shared.archive.filler import KINDS, LEAD_INS, MENTIONS, topics
from ds4_assets.families._shared.archive.trails import Question
from ds4_assets.families._shared.archive.verifier import CitedContract, Source
from ds4_assets.families._shared.writing import capital, long_date
from ds4_assets.grading.citations import Style, cite

RUBRIC = {
    "Is the answer right?": "The closing Answer line holds exactly the expected value.",
    "Is every step cited?": "Each fact that it rests on is stated with its source's citation.",
    "Is nothing else cited?": "Any other citation rules out a lead; none is unrelated or invented.",
}

_FORMATS: dict[Style, str] = {
    "bracket": "its number in square brackets, such as [7]",
    "inline": "its id in parentheses, such as (doc-0007)",
}
_RULES = """\
Answer from the documents alone. Each describes matters on its own date, and what it says holds \
until a later document changes it. A role or a figure has one value at a time, and similar \
names belong to different things.

State each fact that your answer rests on in a sentence of its own, with the names and the figure \
it involves. In that same sentence, cite the document it comes from by {format}. You may also \
cite a document to rule out a rival, a similar name, or an old or rejected value, if the same \
sentence gives the name or figure that you rule out. Do not cite or name any other document.

End with a line of the form "Answer: ..." that holds only the answer, in the form that the \
question asks for. Write a figure in digits with no unit, and a name in full; a word for its kind, \
such as "depot", is optional. If the documents do not settle the question, state and cite the \
steps towards it that they do establish, and end with "Answer: not stated"."""
_SYSTEMS = {style: _RULES.format(format=text) for style, text in _FORMATS.items()}
# So many documents hold no lead, so that citing every document always fails.
UNRELATED = 2
_OPENINGS = [
    "Here are the documents.",
    "These papers come from our files, in no particular order.",
    "A search of the archive returned the following.",
    "Please read these records and then answer the question below them.",
]


@cache
def written_date(day: int) -> str:
    return long_date(date(2023, 1, 1) + timedelta(day))


def pose(archive: Archive, question: Question, style: Style, spare: int, size: int = 0) -> Problem:
    """The problem, with `spare` documents that no reply needs and about `size` characters."""
    rng, entries = archive.rng, archive.entries
    # The entries' documents come first here; `numbers` gives each its place in the prompt.
    numbers = list(range(1, len(entries) + spare + 1))
    rng.shuffle(numbers)
    days = [entry.day for entry in entries] + rng.choices(range(DAYS), k=spare)
    notes = [[_sentence(archive, entry.note)] for entry in entries] + [[] for _ in range(spare)]
    leads = _scatter(archive, notes, numbers)
    documents = _write(archive, sorted(zip(numbers, days, notes, strict=True)), style, size)

    placed = list(zip(numbers, entries, strict=False))
    required = [(number, entry.note) for number, entry in placed if entry.required]
    facts = "\n".join(f"{capital(note.text)} {cite(style, n)}." for n, note in required)
    expected = question.answer.expected
    return Problem(
        identity=[[entry.note.content for entry in entries], expected.value, question.detail],
        system=_SYSTEMS[style],
        prompt="\n\n".join([archive.pick(_OPENINGS), *documents, f"Question: {question.text}"]),
        contract=CitedContract(
            style=style,
            documents=len(numbers),
            answer=expected,
            labels=list(question.answer.labels),
            sources=[Source(number, note.term) for number, note in required],
            allowed=[number for number, entry in placed if not entry.required],
            leads=leads,
        ),
        solution=["\n\n".join(filter(None, [facts, question.conclusion, expected.line]))],
    )


def _sentence(archive: Archive, note: Note) -> str:
    return capital(f"{archive.pick(LEAD_INS)}{note.text}.")


def _scatter(archive: Archive, notes: list[list[str]], numbers: list[int]) -> dict[str, list[int]]:
    """Spread the other notes over the documents, with a passing mention for every third one.

    Returns the documents that hold a lead, under each name or figure in it.
    """
    pick = archive.pick
    near = [(_sentence(archive, note), note.content[1:]) for note in archive.loose]
    far = [_sentence(archive, note) for note in archive.background]
    for _ in range(len(notes) // 3):
        thing = pick(archive.things)
        mention = pick(MENTIONS).format(thing.text)
        if thing.name in archive.bystanders:
            far.append(mention)
        else:
            near.append((mention, (thing.name, thing.name)))
    leads: dict[str, list[int]] = {}
    # Spare documents are filled first, so that the count of notes gives no source away.
    places = cycle(reversed(range(len(notes))))
    while near or far:
        place = next(places)
        if near and place < len(notes) - UNRELATED:
            sentence, terms = near.pop()
            for term in dict.fromkeys(terms):
                leads.setdefault(term, []).append(numbers[place])
        elif far:
            sentence = far.pop()
        else:
            continue
        notes[place].insert(pick(range(len(notes[place]) + 1)), sentence)
    return leads


def _write(
    archive: Archive, documents: list[tuple[int, int, list[str]]], style: Style, size: int
) -> Iterator[str]:
    pick, random, subjects = archive.pick, archive.rng.random, topics()
    for index, (number, day, notes) in enumerate(documents):
        label = f"[{number}]" if style == "bracket" else f"doc-{number:04d}:"
        head = f"{label} {pick(KINDS)}, {written_date(day)}\n"
        share = size / (len(documents) - index)
        # Lengths vary, and later documents make up the difference.
        room = share * (0.6 + 0.8 * random()) - len(head) - sum(map(len, notes))
        sentences = [pick(pick(pick(subjects)[1]))] if room <= 0 and random() < 0.4 else []
        topic, stride = int(random() * len(subjects)), pick((1, 2, 3, -1, -2, -3))
        while room > 0:
            heading, lines = subjects[topic % len(subjects)]
            lead = f"\n{heading}: "
            for variants in lines[int(random() * 4) :]:
                sentences.append(lead + variants[int(random() * len(variants))])
                room, lead = room - len(sentences[-1]), ""
                if room <= 0:
                    break
            topic += stride
        for note in notes:
            sentences.insert(int(random() * (len(sentences) + 1)), note)
        text = head + " ".join(sentences).replace(" \n", "\n").lstrip()
        size -= len(text)
        yield text
