"""Reading an archive's prompt as a model must, from its text alone, and spoiling replies to it."""

import re
from collections import defaultdict
from datetime import datetime

from ds4_assets.families._shared.archive.filler import LEAD_INS
from ds4_assets.families._shared.archive.settings import SETTINGS
from ds4_assets.grading.citations import cite

TIERS = [tier for setting in SETTINGS for tier in setting.tiers]
ROLES = {tier.link.verb: tier.link.role for tier in TIERS}
NOUNS = "|".join(sorted({*ROLES.values(), *(tier.measure.noun for tier in TIERS)}))
THING = r"(?:the mv \w+|the \w+ \w+|\w+ \w\w-\d{4}|\w+ \w+)"
VALUE = rf"(?:[\d,]+ [a-z ]+|{THING})"
DATE = r"\d+ [A-Za-z]+ 202\d"
PATH = rf"((?:the (?:{NOUNS}) of )+)"
STATEMENTS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:the register gives |a check put )?the (?P<noun>{NOUNS}) of (?P<subject>{THING}) "
        rf"(?:is|as|at|stands at) (?P<value>{VALUE})",
        rf"(?P<value>{THING}) is the (?P<noun>{NOUNS}) of (?P<subject>{THING})",
        rf"(?P<subject>{THING}) is (?:listed as being )?(?P<noun>{'|'.join(ROLES)}) "
        rf"(?P<value>{THING})",
    )
]
LEAD_IN = re.compile(f"^(?:{'|'.join(filter(None, LEAD_INS)).lower()})")


def day(text):
    return datetime.strptime(text, "%d %B %Y")


def value_of(text):
    return int(text.split()[0].replace(",", "")) if text[0].isdigit() else text


class Reader:
    """All in lower case. `used` collects the documents that look-ups have relied on."""

    def __init__(self, task):
        body, self.question = task.messages[-1]["content"].lower().split("\n\nquestion: ")
        self.sentences, self.history, self.used = [], defaultdict(list), set()
        for document in body.split("\n\n")[1:]:
            head, text = document.split("\n", 1)
            number, date = int(re.search(r"\d+", head)[0]), day(head.split(", ")[1])
            for sentence in re.split(r"\.\s", text.removesuffix(".")):
                self._read(date, number, LEAD_IN.sub("", sentence))

    def _read(self, date, number, sentence):
        self.sentences.append((date, number, sentence))
        for pattern in STATEMENTS:
            if found := pattern.fullmatch(sentence):
                key = found["subject"], ROLES.get(found["noun"], found["noun"])
                self.history[key].append((date, number, value_of(found["value"])))

    def latest(self, subject, noun, when=datetime.max):
        known = sorted(item for item in self.history.get((subject, noun), []) if item[0] <= when)
        assert len({date for date, *_ in known}) == len(known), "two versions share a date"
        return known[-1][1:] if known else (None, None)

    def follow(self, path, subject, when=datetime.max):
        """Where a path such as "the owner of the carrier of " leads, or None."""
        for noun in reversed(re.findall(NOUNS.join(["the (", ") of "]), path)):
            number, subject = self.latest(subject, noun, when)
            if number is None:
                return None
            self.used.add(number)
        return subject

    def follow_question(self, when=datetime.max):
        return self.follow(*re.search(rf"{PATH}({THING})", self.question).groups(), when)

    def subjects(self, noun):
        return [subject for subject, key in self.history if key == noun]


def assert_solves(task, reader, answer):
    """The reader's answer and documents are the contract's, and no other document would do."""
    found = answer if isinstance(answer, list) else ["not stated" if answer is None else answer]
    expected = task.contract["answer"]["value"].lower().split(", ")
    assert len(found) == len(expected), task.seed
    for mine, theirs in zip(found, expected, strict=True):
        assert f" {theirs} " in f" {mine} ", task.seed
    assert reader.used == {source["document"] for source in task.contract["sources"]}, task.seed
    for versions in reader.history.values():
        for _, number, value in versions:
            stating = {other for _, other, said in versions if said == value}
            assert number not in reader.used or stating == {number}, "a fact has a second source"


def spoiled(task):
    """Replies that are one step from right, each with the reason that it must get."""
    contract, reply = task.contract, task.solution[0]["content"]
    style, sources = contract["style"], [source["document"] for source in contract["sources"]]
    every = range(1, contract["documents"] + 1)
    first, last = cite(style, sources[0]), cite(style, sources[-1])
    leads = [number for numbers in contract.get("leads", {}).values() for number in numbers]
    other = cite(style, min(set(every) - {*sources, *contract.get("allowed", []), *leads}))
    body, _, answer = reply.rpartition("Answer: ")
    wrong = str(int(answer) + 1) if answer.isdigit() else "Aldermoor"
    if ", " in answer:
        wrong = answer.partition(", ")[2]
    yield "wrong_answer", f"{body}Answer: {wrong}"
    yield "wrong_answer", f"{body}Answer: {answer} or {wrong}"
    yield "wrong_answer", f"{body}Answer: not {answer}"
    yield "no_answer", body
    yield "no_citations", f"Answer: {answer}"
    yield "irrelevant_citation", reply.replace(last, other)
    yield "irrelevant_citation", reply.replace(first, "".join(cite(style, n) for n in every))
    each = (f"{', '.join(contract.get('leads', {}))} {cite(style, n)}.\n" for n in every)
    yield "irrelevant_citation", "".join(each) + reply
    yield "invented_citation", reply.replace(first, first + cite(style, 9999))
    yield "misplaced_citation", f"See {first}.\n{reply.replace(first, '')}"
    if len(sources) > 1:
        yield "missing_citation", reply.replace(last, "")
        swapped = reply.replace(first, "\0").replace(last, first).replace("\0", last)
        yield "misplaced_citation", swapped
    if answer != "not stated":
        yield "wrong_answer", f"{body}Answer: not stated"


def near_misses(task):
    for number, (reason, reply) in enumerate(spoiled(task)):
        yield f"{number}: {reason}", [reply]
