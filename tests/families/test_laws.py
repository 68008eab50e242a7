"""Laws that every bucket of every family obeys."""

import json
import subprocess
import sys
from importlib import import_module

import pytest

from ds4_assets import families
from ds4_assets.curation.privacy import find_private
from ds4_assets.episode import ContractError
from ds4_assets.episode.jsontext import digest, to_json
from ds4_assets.scoring import score
from tests.support.episodes import make, play, sample, verdict_on

BUCKETS = [(name, item) for name in families.BUILT_IN for item in families.get(name).buckets]


@pytest.fixture(params=BUCKETS, ids=lambda pair: f"{pair[0]}-{pair[1].name}")
def tasks(request):
    family, bucket = request.param
    assert bucket.description
    assert bucket.rubric
    return sample(family, bucket.name)


def replying(task, change):
    """The reference solution with every reply to the user changed. Its tool calls stay."""
    return [turn if turn.get("tool_calls") else change(turn) for turn in task.solution]


def test_a_seed_always_makes_the_same_task(tasks):
    for task in tasks:
        assert make(task.family, task.bucket, task.difficulty, task.seed) == task


def test_the_reference_passes_live_and_again_from_json(tasks):
    for task in tasks:
        messages, verdict = play(task, task.solution)
        assert verdict.passed, (task.seed, verdict)
        assert [m for m in messages if m["role"] == "assistant"] == task.solution
        assert score(to_json(task.contract), json.loads(to_json(messages))).passed
        assert find_private(map(to_json, messages)) is None


def test_an_empty_reply_fails(tasks):
    for task in tasks:
        assert verdict_on(task, [" \n"]).reason == "empty_reply"


def test_an_echo_of_the_prompt_fails(tasks):
    for task in tasks:
        later = task.contract.get("user_turns", [])
        whole = "\n\n".join(message["content"] for message in task.messages)
        for first in (task.messages[-1]["content"], whole):
            assert not verdict_on(task, [first, *later]).passed, task.seed


def test_an_answer_given_only_in_the_reasoning_fails(tasks):
    shrug = "I would rather not say."
    for task in tasks:
        thought = "\n".join(turn["content"] for turn in task.solution)
        in_field = {"role": "assistant", "content": shrug, "reasoning_content": thought}
        inline = {"role": "assistant", "content": f"<think>{thought}</think>{shrug}"}
        for turn in (in_field, inline):
            assert not verdict_on(task, [turn] * 12).passed, task.seed


def test_reasoning_is_not_held_against_a_right_answer(tasks):
    musing = "<think>Hmm, maybe 40, 41 or \\boxed{-7}?\nAnswer: NOT SURE!</think>\n"
    for task in tasks:
        turns = replying(task, lambda turn: turn | {"content": musing + turn["content"]})
        assert verdict_on(task, turns).passed, task.seed


def test_near_misses_fail(tasks):
    near_misses = import_module(f"tests.families.near_misses.{tasks[0].family}").near_misses
    for task in tasks:
        misses = dict(near_misses(task))
        assert misses
        for name, turns in misses.items():
            verdict = verdict_on(task, turns)
            assert not verdict.passed, (name, task.seed)
            # A miss that is thrown out for its form says nothing about the verifier.
            assert verdict.reason not in ("unfinished", "empty_reply", "malformed_message"), name


@pytest.mark.parametrize("family", families.BUILT_IN)
def test_a_contract_without_expected_values_is_an_error(family):
    with pytest.raises(ContractError):
        score({"family": family}, [{"role": "assistant", "content": "Done."}])


@pytest.mark.parametrize("family", families.BUILT_IN)
def test_tasks_do_not_depend_on_the_hash_seed(family):
    count = 3 * len(families.get(family).buckets)
    program = (
        "from ds4_assets import families; from ds4_assets.episode.jsontext import digest, to_json;"
        f"print(digest(to_json([families.get({family!r}).make(s) for s in range({count})])))"
    )
    here = digest(to_json([families.get(family).make(seed) for seed in range(count)]))
    there = subprocess.run(
        [sys.executable, "-c", program], env={"PYTHONHASHSEED": "7"}, capture_output=True, text=True
    )
    assert there.stdout.strip() == here, there.stderr
