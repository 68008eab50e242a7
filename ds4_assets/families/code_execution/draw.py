"""Random arguments for test cases. Small ranges make ties and boundaries common."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random
from typing import Any, TypeVar

from ds4_assets.families._shared.names import GIVEN_NAMES

T = TypeVar("T")

WORDS = "a an to of the and red map sun tide lamp fern river stone orbit garden lantern".split()
KEYS = "id db log net port mode tags user".split()


class Draw:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def num(self, low: int, high: int) -> int:
        return self.rng.randrange(low, high + 1)

    def ints(self, count: int, low: int, high: int) -> list[int]:
        return self.rng.choices(range(low, high + 1), k=count)

    def pick(self, *options: T) -> T:
        return self.rng.choice(options)

    def some(self, count: int, options: Sequence[T]) -> list[T]:
        return self.rng.choices(options, k=count)

    def distinct(self, count: int, options: Sequence[T]) -> list[T]:
        return self.rng.sample(options, min(count, len(options)))

    def text(self, count: int, pieces: Sequence[str], between: str = "") -> str:
        return between.join(self.some(count, pieces))

    def words(self, count: int) -> list[str]:
        """Words that often repeat, some of them capitalised."""
        pool = self.distinct(count // 2 + 2, WORDS)
        return self.some(count, [*pool, *pool, *map(str.capitalize, pool)])

    def names(self, count: int) -> list[str]:
        return self.distinct(count, GIVEN_NAMES)

    def grid(self, size: int, cells: str) -> list[str]:
        height, width = self._shape(size)
        return [self.text(width, cells) for _ in range(height)]

    def matrix(self, size: int, low: int, high: int) -> list[list[int]]:
        height, width = self._shape(size)
        return [self.ints(width, low, high) for _ in range(height)]

    def spans(self, count: int) -> list[list[int]]:
        return [[start, start + self.num(1, 6)] for start in self.ints(count, 0, 4 * count)]

    def edges(self, nodes: int, count: int, heaviest: int = 0) -> list[list[int]]:
        """Pairs of different nodes, with a weight if `heaviest` is given."""
        pairs = [self.distinct(2, range(nodes)) for _ in range(count if nodes > 1 else 0)]
        return [[*pair, self.num(1, heaviest)] for pair in pairs] if heaviest else pairs

    def acyclic(self, nodes: int, count: int) -> list[list[int]]:
        order = self.distinct(nodes, range(nodes))
        return [[order[min(pair)], order[max(pair)]] for pair in self.edges(nodes, count)]

    def forest(self, nodes: int) -> list[int | None]:
        """Each node's parent, or None for a root."""
        order = self.distinct(nodes, range(nodes))
        parents: list[int | None] = [None] * nodes
        for place in range(1, nodes):
            if self.num(0, 9):
                parents[order[place]] = order[self.num(place // 3, place - 1)]
        return parents

    def days(self, count: int, within: int) -> list[str]:
        """Dates that lie close together, often at the end of a month."""
        first = date(self.num(2023, 2028), self.num(1, 12), 1) + timedelta(self.pick(-2, -1, 0, 9))
        return [str(first + timedelta(n)) for n in [0, *self.ints(count - 1, 0, within)]]

    def nested(self, size: int, depth: int = 3) -> dict[str, Any]:
        def value() -> Any:
            if depth and self.rng.random() < 0.45:
                return self.nested(size // 2, depth - 1)
            return self.pick(None, self.num(0, 9), self.num(0, 9), "on", "", self.ints(2, 0, 3), [])

        return {key: value() for key in self.distinct(min(size, 3), KEYS[depth : depth + 4])}

    def formula(self, size: int) -> str:
        if size <= 1:
            return str(self.pick(0, 1, 2, 2, 3, 4, 5, 7, 9, 12, 25))
        split = self.num(1, size - 1)
        operator = self.pick("+", " - ", "*", " / ", "-", "/", " + ")
        text = self.formula(split) + operator + self.formula(size - split)
        return f"({text})" if self.rng.random() < 0.25 else text

    def _shape(self, size: int) -> tuple[int, int]:
        longest = size // 2 + 2 if size else 1
        return self.num(longest // 2 or 1, longest), self.num(longest // 2 or 1, longest)
