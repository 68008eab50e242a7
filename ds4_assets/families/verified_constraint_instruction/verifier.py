"""Every listed constraint must hold. The contract has IFEval's shape, ids and arguments."""

from typing import Any

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families.verified_constraint_instruction.checks import bind
from ds4_assets.families.verified_constraint_instruction.reply import Reply
from ds4_assets.families.verified_constraint_instruction.substance import Substance


class ConstraintContract(Contract, kw_only=True):
    instruction_id_list: list[str]
    kwargs: list[dict[str, Any]]
    # Generated tasks have this. Without it, only the listed constraints are judged.
    substance: Substance | None = None

    def __post_init__(self) -> None:
        if not self.kwargs or len(self.kwargs) != len(self.instruction_id_list):
            raise ValueError("`instruction_id_list` and `kwargs` need one entry per constraint")
        for kind, arguments in zip(self.instruction_id_list, self.kwargs, strict=True):
            bind(kind, arguments)


def verify(contract: ConstraintContract, episode: Episode) -> Verdict:
    return judge(contract, Reply(episode.final))


def judge(contract: ConstraintContract, reply: Reply) -> Verdict:
    parts = {}
    constraints = zip(contract.instruction_id_list, contract.kwargs, strict=True)
    for number, (kind, arguments) in enumerate(constraints, 1):
        finding = bind(kind, arguments)(reply)
        seen = None if finding.seen is None else str(finding.seen)
        # Numbered, because a task may use one id twice.
        parts[f"{number}:{kind}"] = (
            Verdict.accept(seen) if finding else Verdict.reject("constraint_broken", extracted=seen)
        )
    if contract.substance:
        parts |= contract.substance.judge(reply)
    return Verdict.all_of(parts)
