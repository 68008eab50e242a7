"""A reference reply in the making, and the rules that shape it.

A rule changes the draft so that it meets a constraint, or reads a constraint off the draft.
Either way the finished draft shows that all of a task's constraints can be met together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from inspect import getdoc
from itertools import accumulate, pairwise
from random import Random
from typing import Any, NamedTuple, TypeVar

from ds4_assets.episode import Level
from ds4_assets.families.verified_constraint_instruction.briefs import Brief
from ds4_assets.families.verified_constraint_instruction.checks.registry import Relation
from ds4_assets.families.verified_constraint_instruction.reply import Reply
from ds4_assets.families.verified_constraint_instruction.wording import amount

T = TypeVar("T")
_RELATIONS: dict[Level, list[Relation]] = {
    Level.easy: ["at least", "less than"],
    Level.medium: ["at least", "less than", "at most"],
    Level.hard: ["exactly", "exactly", "at most"],
}


class UnfitError(Exception):
    """This draft cannot meet the rule, so the task is drawn again."""


class Stage(IntEnum):
    """When a rule acts. Up to EDIT it sees `sentences`; from LAYOUT on, it writes `text`."""

    BRIEF = auto()
    SELECT = auto()
    ADD = auto()
    ORDER = auto()
    EDGES = auto()
    EDIT = auto()
    LAYOUT = auto()
    FRAME = auto()
    WRAP = auto()
    POLISH = auto()
    MEASURE = auto()


class Demand(NamedTuple):
    wording: str
    arguments: dict[str, Any]


@dataclass
class Draft:
    rng: Random
    level: Level
    brief: Brief
    sentences: list[str]
    text: str = ""
    # A least number of words, if a rule has already stated one.
    stated_minimum: int = 0
    _reply: Reply | None = field(default=None, repr=False)

    @property
    def reply(self) -> Reply:
        if self._reply is None or self._reply.text != self.text:
            self._reply = Reply(self.text)
        return self._reply

    def ask(self, *wordings: str, **arguments: Any) -> Demand:
        return Demand(self.rng.choice(wordings), arguments)

    def number(self, easy: tuple[int, int], medium: tuple[int, int], hard: tuple[int, int]) -> int:
        return self.rng.randint(*self.level.pick(easy, medium, hard))

    def some(self, options: Sequence[T], count: int) -> list[T]:
        if len(options) < count:
            raise UnfitError
        return self.rng.sample(options, count)

    def one(self, options: Sequence[T]) -> T:
        return self.some(options, 1)[0]

    def some_sentence(self) -> tuple[int, str]:
        """A sentence of the reply with its number. The harder the level, the further in."""
        numbered = list(enumerate(self.reply.sentences, 1))
        return self.one(numbered[self.level.pick(slice(2), slice(1, 4), slice(3, 9))])

    def keep(self, wanted: Callable[[str], object]) -> None:
        self.sentences = list(filter(wanted, self.sentences))

    def add(self, *sentences: str) -> None:
        """Work sentences in after the topic's own, and apart where there is room."""
        for number, sentence in enumerate(sentences):
            self.sentences.insert(6 + 2 * number, sentence)

    def resize(self, count: int) -> list[str]:
        """Exactly `count` sentences. Those that a rule added are the last to go."""
        own = [sentence for sentence in self.sentences if sentence in self.brief.sentences]
        while own and len(self.sentences) > count:
            self.sentences.remove(own.pop())
        spare = [sentence for sentence in self.brief.sentences[6:] if sentence not in own]
        for sentence in spare[: max(count - len(self.sentences), 0)]:
            self.sentences.insert(len(self.sentences) - 1, sentence)
        if len(self.sentences) != count:
            raise UnfitError
        return self.sentences

    def blocks(self, count: int) -> list[str]:
        """The sentences, joined into `count` pieces of about one size."""
        if len(self.sentences) < count:
            self.resize(count)
        size, longer = divmod(len(self.sentences), count)
        return self.cut([size + (number < longer) for number in range(count)])

    def cut(self, sizes: Sequence[int]) -> list[str]:
        return [" ".join(self.sentences[a:b]) for a, b in pairwise([0, *accumulate(sizes)])]

    def at_least(self, count: int, noun: str) -> tuple[Relation, str]:
        """A bound on something that the rule itself puts in: a floor when easy, otherwise exact."""
        relation: Relation = "at least" if self.level is Level.easy else "exactly"
        return relation, amount(relation, count, noun)

    def bound(self, count: int, noun: str, step: int = 1) -> tuple[Relation, int, str]:
        """A bound that `count` meets, rounded to `step` unless it is exact."""
        relation = self.rng.choice(_RELATIONS[self.level])
        floor = count - count % step
        targets = {"exactly": count, "at least": floor, "at most": count + -count % step}
        target = targets.get(relation, floor + step)
        return relation, target, amount(relation, target, noun)


@dataclass(frozen=True)
class Rule:
    """One way to set a constraint, and one bucket.

    The witness rules out contradictions. `takes`, `needs` and `spoils` name aspects of a reply,
    to rule out pairs that would leave a reader unsure, such as a first word beside a title.
    """

    name: str
    description: str
    kind: str
    stage: Stage
    apply: Callable[[Draft], Demand]
    takes: frozenset[str]
    needs: frozenset[str]
    spoils: frozenset[str]
    any_language: bool

    def disturbs(self, other: "Rule") -> bool:
        if self.stage is Stage.BRIEF and not other.any_language:
            return True
        return bool(self.takes & other.takes or (self.takes | self.spoils) & other.needs)


def rule(
    kind: str,
    stage: Stage,
    takes: str = "",
    needs: str = "",
    spoils: str = "",
    *,
    any_language: bool = False,
) -> Callable[[Callable[[Draft], Demand]], Rule]:
    """Make a rule of `function(draft)`, named and described by the function."""
    only, steady, lost = (frozenset(aspects.split()) for aspects in (takes, needs, spoils))
    return lambda apply: Rule(
        apply.__name__, getdoc(apply) or "", kind, stage, apply, only, steady, lost, any_language
    )
