"""The closing answer must equal the gold value exactly."""

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.quantities import (
    PERCENT,
    check_gold,
    check_unit,
    committed_quantity,
)
from ds4_assets.grading.numbers import parse_number


class MathContract(Contract, kw_only=True):
    answer: str
    # The unit that the prompt asks for. Without one, any unit but a percent sign may follow.
    unit: str = ""
    # Set when the prompt asks for a box or an `Answer:` line, so that nothing else counts.
    require_format: bool = False

    def __post_init__(self) -> None:
        check_gold(self.answer, self.unit)


def verify(contract: MathContract, episode: Episode) -> Verdict:
    given = committed_quantity(episode.final, require_format=contract.require_format)
    if isinstance(given, Verdict):
        return given
    if given.value != parse_number(contract.answer):
        return Verdict.reject("wrong_answer", f"expected {contract.answer}", given.text)
    if contract.unit or given.unit == PERCENT:
        return check_unit(given, contract.unit)
    return Verdict.accept(given.text)
