"""The closing answer must round to the gold value, in the unit that was asked for."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Annotated

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.quantities import check_gold, check_unit, committed_quantity
from ds4_assets.grading.numbers import parse_number


def rounded(value: Fraction, figures: int) -> Decimal:
    # A context of its own keeps a trainer's decimal settings out of the verdict.
    context = Context(prec=figures, rounding=ROUND_HALF_UP, traps=[])
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


class ScienceContract(Contract, kw_only=True):
    answer: str
    # Left out for a pure number.
    unit: str = ""
    # The significant figures that the prompt asks for. Left out where the answer is exact.
    figures: Annotated[int, msgspec.Meta(ge=1, le=15)] | None = None

    def __post_init__(self) -> None:
        gold = check_gold(self.answer, self.unit)
        if self.figures and Fraction(rounded(gold, self.figures)) != gold:
            raise ValueError(f"`answer` has more than {self.figures} significant figures")


def verify(contract: ScienceContract, episode: Episode) -> Verdict:
    given = committed_quantity(episode.final, require_format=True)
    if isinstance(given, Verdict):
        return given
    value = Fraction(rounded(given.value, contract.figures)) if contract.figures else given.value
    if value == parse_number(contract.answer):
        number = Verdict.accept(given.text)
    else:
        number = Verdict.reject("wrong_answer", f"expected {contract.answer}", given.text)
    return Verdict.all_of({"unit": check_unit(given, contract.unit), "value": number})
