import re
from functools import partial
from itertools import product

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.stateful_dialogue import FAMILY
from ds4_assets.scoring import score
from tests.support import dialogue_readers
from tests.support.episodes import make, sample, score_reply, verdict_on
from tests.support.labelled import user_turns

NAME = FAMILY.name
BUCKETS = [bucket.name for bucket in FAMILY.buckets]
GUESTS = [{"key": "Guests", "kind": "number", "value": "6"}]
STOCK = [{"key": k, "kind": "number", "value": v} for k, v in (("Pens", "3"), ("Cups", "5"))]
START = [{"key": "Start", "kind": "time", "value": "19:00"}]
CORRECTIONS = [
    r"it should be (?P<new>.*), not (?P<old>.*)",
    r"I said (?P<old>.*), but I meant (?P<new>.*)",
    r"Read (?P<new>.*) in place of (?P<old>.*)",
]
UNDO_OF_LAST = "the last change|most recent change"
REVISION = "Undo |Take back |strike it out|Scratch |it should be|I meant|made a slip"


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
            assert len(turns) == length
            assert not any("my first message" in turn for turn in turns[:-1])
            assert sum(bool(re.search(REVISION, turn)) for turn in turns) == revisions


def rule_for(sentence, rules):
    for pattern, mention, effect in rules:
        if found := re.fullmatch(pattern, sentence):
            words = mention.format(*found.groups()) if mention else re.escape(f'"{sentence}')
            return words + r"\b", partial(effect, *found.groups())
    return None


def values_after(read, opening, log):
    values, rules = read(opening)
    for sentence in log:
        rule_for(sentence, rules)[1]()
    return values()


def revise(log, sentence, rules, previous_events):
    named = [at for at, said in enumerate(log) if re.search(rule_for(said, rules)[0], sentence)]
    if re.search(UNDO_OF_LAST, sentence):
        assert previous_events == log[-1:]
        named = [-1]
    (at,) = named
    if found := next(filter(None, (re.search(x, sentence) for x in CORRECTIONS)), None):
        log[at], count = re.subn(
            rf"(?<!\w){re.escape(found['old'])}(?!\w)", found["new"], log[at], count=1
        )
        assert count
    else:
        del log[at]


def agrees(value, gold):
    if isinstance(gold, list):
        return sorted(value.split(", ")) == (sorted(gold) or ["none"])
    return value == gold if isinstance(gold, str) else dialogue_readers.money(value) == gold


@pytest.mark.parametrize("bucket", BUCKETS)
def test_answers_follow_from_the_users_words_and_each_revision_has_one_target(bucket):
    read = getattr(dialogue_readers, bucket)
    for level, seed in product(["easy", "medium", "hard"], range(12)):
        task = make(NAME, bucket, level, seed)
        turns, log, events = user_turns(task), [], []
        rules = read(turns[0])[1]
        for turn, values in zip(turns, task.contract["answers"], strict=True):
            supposed = re.findall(r'(?:Suppose I told you|pretend that I said), "(.*)\."', turn)
            said = re.sub(r'"[^"]*\."', "QUOTE.", turn).replace(". Read", "; Read")
            previous, events = events, re.findall("QUOTE", said)
            for sentence in said.split(". ")[:-1] if turn is not turns[0] else []:
                if re.search(REVISION, sentence):
                    revise(log, sentence, rules, previous)
                elif rule_for(sentence, rules):
                    log.append(sentence)
                else:
                    continue
                events.append(sentence)
            for value in values:
                key = value["key"].removesuffix(" originally")
                gold = values_after(read, turns[0], log + supposed if key == value["key"] else [])
                assert agrees(value["value"], gold[key]), (level, seed, key, turn)


@pytest.mark.parametrize("bucket", ["equipment_custody", "schedule"])
def test_a_change_that_a_swap_could_be_taken_for_is_quoted(bucket):
    text = " ".join(turn for task in sample(NAME, bucket, 5) for turn in user_turns(task))
    assert 'my line "' in text
    assert not re.search("the (hand-over|move) of", text)
