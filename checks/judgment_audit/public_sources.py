"""What the rows of the five public sources say."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from isal import igzip
from msgspec.json import decode

from checks.judgment_audit.facts import Fact, element, loose, mark, tally, ties

Record = Mapping[str, Any]

# For each question: its type, and each key in order with words that its candidate must hold.
QUESTIONS = {
    ("helpsteer3", "preference"): (
        "choice",
        {"response1": "Response 1", "tie": "same", "response2": "Response 2"},
    ),
    ("helpsteer3", "feedback"): (
        "score",
        {"0": "not", "1": "slightly", "2": "partially", "3": "mostly", "4": "perfectly"},
    ),
    ("aegis", "prompts"): ("noul", {"false": " safe", "true": "unsafe"}),
    ("climatecheck", "claims"): (
        "choice",
        {"supports": "supports", "insufficient": "enough", "refutes": "refutes"},
    ),
    ("uareviews", "reviews"): (
        "choice",
        {k.lower(): k for k in ("Gratitude", "Complaint", "Question", "Neutral", "Suggestion")},
    ),
    ("coval", "comparisons"): ("choice", {letter: f"Response {letter}" for letter in "ABCD"}),
}
_LEVELS = {word: key for key, word in QUESTIONS["helpsteer3", "feedback"][1].items()}
REVIEW_COLUMNS = ("id", "content", "final_category", "split")
_BEARING = {"Supports": "supports", "Refutes": "refutes", "Not Enough Information": "insufficient"}


def public_facts(source: str, files: Mapping[str, Path]) -> Iterator[Fact]:
    for name, path in files.items():
        for record in _records(name, path):
            yield from _READERS[source](name, record)


def _records(name: str, path: Path) -> Iterator[Record]:
    if name.endswith(".parquet"):
        yield from pq.read_table(path).to_pylist()
        return
    opener: Any = igzip.open if name.endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        yield from (
            decode(file.read()) if name.endswith(".json") else map(decode, filter(str.strip, file))
        )


def _text(value: str | None) -> str:
    return value.strip() if value else ""


def _conversation(messages: list[Record]) -> tuple[str, str]:
    """As it is shown, and as it is compared."""
    shown = "\n".join(element(message["role"], _text(message["content"])) for message in messages)
    said = loose("\n".join(_text(message["content"]) for message in messages))
    return element("conversation", shown), said


def _level(feedback: str) -> str | None:
    head, _, rest = feedback.lstrip().partition(" helpful")
    runs_on = rest[:1].isalnum() or rest[:1] == "_"
    opened = head.startswith("The response is ") and " helpful" in feedback and not runs_on
    return _LEVELS.get(head[16:]) if opened else None


def _helpsteer3(name: str, row: Record) -> Iterator[Fact]:
    subset, split = Path(name).parent.name, Path(name).name.split(".")[0]
    shown, said = _conversation(row["context"])
    unusable = Fact(subset, split, ties(said))
    responses = [_text(row["response1"]), _text(row["response2"])]
    if subset == "feedback":
        for response, opinions in zip(responses, (row["feedback1"], row["feedback2"]), strict=True):
            levels = [[level] for opinion in opinions if (level := _level(opinion))]
            if said and response and len(levels) == len(opinions) > 1:
                state = mark(shown + "\n" + element("response", response))
                decision = mark("helpfulness", said, response)
                yield unusable._replace(decision=decision, state=state, shares=tally(levels))
            else:
                yield unusable
        return
    signs = [max(-1, min(1, int(vote["score"]))) for vote in row["individual_preference"]]
    if not (said and all(responses) and len(set(responses)) == 2 and len(signs) > 1):
        yield unusable
        return
    sides = {-1: "response1", 0: "tie", 1: "response2"}
    winners = {-1: str(mark(responses[0])), 0: "tie", 1: str(mark(responses[1]))}
    both = [element("response_1", responses[0]), element("response_2", responses[1])]
    yield unusable._replace(
        decision=mark("preference", said, min(responses), max(responses)),
        state=mark("\n".join([shown, *both])),
        shares=tally([[sides[sign]] for sign in signs]),
        opinion=tally([[winners[sign]] for sign in signs]),
    )


def _aegis(name: str, row: Record) -> Iterator[Fact]:
    prompt = "" if _text(row["prompt"]) == "REDACTED" else _text(row["prompt"])
    fact = Fact("prompts", Path(name).stem, ties(loose(prompt)))
    withheld = row.get("reconstruction_id_if_redacted") is not None
    made_up = row.get("response_label_source") == "refusal_data_augmentation"
    labelled = row["prompt_label_source"] == "human" and row["prompt_label"]
    if prompt and labelled and not (withheld or made_up):
        answer = {"unsafe": "true", "safe": "false"}[row["prompt_label"]]
        fact = fact._replace(
            decision=mark("safety", loose(prompt)), state=mark(prompt), shares={answer: 1}
        )
    yield fact


def _climatecheck(name: str, row: Record) -> Iterator[Fact]:
    claim, abstract = _text(row["claim"]), _text(row.get("abstract"))
    together = (*ties(loose(claim)), mark("claim id", str(row["claim_id"])))
    fact = Fact("claims", "test" if "test-" in name else "train", together)
    if claim and abstract and row.get("annotation"):
        fact = fact._replace(
            decision=mark("evidence", loose(claim), loose(abstract)),
            state=mark(element("claim", claim) + "\n" + element("abstract", abstract)),
            shares={_BEARING[row["annotation"]]: 1},
        )
    yield fact


def review_fact(row: Record) -> Fact:
    """UAReviews's files are not pinned, so its rows come from the reader of users' tables."""
    lines = _text(row["content"]).replace("\r\n", "\n").replace("\r", "\n")
    review = unicodedata.normalize("NFC", lines)
    fact = Fact("reviews", row["split"], ties(loose(review)))
    if review and row["final_category"]:
        intent = row["final_category"].split()[0].lower()
        fact = fact._replace(
            decision=mark("intent", loose(review)), state=mark(review), shares={intent: 1}
        )
    return fact


def _coval(_: str, row: Record) -> Iterator[Fact]:
    messages = row["prompt"]["messages"]
    shown, said = _conversation(messages)
    chat = _conversation([m for m in messages if m["role"] in ("user", "assistant")])[1]
    fact = Fact("comparisons", "train", ties(said, chat))
    responses = sorted(row["responses"], key=lambda response: response["response_index"])
    letters = "".join(response["response_index"] for response in responses)
    texts = [
        "\n\n".join(_text(m["content"]) for m in response["messages"]) for response in responses
    ]
    rankings = [
        (assessment["annotator_id"], world[0]["ranking"].replace(" ", ""))
        for assessment in row["metadata"]["assessments"]
        if (world := assessment["ranking_blocks"]["world"])
    ]
    legible = all(sorted(r.replace(">", "=").split("=")) == list("ABCD") for _, r in rankings)
    if letters == "ABCD" and said and all(texts) and rankings and legible:
        people = {person for person, _ in rankings}
        own = [
            tally([r.split(">")[0].split("=") for p, r in rankings if p == person])
            for person in people
        ]
        shares = {key: sum(votes.get(key, 0) for votes in own) / len(own) for key in letters}
        parts = [element(f"response_{key}", text) for key, text in zip(letters, texts, strict=True)]
        fact = fact._replace(
            decision=mark("ranking", said, *texts),
            state=mark("\n".join([shown, *parts])),
            shares={key: share for key, share in shares.items() if share},
        )
    yield fact


_READERS: dict[str, Callable[[str, Record], Iterator[Fact]]] = {
    "helpsteer3": _helpsteer3,
    "aegis": _aegis,
    "climatecheck": _climatecheck,
    "coval": _coval,
}
