"""A variant's examples and hidden tests, chosen so that each of its rules decides a result."""

import marshal
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from ds4_assets.episode import Level
from ds4_assets.families.code_execution.draw import Draw
from ds4_assets.families.code_execution.template import Template, Variant
from ds4_assets.families.code_execution.verifier import METHOD_DRIVER, Case

# Hidden tests of any size, and of the level's largest size.
ORDINARY, LARGEST = 17, 3
# How many further cases may be drawn in search of those that tell two variants apart.
PATIENCE = 60

Solver = Callable[[list[Any]], Case]


class Suite(NamedTuple):
    examples: list[Case]
    hidden: list[Case]
    # A variant that gets the rule in `slip` wrong, and fails the last example for it.
    flawed: Variant
    slip: str


def solver(variant: Variant) -> Solver:
    """Runs the variant's code in this process. That code is the project's own, never a model's."""
    defined: dict[str, Any] = {}
    exec(variant.source("target"), defined)
    target, drive = defined["target"], variant.template.is_class and _method_driver()

    def solve(arguments: list[Any]) -> Case:
        # The code may change its arguments. Version 2 also copies parts that are shared.
        copy = marshal.loads(marshal.dumps(arguments, 2))
        try:
            return Case(arguments, drive(target, *copy) if drive else target(*copy))
        except ValueError:
            return Case(arguments, raises="ValueError")

    return solve


def arguments_for(template: Template, rng: Random, size: int, top: int) -> list[Any]:
    return list(_inputs(template.inputs)(Draw(rng), size, top))


def build_suite(variant: Variant, rng: Random, level: Level) -> Suite | None:
    """None if no case can be found that tells the variant from one of its rivals."""
    template, solve = variant.template, solver(variant)
    seen: set[str] = set()

    def cases(sizes: Iterator[int], top: int) -> Iterator[Case]:
        for size in sizes:
            arguments = arguments_for(template, rng, size, top)
            if (key := repr(arguments)) not in seen:
                seen.add(key)
                yield solve(arguments)

    def sizes(low: int, high: int, count: int = PATIENCE) -> Iterator[int]:
        return (rng.randint(low, high) for _ in range(count))

    largest, small_top = level.pick(8, 10, 12), template.tops[0]
    hidden = list(islice(cases(chain([0, 1, 2], sizes(3, largest)), small_top), ORDINARY))
    rivals = []
    for slot, rival in variant.rivals():
        wrong = solver(rival)
        # The first cases are the smallest, and tell the least.
        if not _telling(reversed(hidden), wrong):
            if not (case := _telling(cases(sizes(4, largest), small_top), wrong)):
                return None
            hidden.append(case)
        rivals.append((slot, rival, wrong))
    hidden += islice(cases(sizes(largest, largest), template.tops[level]), LARGEST)
    examples = list(islice(cases(sizes(3, 5), small_top), level.pick(2, 1, 1)))
    rng.shuffle(rivals)
    for slip, flawed, wrong in rivals:
        if shown := _telling(cases(sizes(3, 6, 12), small_top), wrong):
            return Suite([*examples, shown], hidden, flawed, slip)
    return None


def _telling(cases: Iterator[Case], wrong: Solver) -> Case | None:
    return next((case for case in cases if wrong(case.arguments) != case), None)


@cache
def _inputs(expression: str) -> Any:
    return eval(f"lambda d, n, top: [{expression}]", {})


@cache
def _method_driver() -> Any:
    defined: dict[str, Any] = {}
    exec(METHOD_DRIVER, defined)
    return defined["drive"]
