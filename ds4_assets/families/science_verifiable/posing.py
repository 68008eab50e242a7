"""Putting a question in the family's format, with its unit and rounding."""

from fractions import Fraction
from functools import partial
from random import Random

from ds4_assets.episode import Problem
from ds4_assets.families._shared.word_problems import Question, asking, phrased
from ds4_assets.families.science_verifiable.verifier import ScienceContract, rounded

# How near to a rounding boundary a value may lie, in units of its last figure.
MARGIN = 0.15

_SPELLED_OUT = {"%": "percent", "min": "minutes"}
_RULES = "Use only the constants given, and keep full precision until the final rounding."
_ANSWER = "one number, with its unit if it has one"
SYSTEMS = [
    f"Solve the science problem step by step. {_RULES} End with the result, {_ANSWER}, in "
    "\\boxed{...}, and box nothing else.",
    f"Work through the science problem and show your steps. {_RULES} Make the last line of your "
    f"reply `Answer:` followed only by {_ANSWER}. Do not box intermediate results.",
]


def _pose(rng: Random, question: Question) -> Problem | None:
    value, unit, figures = question.answer, question.unit, None
    if isinstance(value, Fraction):
        answer, request = str(value), "[Give|Answer with] an exact fraction, reduced or not."
    else:
        figures = rng.choice([3, 3, 4])
        gold = rounded(Fraction(value), figures)
        last_place = gold.adjusted() - figures + 1
        # Just under a power of ten, rounding up lands on a coarser scale.
        scaled = abs(value) / 10.0**last_place
        if not value or scaled < 10 ** (figures - 1) or abs(scaled % 1 - 0.5) < MARGIN:
            return None
        written_out = last_place <= 0 and gold.adjusted() >= -4
        answer = f"{gold:.{-last_place}f}" if written_out else f"{gold:.{figures - 1}e}"
        in_unit = f" in {_SPELLED_OUT.get(unit, unit)}," if unit else ""
        request = f"[Give the answer|Answer|Report the result]{in_unit} to {figures} significant "
        request += "figures."
    style = rng.randrange(len(SYSTEMS))
    digits, _, power = answer.partition("e")
    number = f"{digits} × 10^{{{int(power)}}}" if power else digits
    stated = f"{number}{unit}" if unit in ("", "%") else f"{number} {unit}"
    closing = (f"The result is \\boxed{{{stated}}}.", f"Answer: {stated}")[style]
    return Problem(
        identity=question.identity,
        system=SYSTEMS[style],
        prompt=phrased(rng, f"{question.text} {request}"),
        contract=ScienceContract(answer=answer, unit=unit, figures=figures),
        solution=[f"{question.working}\n\n{closing}"],
    )


science_bucket = partial(
    asking,
    _pose,
    {"Is the final answer right?": "It is the gold value as rounded, in the unit asked for."},
)


def reading(rng: Random, low: float, high: float, figures: int = 3) -> float:
    """A measurement with no more figures than an instrument would show."""
    value = float(f"{rng.uniform(low, high):.{figures}g}")
    return int(value) if value.is_integer() else value


def gravity(rng: Random) -> tuple[float, str]:
    g = rng.choice([9.8, 9.81])
    return g, f"[Take|Use] g = {g} m/s²."
