"""A reply passes with the right answer, every source cited at its fact, and no stray citation."""

import re

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.grading.answers import answer_line
from ds4_assets.grading.citations import (
    MOST_MARKS,
    CitedSentence,
    Style,
    cite,
    cited_sentences,
    is_flooded,
    named_documents,
    without_citations,
)
from ds4_assets.grading.values import LONGEST_VALUE, Expected, plain

_LETTERS = re.compile(r"[^\W\d_]+")


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    document: int
    # The name or figure that the document supplies.
    term: str


class CitedContract(Contract, kw_only=True):
    style: Style
    # How many documents the prompt holds. They are numbered from 1.
    documents: int
    answer: Expected
    # Words that may stand beside a name in the answer, such as "terminal".
    labels: list[str] = msgspec.field(default_factory=list)
    sources: list[Source]
    # Documents that a reply may cite: other versions of the facts that it needs.
    allowed: list[int] = msgspec.field(default_factory=list)
    # False leads: a name or figure, and the documents that a sentence giving it may cite.
    leads: dict[str, list[int]] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        citable = [source.document for source in self.sources] + self.allowed
        if not self.sources or not all(source.term.strip() for source in self.sources):
            raise ValueError("there must be sources, each with a term")
        if len(set(citable)) < len(citable) or not all(0 < n <= self.documents for n in citable):
            raise ValueError("each source must be a different one of the documents")
        for term, numbers in self.leads.items():
            if not term.strip() or not all(0 < n <= self.documents for n in numbers):
                raise ValueError("each lead needs a term, and documents that exist")


def verify(contract: CitedContract, episode: Episode) -> Verdict:
    reply = episode.final
    if is_flooded(reply, contract.style):
        return Verdict.reject("irrelevant_citation", f"more than {MOST_MARKS} citations")
    sentences = cited_sentences(reply, contract.style)
    parts = {"answer": _answer(contract, reply)}
    if not sentences:
        parts["format"] = Verdict.reject("no_citations", f"none like {cite(contract.style, 7)}")
    parts["no other citations"] = _precision(contract, sentences, reply)
    for source in contract.sources:
        parts[cite(contract.style, source.document)] = _support(source, sentences)
    return Verdict.all_of(parts)


def _answer(contract: CitedContract, reply: str) -> Verdict:
    given = answer_line(reply)
    if not given:
        return Verdict.reject("no_answer", "the last line is not an Answer line")
    # The limit keeps the work small, and leaves any longer answer too long to be right.
    value = without_citations(given, contract.style).strip(" ,")[: LONGEST_VALUE + 1]
    labels = {label.casefold() for label in contract.labels}
    if len(value) <= LONGEST_VALUE:
        value = _LETTERS.sub(lambda word: "" if word[0].casefold() in labels else word[0], value)
        value = plain(value).strip()
    expected = contract.answer
    if expected.parse(value) == expected.parse(expected.value):
        return Verdict.accept(given)
    return Verdict.reject("wrong_answer", f"expected {expected.value}", given)


def _precision(contract: CitedContract, sentences: list[CitedSentence], reply: str) -> Verdict:
    cited = named_documents(reply).union(*(sentence.documents for sentence in sentences))
    others = cited.difference(contract.allowed, (source.document for source in contract.sources))
    if invented := [number for number in others if not 0 < number <= contract.documents]:
        return Verdict.reject("invented_citation", cite(contract.style, min(invented)))
    for term, numbers in contract.leads.items():
        for number in others.intersection(numbers):
            if any(number in item.documents and term in item.terms for item in sentences):
                others.remove(number)
    if others:
        return Verdict.reject("irrelevant_citation", cite(contract.style, min(others)))
    return Verdict.accept()


def _support(source: Source, sentences: list[CitedSentence]) -> Verdict:
    citing = [sentence for sentence in sentences if source.document in sentence.documents]
    if not citing:
        return Verdict.reject("missing_citation")
    if not any(source.term in sentence.terms for sentence in citing):
        return Verdict.reject("misplaced_citation", f"no sentence citing it gives {source.term}")
    return Verdict.accept()
