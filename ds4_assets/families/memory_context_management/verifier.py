"""Each reply must hold what is to be kept, nothing that is to be dropped, and fit its budget."""

import re
from typing import Annotated

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.labelled import judge_each
from ds4_assets.grading.text import count_phrase, words
from ds4_assets.grading.values import Expected, Lines, labelled_lines, plain

_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")


class Turn(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    keep: list[Expected]
    # What must not appear anywhere in the reply.
    drop: list[str] = msgspec.field(default_factory=list)
    # Set where the reply is a note, which may then hold no entries but those in `keep`.
    max_words: Annotated[int, msgspec.Meta(ge=1)] | None = None

    def __post_init__(self) -> None:
        if not self.keep or not all(map(str.strip, self.drop)):
            raise ValueError("a turn needs something to keep, and no blank phrase to drop")
        if not {expected.value for expected in self.keep}.isdisjoint(self.drop):
            raise ValueError("a value cannot be both kept and dropped")


class MemoryContract(Contract, kw_only=True):
    turns: list[Turn]

    def __post_init__(self) -> None:
        self.require_one_per_reply("turns")


def verify(contract: MemoryContract, episode: Episode) -> Verdict:
    replies = enumerate(zip(episode.replies, contract.turns, strict=True), 1)
    return Verdict.all_of({f"turn {n}": _check(reply, turn) for n, (reply, turn) in replies})


def _check(reply: str, turn: Turn) -> Verdict:
    # 1,153 is one word, and no mention of 153.
    text = _THOUSANDS.sub("", reply)
    if turn.max_words and (used := len(words(text))) > turn.max_words:
        return Verdict.reject("over_budget", f"{used} words, over {turn.max_words}")
    lines = labelled_lines(reply)
    parts = {"dropped facts": _no_leak(text, turn.drop), **judge_each(turn.keep, lines)}
    if turn.max_words:
        parts["other entries"] = _no_extras(lines, turn.keep)
    return Verdict.all_of(parts)


def _no_leak(reply: str, dropped: list[str]) -> Verdict:
    text = plain(reply) if dropped else ""
    for phrase in dropped:
        # The substring test spares compiling a pattern for every phrase of every task.
        if phrase.casefold() in text and count_phrase(text, phrase):
            return Verdict.reject("leaked_fact", f"{phrase} was to be dropped", phrase)
    return Verdict.accept()


def _no_extras(lines: Lines, kept: list[Expected]) -> Verdict:
    wanted = {plain(expected.key) for expected in kept}
    for key in lines:
        if key not in wanted:
            return Verdict.reject("extra_entry", "not to be kept", key)
    return Verdict.accept()
