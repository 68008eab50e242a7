"""Every listed constraint must hold. Ids and arguments are IFEval's."""

import inspect
from collections.abc import Callable
from typing import Any

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.grading.text import count_phrase, words

CHECKERS: dict[str, Callable[..., bool]] = {
    "punctuation:no_comma": lambda reply: not any(comma in reply for comma in ",，、،"),
    "change_case:english_lowercase": lambda reply: reply.islower(),
    "keywords:existence": lambda reply, keywords: all(count_phrase(reply, k) for k in keywords),
    "keywords:forbidden_words": lambda reply, forbidden_words: (
        not any(count_phrase(reply, word) for word in forbidden_words)
    ),
    "length_constraints:number_words": lambda reply, relation, num_words: (
        (len(words(reply)) < num_words) == (relation == "less than")
    ),
}


class ConstraintContract(Contract, kw_only=True):
    instruction_id_list: list[str]
    kwargs: list[dict[str, Any]]

    def __post_init__(self) -> None:
        if not self.kwargs or len(self.kwargs) != len(self.instruction_id_list):
            raise ValueError("`instruction_id_list` and `kwargs` need one entry per constraint")
        for kind, arguments in zip(self.instruction_id_list, self.kwargs, strict=True):
            if kind not in CHECKERS:
                raise ValueError(f"there is no constraint {kind!r}")
            inspect.signature(CHECKERS[kind]).bind("", **arguments)


def verify(contract: ConstraintContract, episode: Episode) -> Verdict:
    constraints = enumerate(zip(contract.instruction_id_list, contract.kwargs, strict=True), 1)
    # Numbered, because a task may use one id twice.
    return Verdict.all_of(
        {
            f"{number}:{kind}": Verdict.accept()
            if CHECKERS[kind](episode.final, **arguments)
            else Verdict.reject("constraint_broken")
            for number, (kind, arguments) in constraints
        }
    )
