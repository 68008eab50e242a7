"""Judging a stored transcript by living it again in a fresh world."""

from collections import deque
from collections.abc import Sequence

from ds4_assets.episode.environment import Environment
from ds4_assets.episode.messages import Message, opening, text_of
from ds4_assets.episode.verdict import Verdict
from ds4_assets.grading.strict_json import parse_json, same_data


def replay(environment: Environment, messages: Sequence[Message]) -> Verdict:
    """Only the assistant's turns are trusted: all else must be what the environment returns."""
    prompt = opening(messages)
    if any(message["role"] == "tool" for message in prompt):
        return Verdict.reject("forged_tool_result", "a tool result comes before any call")
    rest = deque(messages[len(prompt) :])
    while rest and not environment.done:
        real = environment.step(rest.popleft())
        claimed = []
        while rest and rest[0]["role"] != "assistant":
            claimed.append(rest.popleft())
        if environment.done:
            rest.extend(claimed)
        elif (claimed or rest) and (difference := _difference(real, claimed)):
            forged = "forged_tool_result" if real[0]["role"] == "tool" else "forged_user_turn"
            return Verdict.reject(forged, difference)
    verdict = environment.verdict()
    if verdict.passed and rest:
        return Verdict.reject("extra_messages", "the transcript goes on after the episode's end")
    return verdict


def _difference(real: list[Message], claimed: list[Message]) -> str | None:
    if len(real) != len(claimed):
        return f"{len(real)} {real[0]['role']} message(s) should follow, not {len(claimed)}"
    # Results of parallel calls may be listed in any order.
    by_id = {str(message.get("tool_call_id")): message for message in claimed}
    for expected, in_place in zip(real, claimed, strict=True):
        given = by_id.get(expected.get("tool_call_id", ""), in_place)
        if not _same(expected, given):
            return f"replay gives {expected['content']}"
    return None


def _same(expected: Message, given: Message) -> bool:
    # Trainers leave out ids or names, but one that is there must be right.
    for key in ("role", "tool_call_id", "name"):
        if expected.get(key) and given.get(key) and expected[key] != given[key]:
            return False
    try:
        text = text_of(given)
        return text == expected["content"] or (
            expected["role"] == "tool"
            and same_data(parse_json(text), parse_json(expected["content"]))
        )
    except ValueError:
        return False
