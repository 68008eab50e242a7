"""Algebra, series and probability."""

from fractions import Fraction
from math import comb
from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.verifiable_math.verifier import MathContract

SYSTEM = (
    "Solve the problem, and give the exact result as an integer or a fraction in \\boxed{...} "
    "or on a closing line that starts with `Answer:`."
)
RUBRIC = {"Is the final answer exactly right?": "It equals the recomputed value."}


def _problem(identity: Any, prompt: str, working: str, answer: Fraction | int) -> Problem:
    return Problem(
        identity=identity,
        system=SYSTEM,
        prompt=prompt,
        contract=MathContract(answer=str(answer)),
        solution=[f"{working}\n\nAnswer: {answer}"],
    )


@bucket(RUBRIC)
def linear_equation(rng: Random, level: Level) -> Problem:
    """Solve an equation with the unknown on both sides."""
    top = level.pick(12, 60, 400)
    right, left = sorted(rng.sample(range(2, top), 2))
    added, other = rng.sample(range(1, top * 5), 2)
    equation = f"{left}x + {added} = {right}x + {other}"
    return _problem(
        [left, added, right, other],
        rng.choice([f"Solve {equation} for x.", f"Which x satisfies {equation}?"]),
        f"Collecting terms gives {left - right}x = {other - added}.",
        Fraction(other - added, left - right),
    )


@bucket(RUBRIC)
def arithmetic_series(rng: Random, level: Level) -> Problem:
    """Sum an arithmetic progression that is told as a story."""
    first, step = rng.randint(5, 90), rng.randint(2, level.pick(5, 12, 37))
    rows = rng.randint(*level.pick((4, 9), (10, 40), (41, 300)))
    last = first + step * (rows - 1)
    return _problem(
        [first, step, rows],
        f"The first of a hall's {rows} rows has {first} seats, and each later row has {step} "
        "more than the one before. How many seats are there in all?",
        f"The last row has {last} seats, so there are {rows} × ({first} + {last}) / 2.",
        rows * (first + last) // 2,
    )


@bucket(RUBRIC)
def draws_without_replacement(rng: Random, level: Level) -> Problem:
    """Find the chance of an exact count when drawing without replacement."""
    drawn = level.pick(2, 3, 5)
    red, blue, wanted = rng.randint(drawn, 30), rng.randint(drawn, 30), rng.randint(1, drawn)
    good, total = comb(red, wanted) * comb(blue, drawn - wanted), comb(red + blue, drawn)
    return _problem(
        [red, blue, drawn, wanted],
        f"A bag holds {red} red and {blue} blue counters. You draw {drawn} without putting any "
        f"back. What is the probability that the number of red ones is exactly {wanted}?",
        f"Of the {total} equally likely draws, {good} have that many red counters.",
        Fraction(good, total),
    )
