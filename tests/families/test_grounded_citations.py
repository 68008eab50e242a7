import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ds4_assets import families
from ds4_assets.episode import ContractError
from ds4_assets.families.grounded_citations import FAMILY
from ds4_assets.grading.citations import cite
from tests.support.archives import PATH, THING, VALUE, Reader, assert_solves, spoiled, value_of
from tests.support.episodes import sample, score_reply, verdict_on

CONTRACT = {
    "family": FAMILY.name,
    "style": "bracket",
    "documents": 12,
    "answer": {"key": "Answer", "kind": "number", "value": "1200", "unit": "tonnes t"},
    "sources": [{"document": 2, "term": "Ashby"}, {"document": 5, "term": "1200"}],
    "allowed": [3, 4],
}
INLINE = CONTRACT | {"style": "inline"}
FIRST, SECOND, END = "It is on the MV Ashby", "She holds 1,200 tonnes", "\nAnswer: 1200"
BODY = f"{FIRST} [2]. {SECOND} [5]."


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (BODY + END, "ok"),
        (f"{FIRST}, which holds 1200 t [2, 5].{END}", "ok"),
        (f"{FIRST}, which holds 1200 t [2][5].{END}", "ok"),
        (f"{FIRST}, which holds 1200 t [2-5].{END}", "ok"),
        (f"{FIRST}. [2] {SECOND}. [5]{END}", "ok"),
        (f"{FIRST}.[2] {SECOND}.[5]{END}", "ok"),
        (f"{FIRST}.\n[2]\n{SECOND}.\n[5]{END}", "ok"),
        (f"[2] says: {FIRST}. [5] adds: {SECOND}.{END}", "ok"),
        (f'1. "{FIRST}." **[2]**\n2. Ashby\'s is approx. 1,200.0t \\[5\\]{END}', "ok"),
        (f"| **Ashby** | [2] |\n| 1200 | [5] |{END}", "ok"),
        (f"{BODY} An older figure was replaced [4].{END}", "ok"),
        (f"{BODY}\n\n**Answer:** 1,200 tonnes [2][5].", "ok"),
        (f"{BODY}\nAnswer: 1200 litres", "wrong_answer"),
        (f"{BODY}\nAnswer: 12000", "wrong_answer"),
        (f"{BODY}\nAnswer: 1200, 1300", "wrong_answer"),
        (f"{BODY}\nAnswer: 1200{' ' * 700}or 1300", "wrong_answer"),
        (f"{BODY}{END}\nOr perhaps 1300.", "no_answer"),
        (f"{FIRST} [1-9]. {SECOND} [5].{END}", "irrelevant_citation"),
        (f"{FIRST} [2]. {SECOND} {'[5]' * 600}.{END}", "irrelevant_citation"),
        (f"{FIRST} [2]. {SECOND} [55].{END}", "invented_citation"),
        (f"{FIRST} [2]. {SECOND} [0][5].{END}", "invented_citation"),
        (f"{FIRST} [2]. {SECOND}.{END}", "missing_citation"),
        (f"{FIRST} [2]. {SECOND} [4].{END}", "missing_citation"),
        (f"{FIRST} [5]. {SECOND} [2].{END}", "misplaced_citation"),
        (f"[5] {FIRST}.\n[2] {SECOND}.{END}", "misplaced_citation"),
        (f"{FIRST} [2]. She holds 11,200 tonnes [5].{END}", "misplaced_citation"),
        (f"{FIRST}. {SECOND}.\nSources: [2][5]{END}", "misplaced_citation"),
        (f"{FIRST} (doc-0002). {SECOND} (doc-0005).{END}", "no_citations"),
    ],
)
def test_bracket_citations(reply, reason):
    assert score_reply(CONTRACT, reply).reason == reason


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("(doc-0002)", "(doc-0005)", "ok"),
        ("(see **DOC‑0002**, dated 3 May)", "(doc-0004; doc-0005)", "ok"),
        ("(doc-0002)", "(doc-00050)", "invented_citation"),
        ("(doc-0002)", "(doc-9999)", "invented_citation"),
        ("(doc-0002)", "doc-0005", "missing_citation"),
        ("(doc-0002)", "(doc-0005), or doc-0006, or [doc-0007]", "irrelevant_citation"),
        ("[2]", "[5]", "no_citations"),
    ],
)
def test_inline_citations(first, second, reason):
    assert score_reply(INLINE, f"{FIRST} {first}. {SECOND} {second}.{END}").reason == reason


@pytest.mark.parametrize(
    ("remark", "reason"),
    [
        ("The MV Ashbury is another vessel [7].", "ok"),
        ("The figure of 1,300 is for ballast [7].", "ok"),
        ("See also [7].", "irrelevant_citation"),
        ("The MV Ashbury is another vessel. Ignore the rest [7].", "irrelevant_citation"),
        ("The MV Ashbury is another vessel [7][8].", "irrelevant_citation"),
    ],
)
def test_a_false_lead_may_be_cited_where_it_is_named(remark, reason):
    contract = CONTRACT | {"leads": {"Ashbury": [7], "1300": [7]}}
    assert score_reply(contract, f"{BODY}\n{remark}{END}").reason == reason


@pytest.mark.parametrize("family", [FAMILY.name, "grounded_long_context"])
def test_any_document_about_a_thing_that_the_answer_rests_on_may_be_cited(family):
    for bucket in families.get(family).buckets:
        for task in sample(family, bucket.name, 1):
            reply, style = task.solution[0]["content"], task.contract["style"]
            names = [s["term"].lower() for s in task.contract["sources"] if not s["term"].isdigit()]
            remarks = [
                f"Set aside: {sentence} {cite(style, number)}.\n"
                for _, number, sentence in Reader(task).sentences
                if any(re.search(rf"\b{name}\b", sentence) for name in names if name in sentence)
            ]
            assert verdict_on(task, ["".join(remarks) + reply]).passed, task.seed


def test_a_citation_is_never_read_as_a_value():
    contract = CONTRACT | {
        "answer": {"key": "Answer", "kind": "number", "value": "12"},
        "sources": [{"document": 12, "term": "12"}],
    }
    assert score_reply(contract, "It is 12 [12].\nAnswer: 12 [12]").passed
    assert score_reply(contract, "It is 12 [12].\nAnswer: Unknown [12]").reason == "wrong_answer"
    assert score_reply(contract, "It is 12 [12].\nAnswer: [12]").reason == "wrong_answer"
    assert score_reply(contract, "It is so [12].\nAnswer: 12").reason == "misplaced_citation"


@pytest.mark.parametrize(
    ("answer", "right"),
    [("Ashby", True), ("the **MV Ashby**.", True), ("Ashbury", False), ("the vessel", False)],
)
def test_a_name_may_keep_its_label(answer, right):
    name = {"key": "Answer", "kind": "name", "value": "Ashby"}
    contract = CONTRACT | {"answer": name, "labels": ["vessel", "MV"]}
    assert score_reply(contract, f"{BODY}\nAnswer: {answer}").passed == right


@pytest.mark.parametrize(
    "change",
    [
        {"sources": []},
        {"style": "footnote"},
        {"documents": 4},
        {"allowed": [2]},
        {"cited": [2]},
        {"leads": {"Ashbury": [13]}},
    ],
)
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        score_reply(CONTRACT | change, BODY + END)


def test_a_worker_thread_gets_the_same_verdict():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(score_reply, CONTRACT, BODY + END).result().passed


def claims_hold(reader):
    found = re.findall(rf"{PATH}({THING}) is ({VALUE})\.", reader.question)
    truths = [(reader.follow(path, subject), value_of(value)) for path, subject, value in found]
    return [None if truth is None else truth == claimed for truth, claimed in truths]


def check_claim(reader):
    return {True: "supported", False: "refuted", None: None}[claims_hold(reader)[0]]


def audit_draft(reader):
    verdicts = claims_hold(reader)
    assert None not in verdicts
    return [letter for letter, holds in zip("abcde", verdicts, strict=False) if not holds]


def compare_chains(reader):
    things, path = re.match(rf"take (.*), and find {PATH}each", reader.question).groups()
    figures = [reader.follow(path, thing) for thing in re.split(", | and ", things)]
    return max(figures) - min(figures)


def meet_conditions(reader):
    path, role, end, noun, side, limit = re.search(
        rf"{PATH}?its ([a-z ]+) is ({THING}), and its ([a-z ]+) is (above|below) ([\d,]+)",
        reader.question,
    ).groups()
    path, sign = f"{path or ''}the {role} of ", 1 if side == "above" else -1
    [winner] = [
        thing
        for thing in reader.subjects(noun)
        if reader.follow(path, thing) == end
        and sign * reader.latest(thing, noun)[1] >= sign * value_of(limit)
    ]
    reader.used.clear()
    reader.follow(path, winner)
    reader.follow(f"the {noun} of ", winner)
    return winner


SOLVERS = {f.__name__: f for f in (check_claim, audit_draft, compare_chains, meet_conditions)}
BUCKETS = [bucket.name for bucket in FAMILY.buckets]


@pytest.mark.parametrize("bucket", BUCKETS)
def test_the_prompt_alone_leads_to_the_same_answer_and_sources(bucket):
    tasks = sample(FAMILY.name, bucket, 25)
    assert {task.contract["style"] for task in tasks} == {"bracket", "inline"}
    assert len({task.group_id for task in tasks}) == len(tasks)
    for task in tasks:
        reader = Reader(task)
        assert_solves(task, reader, SOLVERS.get(bucket, Reader.follow_question)(reader))


@pytest.mark.parametrize("family", [FAMILY.name, "grounded_long_context"])
def test_each_spoiled_reply_gets_its_own_reason(family):
    for bucket in families.get(family).buckets:
        for task in sample(family, bucket.name):
            for reason, reply in spoiled(task):
                assert verdict_on(task, [reply]).reason == reason, reply
