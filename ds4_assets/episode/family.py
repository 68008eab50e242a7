"""A family: buckets that make problems, and the verifier that judges them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from inspect import getdoc
from random import Random
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar

import msgspec

from ds4_assets.episode.contract import Contract, ContractError
from ds4_assets.episode.jsontext import digest
from ds4_assets.episode.messages import Message, Step, assistant_turns, prompt_digest
from ds4_assets.episode.record import Episode
from ds4_assets.episode.task import Task
from ds4_assets.episode.tool import Tool
from ds4_assets.episode.verdict import Verdict

C = TypeVar("C", bound=Contract)
T = TypeVar("T")


class Level(IntEnum):
    easy = 0
    medium = 1
    hard = 2

    def pick(self, easy: T, medium: T, hard: T) -> T:
        return (easy, medium, hard)[self]


@dataclass(frozen=True, kw_only=True)
class Problem:
    # JSON data that is equal exactly when two of a bucket's problems are the same underneath.
    # It decides the split, so it leaves out wording and anything else that is only dressing.
    identity: Any
    prompt: str
    contract: Contract
    solution: Sequence[Step]
    system: str = ""


Maker = Callable[[Random, Level], Problem]


@dataclass(frozen=True)
class Bucket:
    """One skill or problem structure."""

    name: str
    description: str
    # What a reviewer would ask of a reply, and what a passing one shows.
    rubric: Mapping[str, str]
    make: Maker
    needs_sandbox: bool = False


def bucket(rubric: Mapping[str, str], *, needs_sandbox: bool = False) -> Callable[[Maker], Bucket]:
    """Make a bucket of `function(rng, level)`, named and described by the function."""
    return lambda make: Bucket(make.__name__, getdoc(make) or "", rubric, make, needs_sandbox)


def buckets_in(*modules: ModuleType) -> list[Bucket]:
    return [item for m in modules for item in vars(m).values() if isinstance(item, Bucket)]


@dataclass(frozen=True, kw_only=True)
class Family(Generic[C]):
    name: str
    description: str
    contract: type[C]
    buckets: Sequence[Bucket]
    verify: Callable[[C, Episode], Verdict]
    tools: Sequence[Tool] = ()
    # What makes two rows duplicates, besides an equal prompt: a near-equal final answer, equal
    # fixtures, or only an equal solution, where right answers are bound to look alike.
    dedup: Literal["answer", "fixture", "solution"] = "answer"
    # Whether the teacher gets its larger cap on output tokens.
    long_context: bool = False

    def __post_init__(self) -> None:
        names = [item.name for item in self.buckets]
        if not names or len(set(names)) < len(names):
            raise ValueError(f"{self.name} needs at least one bucket, each with its own name")

    @cached_property
    def toolbox(self) -> dict[str, Tool]:
        return {item.name: item for item in self.tools}

    @cached_property
    def sandboxed(self) -> frozenset[str]:
        """The buckets that run code which the model wrote."""
        return frozenset(item.name for item in self.buckets if item.needs_sandbox)

    def make(
        self,
        seed: int,
        namespace: str = "",
        buckets: Mapping[str, float] | None = None,
        levels: Mapping[str, float] | None = None,
    ) -> Task:
        """The task of `seed`. `buckets` and `levels` are weights by name, 1 where left out."""
        # Seeding by text keeps neighbouring seeds, families and namespaces unrelated.
        rng = Random(f"{namespace}:{self.name}:{seed}")
        chosen = _weighted(rng, self.buckets, buckets)
        level = _weighted(rng, list(Level), levels)
        problem = chosen.make(rng, level)
        messages: list[Message] = [{"role": "user", "content": problem.prompt}]
        if problem.system:
            messages.insert(0, {"role": "system", "content": problem.system})
        head = {"family": self.name, "prompt_digest": prompt_digest(messages)}
        return Task(
            family=self.name,
            bucket=chosen.name,
            difficulty=level.name,
            seed=seed,
            group_id=digest([chosen.name, problem.identity]),
            messages=messages,
            tools=[self.toolbox[name].definition for name in problem.contract.tools],
            contract=head | msgspec.json.decode(msgspec.json.encode(problem.contract)),
            rubric=[{"question": q, "pass_criteria": a} for q, a in chosen.rubric.items()],
            solution=assistant_turns(problem.solution),
        )

    def read(self, contract: Mapping[str, Any]) -> C:
        try:
            parsed = msgspec.convert(contract, self.contract)
        except msgspec.ValidationError as error:
            raise ContractError(f"{self.name} contract: {error}") from None
        if unknown := [name for name in parsed.tools if name not in self.toolbox]:
            raise ContractError(f"{self.name} contract: there is no tool {unknown[0]!r}")
        return parsed


Named = TypeVar("Named", Bucket, Level)


def _weighted(rng: Random, items: Iterable[Named], weights: Mapping[str, float] | None) -> Named:
    options = list(items)
    shares = [weights.get(item.name, 1.0) for item in options] if weights else None
    return rng.choices(options, shares)[0]
