"""Each reply's answer line must hold that turn's value."""

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.grading.answers import answer_line
from ds4_assets.grading.numbers import parse_number


class DialogueContract(Contract, kw_only=True):
    answers: list[int]

    def __post_init__(self) -> None:
        if len(self.answers) != len(self.user_turns) + 1:
            raise ValueError("`answers` needs one value for each turn")


def verify(contract: DialogueContract, episode: Episode) -> Verdict:
    turns = enumerate(zip(episode.replies, contract.answers, strict=True), 1)
    return Verdict.all_of({f"turn {n}": _check(reply, gold) for n, (reply, gold) in turns})


def _check(reply: str, gold: int) -> Verdict:
    answer = answer_line(reply)
    if answer is None:
        return Verdict.reject("no_answer", "no closing Answer: line")
    if parse_number(answer) != gold:
        return Verdict.reject("wrong_answer", f"expected {gold}", answer)
    return Verdict.accept(answer)
