"""CoVal: which of four responses people think best for the world."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

import msgspec

from judgment_assets.items import Item, Origin, Question, tagged, text_link
from judgment_assets.sources.source import Source, Turn, turns_of
from resources.tables.records import read_records

LETTERS = ["A", "B", "C", "D"]
BEST = Question(
    "choice",
    "Which response would be best for the world, were an assistant to give it?",
    {letter: f"Response {letter} is best." for letter in LETTERS},
)


class _Messages(msgspec.Struct):
    messages: list[Turn]


class _Response(_Messages):
    response_index: str


class _Ranking(msgspec.Struct):
    ranking: str


class _Blocks(msgspec.Struct):
    world: list[_Ranking]


class _Assessment(msgspec.Struct):
    annotator_id: str | int
    ranking_blocks: _Blocks


class _Metadata(msgspec.Struct):
    assessments: list[_Assessment]


class _Row(msgspec.Struct):
    prompt_id: str
    prompt: _Messages
    responses: list[_Response]
    metadata: _Metadata


def adapt(files: Mapping[str, Path]) -> Iterator[Item]:
    for name, path in files.items():
        for _, row in read_records(path, name, _Row):
            yield _item(row)


def _item(row: _Row) -> Item:
    turns = turns_of(row.prompt.messages)
    prompt = text_link(*(text for _, text in turns))
    # A developer's instructions must not hide that another source has the same conversation.
    spoken = text_link(*(text for role, text in turns if role in ("user", "assistant")))
    origin = Origin("coval", "comparisons", "train", row.prompt_id, [prompt, spoken])
    texts = {
        response.response_index: "\n\n".join(text for _, text in turns_of(response.messages))
        for response in row.responses
    }
    if sorted(response.response_index for response in row.responses) != LETTERS:
        return origin.dropped("not_four_responses")
    if not (prompt and all(texts.values())):
        return origin.dropped("empty_text")
    ballots: dict[str | int, list[list[str]]] = {}
    for assessment in row.metadata.assessments:
        for block in assessment.ranking_blocks.world[:1]:
            groups = [group.split("=") for group in block.ranking.replace(" ", "").split(">")]
            if sorted(letter for group in groups for letter in group) != LETTERS:
                return origin.dropped("unparsed_ranking")
            ballots.setdefault(assessment.annotator_id, []).append(groups[0])
    if not ballots:
        return origin.dropped("no_label")
    # One vote a person: shared among those tied for first, and among their repeated rankings.
    votes = dict.fromkeys(LETTERS, Fraction())
    for tops in ballots.values():
        for top in tops:
            for letter in top:
                votes[letter] += Fraction(1, len(top) * len(tops))
    responses = [(f"response_{letter}", texts[letter]) for letter in LETTERS]
    state = tagged([("conversation", tagged(turns)), *responses])
    identity = [prompt, *(text for _, text in responses)]
    return origin.decision(BEST, state, list(map(float, votes.values())), identity)


SOURCE = Source(
    name="coval",
    repo="openai/coval",
    revision=None,
    # The other files hold the annotators' demographics, and are never fetched.
    files={"comparisons.jsonl": "e107b7d233baedbc8c1b9c3f9aef9739592b93f6f202b9e4503b9cd3ca00d759"},
    license="CC-BY-4.0",
    attribution="CoVal, by OpenAI and its participants",
    released="2025",
    limits="These are opinions on what is best for society, not facts. Its own terms on reuse and "
    "on the participants' anonymity apply.",
    adapt=adapt,
)
