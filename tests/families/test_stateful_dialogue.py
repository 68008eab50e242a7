import re
from decimal import Decimal

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.stateful_dialogue import FAMILY
from ds4_assets.scoring import score
from tests.support.episodes import make, sample, score_reply, verdict_on
from tests.support.labelled import user_turns

NAME = FAMILY.name
BUCKETS = [bucket.name for bucket in FAMILY.buckets]
GUESTS = [{"key": "Guests", "kind": "number", "value": "6"}]
STOCK = [{"key": k, "kind": "number", "value": v} for k, v in (("Pens", "3"), ("Cups", "5"))]
START = [{"key": "Start", "kind": "time", "value": "19:00"}]
CORRECTION = r"it should be (?P<a>\S+), not|I meant (?P<b>\S+)\.$|Read (?P<c>\S+) in place"
UNDO = r"Undo |Take back |strike it out|Scratch "


@pytest.mark.parametrize(
    ("values", "reply", "reason"),
    [
        (GUESTS, "Guests: 4 or 6", "wrong_answer"),
        (GUESTS, "Guests: 4\nGuests: 6", "conflicting_answers"),
        (GUESTS, "Changed from 4 to 6.\n\n**Guests:** 6", "ok"),
        (GUESTS, "Changed from 4 to 6.", "no_answer"),
        (GUESTS, "Guests: 6\nNo wait.\nGuests: 1", "conflicting_answers"),
        (STOCK, "Pens: 5\nCups: 3", "wrong_answer"),
        (STOCK, "- cups: five\n- pens: 3\n\nAnything else?", "ok"),
        (START, "Start: 7 pm", "ok"),
        (START, "Start: 7 am", "wrong_answer"),
    ],
)
def test_verdicts(values, reply, reason):
    assert score_reply({"family": NAME, "answers": [values]}, reply).reason == reason


def test_an_early_slip_fails_and_later_turns_keep_their_credit():
    task = sample(NAME, "booking")[0]
    verdict = verdict_on(task, [{"role": "assistant", "content": "Noted."}, *task.solution[1:]])
    assert verdict.reason == "no_answer"
    assert list(verdict.parts.values()) == [False, True, True, True]


@pytest.mark.parametrize(
    "answers", [[], [[]], [GUESTS, GUESTS], [GUESTS * 2], [[GUESTS[0] | {"kind": "colour"}]]]
)
def test_a_senseless_contract_is_an_error(answers):
    with pytest.raises(ContractError):
        score({"family": NAME, "answers": answers}, [{"role": "assistant", "content": "Hi"}])


@pytest.mark.parametrize("bucket", BUCKETS)
def test_conversations_are_long_enough_and_revise_the_past(bucket):
    for level, length, revisions in (("easy", 4, 1), ("medium", 5, 2), ("hard", 7, 3)):
        for seed in range(10):
            turns = user_turns(make(NAME, bucket, level, seed))
            revising = rf"{UNDO}|it should be|I meant|made a slip"
            assert len(turns) == length
            assert not any("my first message" in turn for turn in turns[:-1])
            assert sum(bool(re.search(revising, turn)) for turn in turns) == revisions


def money(text):
    return Decimal(re.sub("[$€£,]", "", text))


def budget_change(sentence):
    """A budget sentence as [topic, line, other line, amount], read from the words alone."""
    patterns = {
        "payment for": r"(?:I spent|We paid) (?P<sum>\S+) (?:on|for) (?P<line>\w+)\.",
        "refund for": r"A refund of (?P<sum>\S+) goes back into (?P<line>\w+)\.",
        "move from": r"Move (?:half of .* for|(?P<sum>\S+) from) (?P<line>\w+)( to \w+)\.",
        "top-up of": r"Top up (?P<line>\w+) with new money until it has (?P<sum>\S+) left\.",
    }
    for kind, pattern in patterns.items():
        if found := re.fullmatch(pattern, sentence):
            to = found[3] if kind == "move from" else ""
            return [f"the {kind} {found['line']}{to}", found["line"], to[4:], found["sum"]]
    return None


def budget_after(start, log):
    left = dict(start)
    for topic, line, other, said in log:
        amount = money(said) if said else left[line] / 2
        if "top-up" in topic:
            left[line] = amount
        else:
            left[line] += amount if "refund" in topic else -amount
        if other:
            left[other] += amount
    return left


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_budget_answers_follow_from_the_users_words(level):
    for seed in range(60):
        task = make(NAME, "budget", level, seed)
        turns, log = user_turns(task), []
        start = {x: money(n) for n, x in re.findall(r"([$€£][\d,]+) for (\w+)", turns[0])}
        for turn, values in zip(turns, task.contract["answers"], strict=True):
            quoted = re.search('"(.*)"', turn)
            supposed = [budget_change(quoted[1])] if re.search("Suppose|pretend", turn) else []
            said = re.sub('".*"', "", turn).replace(". Read", "; Read")
            for sentence in re.split(r"(?<=\.) ", said):
                named = [change for change in log if re.search(rf"{change[0]}\b", sentence)]
                if change := budget_change(sentence):
                    log.append(change)
                elif found := re.search(CORRECTION, sentence):
                    (target,) = named
                    target[3] = found[found.lastgroup]
                elif re.search(UNDO, sentence):
                    (target,) = named or log[-1:]
                    log = [change for change in log if change is not target]
            for value in values:
                key = value["key"].removesuffix(" originally")
                left = budget_after(start, log + supposed) if key == value["key"] else start
                if key == "Fullest category":
                    assert [x for x in left if left[x] == max(left.values())] == [value["value"]]
                else:
                    gold = sum(left.values()) if key == "Total left" else left[key.split()[-1]]
                    assert money(value["value"]) == gold, (seed, turn)
