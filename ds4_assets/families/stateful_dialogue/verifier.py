"""Each reply must give the labelled values that its turn asked for."""

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.labelled import judge_each
from ds4_assets.grading.values import Expected, labelled_lines


class DialogueContract(Contract, kw_only=True):
    answers: list[list[Expected]]

    def __post_init__(self) -> None:
        self.require_one_per_reply("answers")
        if not all(self.answers):
            raise ValueError("`answers` needs at least one value for each turn")
        if any(len({value.key for value in turn}) < len(turn) for turn in self.answers):
            raise ValueError("a turn asks for one label twice")


def verify(contract: DialogueContract, episode: Episode) -> Verdict:
    turns = enumerate(zip(episode.replies, contract.answers, strict=True), 1)
    return Verdict.all_of(
        {
            f"turn {number}": Verdict.all_of(judge_each(values, labelled_lines(reply)))
            for number, (reply, values) in turns
        }
    )
