"""Playing episodes without a build."""

import copy
from functools import cache

import pytest

from ds4_assets import families
from ds4_assets.episode import Level
from ds4_assets.episode.messages import assistant_turns
from ds4_assets.episode.sandbox import unavailable_reason
from ds4_assets.scoring import environment, score


def require_sandbox():
    if reason := unavailable_reason():
        pytest.skip(f"there is no sandbox here: {reason}")


def runnable(family):
    """The family's buckets that can be played here. Skips the test if there are none."""
    buckets = families.get(family).buckets
    if all(item.needs_sandbox for item in buckets):
        require_sandbox()
    return [item for item in buckets if not (item.needs_sandbox and unavailable_reason())]


def make(family, bucket, level, seed=0):
    """A task of one bucket at one level, such as "hard"."""
    maker = families.get(family)
    only_bucket = {item.name: float(item.name == bucket) for item in maker.buckets}
    only_level = {item.name: float(item.name == level) for item in Level}
    return maker.make(seed, f"tests:{bucket}", only_bucket, only_level)


@cache
def sample(family, bucket, per_level=2):
    return [
        make(family, bucket, level.name, per_level * level + number)
        for level in Level
        for number in range(per_level)
    ]


def play(task, turns):
    """The transcript and verdict when the assistant takes `turns`: messages, or solution steps."""
    if not all(isinstance(turn, dict) for turn in turns):
        turns = assistant_turns(turns)
    if task.bucket in families.get(task.family).sandboxed:
        require_sandbox()
    messages = list(task.messages)
    with environment(task.contract) as episode:
        for turn in turns:
            if not episode.done:
                messages += [turn, *episode.step(turn)]
        return messages, episode.verdict()


def verdict_on(task, turns):
    return play(task, turns)[1]


def with_reply(task, reply, turn=-1):
    """The reference solution with one turn's text replaced, by a string or a function of it."""
    turns = copy.deepcopy(task.solution)
    turns[turn]["content"] = reply(turns[turn]["content"]) if callable(reply) else reply
    return turns


def score_reply(contract, reply):
    return score(contract, [{"role": "assistant", "content": reply}])
