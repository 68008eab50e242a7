import re
from collections import Counter
from itertools import combinations

import pytest
import regex

from ds4_assets.episode.jsontext import to_json
from ds4_assets.families.grounded_long_context import FAMILY
from tests.support.archives import DATE, NOUNS, THING, Reader, assert_solves, day, value_of
from tests.support.episodes import sample

BUCKETS = [bucket.name for bucket in FAMILY.buckets]
# Tokenizers that pack three digits together cut text like this first, and never merge across a cut.
PIECES = regex.compile(r"'s|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s+")


def figures_of_members(reader):
    role, group = re.search(rf"whose ([a-z ]+) is now ({THING})", reader.question).groups()
    noun = re.search(
        rf"\b({NOUNS})\b", re.sub(rf"\w+ whose {role} is now {group}", "", reader.question)
    )
    members = [thing for thing in reader.subjects(role) if reader.latest(thing, role)[1] == group]
    for member in members:
        reader.follow(f"the {role} of ", member)
    return {member: reader.follow(f"the {noun[1]} of ", member) for member in members}


def aggregate_total(reader):
    return sum(figures_of_members(reader).values())


def rank_members(reader):
    figures = figures_of_members(reader)
    assert len(set(figures.values())) == len(figures)
    return sorted(figures, key=figures.get, reverse="highest" in reader.question)


def missing_record(reader):
    return [member for member, figure in figures_of_members(reader).items() if figure is None]


def contradiction(reader):
    [(subject, numbers)] = [
        (subject, {one[1], other[1]})
        for (subject, _), versions in reader.history.items()
        for one, other in combinations(versions, 2)
        if one[0] == other[0] and one[2] != other[2]
    ]
    assert sum(len(versions) > 1 for versions in reader.history.values()) > 5
    reader.used = numbers
    return subject


def as_of_date(reader):
    return reader.follow_question(day(re.search(DATE, reader.question)[0]))


def running_balance(reader):
    site, stock = re.search(r"(?:does|at|if) (the \w+ \w+)", reader.question)[1], 0
    for _, number, text in sorted(reader.sentences):
        amount = re.search(r"\d[\d,]*", text)
        if site not in text or not amount or re.search("called off|declined", text):
            continue
        if "count" in text:
            stock, reader.used = 0, set()
        stock += value_of(amount[0]) * (-1 if re.search("sent out| left ", text) else 1)
        reader.used.add(number)
        assert stock > 0
    return stock


SOLVERS = {
    solver.__name__: solver
    for solver in (
        aggregate_total,
        rank_members,
        missing_record,
        contradiction,
        as_of_date,
        running_balance,
    )
}


@pytest.mark.parametrize("bucket", BUCKETS)
def test_the_prompt_alone_leads_to_the_same_answer_and_sources(bucket):
    for task in sample(FAMILY.name, bucket, 4):
        reader = Reader(task)
        assert_solves(task, reader, SOLVERS.get(bucket, Reader.follow_question)(reader))


@pytest.mark.parametrize("bucket", BUCKETS)
def test_prompts_are_long_and_contracts_short(bucket):
    for task in sample(FAMILY.name, bucket, 1):
        pieces = len(PIECES.findall(task.messages[-1]["content"]))
        # A tokenizer with a small vocabulary makes up to 1.2 tokens of a piece.
        assert 16_384 < pieces < 32_000 / 1.2
        assert len(to_json(task.contract)) < 3000


def test_filler_seldom_repeats_itself():
    counts = Counter(text for *_, text in Reader(sample(FAMILY.name, "multi_hop")[-1]).sentences)
    assert len(counts) > 0.6 * counts.total()
