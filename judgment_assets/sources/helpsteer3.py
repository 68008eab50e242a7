"""HelpSteer3: which of two responses is better, and how helpful each is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import msgspec

from judgment_assets.items import Item, Origin, Question, digest, score_question, tagged, text_link
from judgment_assets.sources.source import Source, Turn, turns_of
from resources.tables.records import read_records

FEWEST_RATERS = 2
LEVELS = ("not", "slightly", "partially", "mostly", "perfectly")

PREFERENCE = Question(
    "choice",
    "Which response answers the user's last message better?",
    {
        "response1": "Response 1 is better.",
        "tie": "The two are about the same.",
        "response2": "Response 2 is better.",
    },
)
HELPFULNESS = score_question(
    "How helpful is the response to the user's last message?",
    (f"The response is {level} helpful." for level in LEVELS),
)

# A comma or "because" may follow, so the opening ends at a word boundary and not a full stop.
_OPENING = re.compile(rf"\s*The response is ({'|'.join(LEVELS)}) helpful\b")


class _Pair(msgspec.Struct):
    context: list[Turn]
    response1: str | None
    response2: str | None


class _Vote(msgspec.Struct):
    score: int


class _Preference(_Pair):
    individual_preference: list[_Vote]


class _Feedback(_Pair):
    feedback1: list[str]
    feedback2: list[str]


def adapt(files: Mapping[str, Path]) -> Iterator[Item]:
    # Most conversations come several times, and folding one takes far longer than hashing it.
    links: dict[str, str] = {}
    for name, path in files.items():
        subset, split = name.removesuffix(".jsonl.gz").split("/")
        for _, row in read_records(
            path, name, _Preference if subset == "preference" else _Feedback
        ):
            turns = turns_of(row.context)
            conversation = tagged(turns)
            if (seen := digest(*(text for _, text in turns))) not in links:
                links[seen] = text_link(*(text for _, text in turns))
            first, second = (row.response1 or "").strip(), (row.response2 or "").strip()
            # The source has no ids, and line numbers would make the result depend on the order.
            origin = Origin(
                "helpsteer3", subset, split, digest(conversation, first, second), [links[seen]]
            )
            if subset == "preference":
                yield _preference(origin, conversation, first, second, row.individual_preference)
                continue
            for slot, response, feedback in ((1, first, row.feedback1), (2, second, row.feedback2)):
                own = replace(origin, id=f"{origin.id}/response{slot}")
                yield _helpfulness(own, conversation, response, feedback)


def _preference(origin: Origin, context: str, first: str, second: str, given: list[_Vote]) -> Item:
    if not (origin.links[0] and first and second):
        return origin.dropped("empty_text")
    if first == second:
        return origin.dropped("identical_responses")
    if len(given) < FEWEST_RATERS:
        return origin.dropped("too_few_raters")
    # A negative score prefers response 1.
    scores = [vote.score for vote in given]
    votes = [sum(s < 0 for s in scores), scores.count(0), sum(s > 0 for s in scores)]
    state = tagged([("conversation", context), ("response_1", first), ("response_2", second)])
    identity = [origin.links[0], *sorted([first, second])]
    return origin.decision(PREFERENCE, state, votes, identity, mirrored=first > second)


def _helpfulness(origin: Origin, context: str, response: str, feedback: list[str]) -> Item:
    if not (origin.links[0] and response):
        return origin.dropped("empty_text")
    if len(feedback) < FEWEST_RATERS:
        return origin.dropped("too_few_raters")
    levels = [found[1] for text in feedback if (found := _OPENING.match(text))]
    if len(levels) < len(feedback):
        return origin.dropped("unparsed_feedback")
    state = tagged([("conversation", context), ("response", response)])
    votes = [levels.count(level) for level in LEVELS]
    return origin.decision(HELPFULNESS, state, votes, [origin.links[0], response])


SOURCE = Source(
    name="helpsteer3",
    repo="nvidia/HelpSteer3",
    revision="f6d145777bcbde96137596340fab89793acd1031",
    files={
        "preference/train.jsonl.gz": (
            "32b52e1d378f8dab1e4c9ae549da49a5d6fc0875aeafe3f9139e6053beb906bb"
        ),
        "preference/validation.jsonl.gz": (
            "cd0d8b6efd7869a44c1b5ff91701232062555829b3c838abfd770d7dab6c7861"
        ),
        "feedback/train.jsonl.gz": (
            "6f51cf5b7224436b0c5a4c80b280eddc566f7d2b589f5a4be0ba7a3637f0519c"
        ),
        "feedback/validation.jsonl.gz": (
            "b86f71581a83f610ec5416029422f84ff1fc005e77b56c7634486ef9f6f12ceb"
        ),
    },
    license="CC-BY-4.0",
    attribution="HelpSteer3, by NVIDIA and its raters",
    released="2025",
    limits="Only the three raters in closest agreement were published, so disagreement is "
    "understated. Models wrote the responses.",
    adapt=adapt,
)
