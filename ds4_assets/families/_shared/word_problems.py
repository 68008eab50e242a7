"""What the mathematics and science families draw and word their questions with."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from inspect import getdoc
from random import Random
from typing import Any, NamedTuple

import msgspec

from ds4_assets.episode import Bucket, Level, Problem

MOST_DRAWS = 1000

_ALTERNATIVES = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")


class Question(NamedTuple):
    # The givens and what is asked of them: enough to solve it again, and no dressing.
    facts: dict[str, Any]
    # One phrasing is picked wherever this holds `[one|another]`.
    text: str
    working: str
    answer: Fraction | float
    unit: str = ""

    @property
    def identity(self) -> Any:
        return msgspec.to_builtins(self.facts, enc_hook=str)


# Returns None for a draw that makes no fair question, and is then asked again.
Asker = Callable[[Random, Level], Question | None]


def asking(
    pose: Callable[[Random, Question], Problem | None], final: dict[str, str], method: str
) -> Callable[[Asker], Bucket]:
    """Make a bucket whose questions `pose` puts in the family's format, or turns down."""

    def decorate(ask: Asker) -> Bucket:
        def make(rng: Random, level: Level) -> Problem:
            for _ in range(MOST_DRAWS):
                if (question := ask(rng, level)) and (problem := pose(rng, question)):
                    return problem
            raise RuntimeError(f"{ask.__name__} drew no usable {level.name} question")

        rubric = {"Is the method sound?": method} | final
        return Bucket(ask.__name__, getdoc(ask) or "", rubric, make)

    return decorate


def phrased(rng: Random, text: str) -> str:
    return _ALTERNATIVES.sub(lambda options: rng.choice(options[1].split("|")), text)


def decimal(value: Fraction | int) -> str:
    """A value as a decimal if six places hold it exactly, otherwise as a fraction."""
    if 10**6 % value.denominator:
        return str(value)
    return f"{Decimal(value.numerator) / value.denominator:f}"
