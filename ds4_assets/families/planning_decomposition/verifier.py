"""A reply must open with a real plan, and close with a deliverable that meets the goal."""

import re

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families._shared.labelled import judge_each
from ds4_assets.families.planning_decomposition.goals import Goal
from ds4_assets.grading.text import words
from ds4_assets.grading.values import Expected, labelled_lines, plain

FEWEST_STEPS, MOST_STEPS, SHORTEST_STEP = 3, 5, 4

_HEADING = re.compile(
    r"^[#*_ \t]{0,12}+(?:final )?(plan|work(?:ings?)?|deliverables?)[*_: \t\r]{0,12}+$",
    re.IGNORECASE | re.MULTILINE,
)
_STEP = re.compile(
    r"^([ \t]{0,12}+)[#*_ -]{0,8}+(?:step (\d{1,3})\b[.):]?|(\d{1,3})[.)](?!\d))",
    re.IGNORECASE | re.MULTILINE,
)


class PlanContract(Contract, kw_only=True):
    # Words that the plan must use, so that one stock plan cannot serve every task.
    terms: list[str]
    # Values with one right answer, and a goal that several deliverables may meet.
    values: list[Expected] = msgspec.field(default_factory=list)
    goal: Goal | None = None

    def __post_init__(self) -> None:
        if not self.terms or not all(map(str.strip, self.terms)):
            raise ValueError("`terms` needs at least one word, and no blank one")
        if not self.values and self.goal is None:
            raise ValueError("there must be `values` or a `goal`")


def verify(contract: PlanContract, episode: Episode) -> Verdict:
    plan, deliverable = _sections(episode.final)
    return Verdict.all_of(
        {
            "plan": _check_plan(plan, contract.terms),
            "deliverable": _check_deliverable(deliverable, contract),
        }
    )


def _sections(reply: str) -> tuple[str, str]:
    """The first Plan section, and all that follows the first Deliverable heading after it."""
    plan: str | None = None
    start: int | None = None
    for heading in _HEADING.finditer(reply):
        name = heading[1].lower()
        if name == "plan":
            start = heading.end() if start is None else start
            continue
        if start is not None and plan is None:
            plan = reply[start : heading.start()]
        if name.startswith("deliverable"):
            return plan or "", reply[heading.end() :]
    return plan or ("" if start is None else reply[start:]), ""


def _check_plan(plan: str, terms: list[str]) -> Verdict:
    marks = list(_STEP.finditer(plan))
    if not marks:
        return Verdict.reject("no_plan", "no numbered steps under a Plan heading")
    # A list that is indented under a step is part of that step.
    depth = len(marks[0][1].expandtabs(4))
    marks = [mark for mark in marks if len(mark[1].expandtabs(4)) < depth + 2]
    if not FEWEST_STEPS <= len(marks) <= MOST_STEPS:
        return Verdict.reject("wrong_step_count", f"{len(marks)} steps")
    if [int(mark[2] or mark[3]) for mark in marks] != list(range(1, len(marks) + 1)):
        return Verdict.reject("misnumbered_steps", "the steps do not count up from 1")
    ends = [*(mark.start() for mark in marks[1:]), len(plan)]
    steps = [plain(plan[mark.end() : end]) for mark, end in zip(marks, ends, strict=True)]
    wordings = [tuple(words(step)) for step in steps]
    if any(len(wording) < SHORTEST_STEP or len(set(wording)) < 3 for wording in wordings):
        return Verdict.reject("empty_step", f"a step has under {SHORTEST_STEP} real words")
    if len(set(wordings)) < len(wordings):
        return Verdict.reject("repeated_step", "two steps say the same")
    text = " " + " ".join(words(plain(plan))).replace("-", " ")
    for term in terms:
        # Only the start of a word is anchored, so that "loads" and "loading" count for "load".
        if f" {plain(term)}" not in text:
            return Verdict.reject("plan_off_topic", f"the plan does not mention {term}")
    return Verdict.accept()


def _check_deliverable(deliverable: str, contract: PlanContract) -> Verdict:
    lines = labelled_lines(deliverable)
    if not lines:
        return Verdict.reject("no_deliverable", "no labelled lines under a Deliverable heading")
    parts = {"goal": contract.goal.check(lines)} if contract.goal else {}
    return Verdict.all_of(parts | judge_each(contract.values, lines))
