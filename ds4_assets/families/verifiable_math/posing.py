"""Putting a question in the family's format, and writing its numbers."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from random import Random

from ds4_assets.episode import Problem
from ds4_assets.families._shared.word_problems import Question, asking, decimal, phrased
from ds4_assets.families._shared.writing import cash
from ds4_assets.families.verifiable_math.verifier import MathContract

_EXACT = (
    "one exact number (an integer, a terminating decimal or a fraction, which need not be in "
    "lowest terms), fully worked out and not rounded unless the problem says so"
)
SYSTEMS = [
    f"Solve the problem step by step. The result is {_EXACT}. Put it in \\boxed{{...}} at the end "
    "of your reply, and box nothing else.",
    "Work through the problem and show your steps. Make the last line of your reply `Answer:` "
    f"followed only by {_EXACT}. Do not box intermediate results.",
]


def _pose(rng: Random, question: Question) -> Problem:
    value = Fraction(question.answer)
    answer = decimal(value) if question.unit else str(value)
    if question.unit == "dollars":
        answer = dollars(value).lstrip("$").replace(",", "")
    style = rng.randrange(len(SYSTEMS))
    closing = (f"The result is $\\boxed{{{answer}}}$.", f"Answer: {answer}")[style]
    return Problem(
        identity=question.identity,
        system=SYSTEMS[style],
        prompt=phrased(rng, question.text),
        contract=MathContract(answer=answer, unit=question.unit, require_format=True),
        solution=[f"{question.working}\n\n{closing}"],
    )


math_bucket = partial(
    asking, _pose, {"Is the final answer exactly right?": "It is one number, equal to the gold."}
)


def dollars(amount: Fraction | int) -> str:
    return cash(int(amount * 100), "$")


def in_whole_cents(amount: Fraction) -> bool:
    """Money that is not would invite rounding where the gold has none."""
    return 100 % amount.denominator == 0


def nonzero(rng: Random, top: int) -> int:
    return rng.choice([-1, 1]) * rng.randint(1, top)


def proper_fraction(rng: Random, top: int) -> Fraction:
    bottom = rng.randint(2, top)
    return Fraction(rng.randrange(1, bottom), bottom)


def terms(pairs: Iterable[tuple[int, str]]) -> str:
    """A sum such as `x^2 - 3x + 1`, from each term's coefficient and symbol."""
    text = "".join(
        f" {'-' if factor < 0 else '+'} {'' if abs(factor) == 1 and name else abs(factor)}{name}"
        for factor, name in pairs
        if factor
    )
    return text[3:] if text.startswith(" +") else f"-{text[3:]}"
