"""A report passes when the work was delegated, each line is right, and the summary agrees."""

import re
from typing import Annotated

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.labelled import judge_each
from ds4_assets.families.delegation_orchestration.workers import Worker
from ds4_assets.grading.terms import Terms
from ds4_assets.grading.values import Expected, labelled_lines

FEWEST_WORDS = 8

_SUMMARY = re.compile(
    r"^[ \t*_#>`\d.)-]{0,12}+summary[*_` ]{0,4}+[:：]", re.IGNORECASE | re.MULTILINE
)


class DelegationContract(Contract, kw_only=True):
    # The result of each sub-task, in the order that the summary must keep.
    results: Annotated[list[Expected], msgspec.Meta(min_length=3, max_length=3)]
    merged: Annotated[list[Expected], msgspec.Meta(min_length=1)]
    # The workers without whose reports the results cannot be known.
    needed: Annotated[list[str], msgspec.Meta(min_length=1)]
    max_calls: Annotated[int, msgspec.Meta(ge=1)]
    # Figures from the request, which the summary may repeat.
    given_figures: list[str] = msgspec.field(default_factory=list)

    def __post_init__(self) -> None:
        workers = msgspec.convert(self.state, dict[str, Worker])
        if any(name not in workers or workers[name].offline for name in self.needed):
            raise ValueError("every needed worker must exist and be online")
        keys = [line.key for line in self.results + self.merged]
        if len(set(keys)) < len(keys):
            raise ValueError("two lines share a label")


def verify(contract: DelegationContract, episode: Episode) -> Verdict:
    report, summary = episode.final, None
    if labels := list(_SUMMARY.finditer(report)):
        report, summary = report[: labels[-1].start()], report[labels[-1].end() :]
    lines = labelled_lines(report)
    parts = {"delegation": _delegation(contract, episode)}
    parts |= judge_each(contract.results + contract.merged, lines)
    parts["summary"] = _summary(contract, summary)
    return Verdict.all_of(parts)


def _delegation(contract: DelegationContract, episode: Episode) -> Verdict:
    heard = {call.result["worker"] for call in episode.calls if not call.failed}
    if silent := [name for name in contract.needed if name not in heard]:
        return Verdict.reject("not_delegated", f"no report from {', '.join(silent)}")
    if len(episode.calls) > contract.max_calls:
        return Verdict.reject("over_budget", f"{len(episode.calls)} of {contract.max_calls} calls")
    return Verdict.accept()


def _summary(contract: DelegationContract, text: str | None) -> Verdict:
    if text is None:
        return Verdict.reject("no_summary")
    summary = Terms(text)
    figures = summary.figures
    if len(summary.tokens) - len(figures) < FEWEST_WORDS:
        return Verdict.reject("summary_incomplete", f"fewer than {FEWEST_WORDS} words", text)
    values = [
        item for line in contract.results + contract.merged for item in line.value.split(", ")
    ]
    known = {*Terms("; ".join(values)).figures, *contract.given_figures}
    if stray := [figure for figure in figures if figure not in known]:
        return Verdict.reject("summary_contradicts", f"{stray[0]} is not in the report", text)
    if absent := [value for value in values if value not in summary]:
        return Verdict.reject("summary_incomplete", f"{absent[0]} is missing", text)
    # The order ties each figure to its sub-task. A label with a capital is a name, and unlike
    # a description it cannot turn up by chance, so the names must keep the order too.
    names = [line.key for line in contract.results if line.key.istitle() and line.key in summary]
    if not summary.has_in_order(names) or not summary.has_in_order(values[:3]):
        return Verdict.reject("summary_contradicts", "the results are out of order", text)
    return Verdict.accept()
