"""No reply, however odd, crashes or hangs a verifier."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ds4_assets import families
from ds4_assets.episode.environment import MAX_REPLY_BYTES
from ds4_assets.episode.jsontext import to_json
from tests.support.episodes import runnable, sample, verdict_on

# Each is repeated up to the size limit, where a pattern that backtracks would never finish.
UNITS = [
    *("a", "1", " x", "\n.", "a. ", "*", "[", "{", "(", '"', "<a>", "- ", "1,", "|", "`", "好。"),
    *("\\boxed{", "Answer: ", "[1]", "1. a\n", "a: ", "```\n", "a = ", "\t\t\t\t\t\t\tx"),
]
PIECES = [*UNITS, "\0", "\r", "\u2028", "٣", "²", "1e999", "9" * 5000, "NaN", "/0", "}", "]", "%"]


def tasks_of(family):
    return [sample(family, bucket.name)[-1] for bucket in runnable(family)]


def saying(task, change):
    return [
        turn if turn.get("tool_calls") else turn | {"content": change(turn["content"])}
        for turn in task.solution
    ]


@pytest.mark.parametrize("family", families.BUILT_IN)
def test_a_megabyte_of_one_pattern_gets_a_verdict(family):
    tasks, rng = tasks_of(family), Random(family)
    for unit in UNITS:
        task = rng.choice(tasks)
        room = MAX_REPLY_BYTES - max(len(turn["content"].encode()) for turn in task.solution)
        filler = unit * (room // len(unit.encode()))
        last = task.solution[-1]
        content = rng.choice([filler + last["content"], last["content"] + filler, filler])
        verdict = verdict_on(task, [*task.solution[:-1], last | {"content": content}])
        assert verdict.reason != "reply_too_large"
        assert len(to_json(verdict.as_dict())) < 20_000


@pytest.mark.parametrize("family", families.BUILT_IN)
@settings(max_examples=40)
@given(data=st.data())
def test_a_right_reply_with_odd_text_spliced_in_gets_a_verdict(family, data):
    task = data.draw(st.sampled_from(tasks_of(family)))
    odd = "".join(data.draw(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=5)))
    start, cut = data.draw(st.floats(0, 1)), data.draw(st.integers(0, 9))

    def splice(text):
        at = int(start * len(text))
        return text[:at] + odd + text[at + cut :]

    verdict = verdict_on(task, saying(task, splice))
    assert verdict.passed == (verdict.reason == "ok")


@pytest.mark.parametrize("family", families.BUILT_IN)
def test_a_larger_reply_is_refused(family):
    assert (
        verdict_on(tasks_of(family)[0], ["a" * (MAX_REPLY_BYTES + 1)]).reason == "reply_too_large"
    )
