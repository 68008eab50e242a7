"""The closing answer must equal the gold value exactly."""

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.grading.answers import final_answers
from ds4_assets.grading.numbers import parse_number


class MathContract(Contract, kw_only=True):
    answer: str

    def __post_init__(self) -> None:
        if parse_number(self.answer) is None:
            raise ValueError(f"`answer` must be one number, not {self.answer!r}")


def verify(contract: MathContract, episode: Episode) -> Verdict:
    answers = final_answers(episode.final)
    if not answers:
        return Verdict.reject("no_answer", "no \\boxed{...} and no closing Answer: line")
    values = {parse_number(answer) for answer in answers}
    if None in values:
        return Verdict.reject("not_a_number", extracted=answers[-1])
    if len(values) > 1:
        return Verdict.reject("several_answers", extracted=", ".join(answers))
    if values != {parse_number(contract.answer)}:
        return Verdict.reject("wrong_answer", f"expected {contract.answer}", answers[-1])
    return Verdict.accept(answers[-1])
