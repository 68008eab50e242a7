"""Goals that several deliverables may meet. Each judges what the reply chose on its own merits."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import ClassVar

import msgspec

from ds4_assets.episode import Verdict
from ds4_assets.families._shared.labelled import judge_each
from ds4_assets.grading.values import CURRENCIES, Expected, Lines, parse_list, plain, read_value

Pair = tuple[str, str]
# The names that a deliverable lists under each of its labels.
Choice = Mapping[str, Sequence[str]]


class _Goal(msgspec.Struct, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    # Whether each name must be listed, and whether one may be listed again.
    uses_all: ClassVar[bool] = True
    repeats: ClassVar[bool] = False

    @abstractmethod
    def labels(self) -> Sequence[str]:
        """The lines that hold the choice."""

    @abstractmethod
    def names(self) -> Iterable[str]:
        """What there is to choose from."""

    @abstractmethod
    def faults(self, choice: Choice) -> Iterator[str]:
        """Each constraint that a well-formed choice breaks."""

    @abstractmethod
    def figures(self, choice: Choice) -> list[Expected]:
        """The values that follow from a choice, which the deliverable must also state."""

    def check(self, lines: Lines) -> Verdict:
        known = {name.casefold(): name for name in self.names()}
        choice = {}
        for label in self.labels():
            given = read_value(lines, label, parse_list)
            if given is None:
                repeated = len(lines.get(plain(label), ())) > 1
                return Verdict.reject("conflicting_answers" if repeated else "no_answer", label)
            if strangers := [name for name in given if name not in known]:
                return Verdict.reject("unknown_item", label, strangers[0])
            choice[label] = [known[name] for name in given]
        listed = [name for names in choice.values() for name in names]
        if not self.repeats and len(set(listed)) < len(listed):
            return Verdict.reject("broken_constraint", "something is listed twice")
        if self.uses_all and len(listed) < len(known):
            return Verdict.reject("broken_constraint", "something is left out")
        for fault in self.faults(choice):
            return Verdict.reject("broken_constraint", fault, ", ".join(listed))
        return Verdict.all_of(
            {"choice": Verdict.accept(), **judge_each(self.figures(choice), lines)}
        )

    def _refer(self, *groups: Iterable[str]) -> None:
        known = set(self.names())
        if not known or not self.labels() or not all(map(known.issuperset, groups)):
            raise ValueError("a goal needs items, and may refer to no others")


def _out_of_order(order: Sequence[str], before: Iterable[Pair]) -> Iterator[str]:
    return (f"{a} must come before {b}" for a, b in before if order.index(a) > order.index(b))


class Sequencing(_Goal):
    """Jobs done one after another from hour 0."""

    hours: dict[str, int]
    before: list[Pair]
    due: dict[str, int]
    # The job whose finish must be stated.
    watched: str

    def __post_init__(self) -> None:
        self._refer(*self.before, self.due, [self.watched])

    def labels(self) -> Sequence[str]:
        return ["Order"]

    def names(self) -> Iterable[str]:
        return self.hours

    def finishes(self, order: Sequence[str]) -> dict[str, int]:
        return dict(zip(order, accumulate(self.hours[job] for job in order), strict=True))

    def faults(self, choice: Choice) -> Iterator[str]:
        yield from _out_of_order(choice["Order"], self.before)
        finishes = self.finishes(choice["Order"])
        yield from (f"{job} is late" for job, due in self.due.items() if finishes[job] > due)

    def figures(self, choice: Choice) -> list[Expected]:
        finish = self.finishes(choice["Order"])[self.watched]
        return [Expected(f"Hours until {self.watched} is done", "number", str(finish), "h")]


class Route(_Goal):
    """A round trip from (0, 0) along a street grid."""

    stops: dict[str, tuple[int, int]]
    before: list[Pair]
    limit: int

    def __post_init__(self) -> None:
        self._refer(*self.before)

    def labels(self) -> Sequence[str]:
        return ["Route"]

    def names(self) -> Iterable[str]:
        return self.stops

    def length(self, order: Sequence[str]) -> int:
        points = [(0, 0), *(self.stops[stop] for stop in order), (0, 0)]
        return sum(abs(x - u) + abs(y - v) for (x, y), (u, v) in pairwise(points))

    def faults(self, choice: Choice) -> Iterator[str]:
        yield from _out_of_order(choice["Route"], self.before)
        if self.length(choice["Route"]) > self.limit:
            yield f"the route is longer than {self.limit}"

    def figures(self, choice: Choice) -> list[Expected]:
        return [Expected("Distance", "number", str(self.length(choice["Route"])), "blocks")]


class Packing(_Goal):
    """Items shared out among containers."""

    weights: dict[str, int]
    capacities: dict[str, int]
    apart: list[Pair]

    def __post_init__(self) -> None:
        self._refer(*self.apart)

    def labels(self) -> Sequence[str]:
        return list(self.capacities)

    def names(self) -> Iterable[str]:
        return self.weights

    def load(self, items: Iterable[str]) -> int:
        return sum(self.weights[item] for item in items)

    def faults(self, choice: Choice) -> Iterator[str]:
        for label, items in choice.items():
            if self.load(items) > self.capacities[label]:
                yield f"{label} is overloaded"
            yield from (f"{a} is with {b}" for a, b in self.apart if a in items and b in items)

    def figures(self, choice: Choice) -> list[Expected]:
        return [
            Expected(f"{label} load", "number", str(self.load(items)), "kg kilograms")
            for label, items in choice.items()
        ]


class Rota(_Goal):
    """People put on consecutive days, none of them two days running."""

    uses_all: ClassVar[bool] = False
    repeats: ClassVar[bool] = True

    # Who is free on each day, in the order of the days.
    free: dict[str, list[str]]
    pay: dict[str, int]
    currency: str
    per_day: int
    most_days: int

    def __post_init__(self) -> None:
        self._refer(*self.free.values())
        if self.currency not in CURRENCIES or min(self.per_day, self.most_days) < 1:
            raise ValueError("a rota needs a known currency and positive counts")

    def labels(self) -> Sequence[str]:
        return list(self.free)

    def names(self) -> Iterable[str]:
        return self.pay

    def faults(self, choice: Choice) -> Iterator[str]:
        for day, crew in choice.items():
            if not len(crew) == len(set(crew)) == self.per_day:
                yield f"{day} needs {self.per_day} on duty"
            yield from (
                f"{name} is not free on {day}" for name in crew if name not in self.free[day]
            )
        for crew, following in pairwise(choice.values()):
            yield from (f"{name} works two days running" for name in crew if name in following)
        for name in self.pay:
            if sum(name in crew for crew in choice.values()) > self.most_days:
                yield f"{name} works too many days"

    def figures(self, choice: Choice) -> list[Expected]:
        bill = sum(self.pay[name] for crew in choice.values() for name in crew)
        return [Expected("Total pay", "money", f"{self.currency}{bill}", self.currency)]


class Selection(_Goal):
    """Options picked within a budget to reach a score."""

    uses_all: ClassVar[bool] = False

    # Each option's cost and score.
    options: dict[str, tuple[int, int]]
    apart: list[Pair]
    currency: str
    budget: int
    target: int

    def __post_init__(self) -> None:
        self._refer(*self.apart)
        if self.currency not in CURRENCIES or self.target < 1:
            raise ValueError("a selection needs a known currency and a positive target")

    def labels(self) -> Sequence[str]:
        return ["Chosen"]

    def names(self) -> Iterable[str]:
        return self.options

    def totals(self, chosen: Sequence[str]) -> tuple[int, int]:
        return sum(self.options[x][0] for x in chosen), sum(self.options[x][1] for x in chosen)

    def faults(self, choice: Choice) -> Iterator[str]:
        chosen = choice["Chosen"]
        cost, score = self.totals(chosen)
        yield from (f"{a} rules out {b}" for a, b in self.apart if a in chosen and b in chosen)
        if cost > self.budget:
            yield "the choice is over budget"
        if score < self.target:
            yield f"a score of {self.target} can be reached"

    def figures(self, choice: Choice) -> list[Expected]:
        cost, score = self.totals(choice["Chosen"])
        return [
            Expected("Total cost", "money", f"{self.currency}{cost}", self.currency),
            Expected("Total score", "number", str(score), "points"),
        ]


Goal = Sequencing | Route | Packing | Rota | Selection
