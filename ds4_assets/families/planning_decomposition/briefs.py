"""Putting a planning problem into words, and writing its reference reply."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ds4_assets.episode import Problem
from ds4_assets.families._shared.labelled import blank, filled, form
from ds4_assets.families._shared.writing import listed, numbered
from ds4_assets.families.planning_decomposition.goals import Choice, Goal
from ds4_assets.families.planning_decomposition.verifier import (
    FEWEST_STEPS,
    MOST_STEPS,
    SHORTEST_STEP,
    PlanContract,
)
from ds4_assets.grading.values import Expected

SYSTEM = (
    "Plan first, then carry the plan out. Lay out your reply under these headings, each alone on "
    f"its line.\n\n## Plan\n{FEWEST_STEPS} to {MOST_STEPS} different steps, numbered from 1, each "
    f"of at least {SHORTEST_STEP} words.\n\n## Work\nOptional: any working that you want to show."
    "\n\n## Deliverable\nThe labelled lines that the user asks for, each once, with nothing but "
    "the value after the label. Write names as the user does."
)
RUBRIC = {
    "Is there a real plan?": "It has 3 to 5 distinct numbered steps about this task.",
    "Was the plan carried out?": "The deliverable meets every constraint, with right figures.",
}
CLOSINGS = (
    "Your plan must use the words {}. Deliver these lines:",
    "Use the words {} in your plan, and give me this as the deliverable:",
    "Make sure that the words {} appear in the plan. The deliverable is:",
)


def brief(
    rng: Random,
    text: str,
    *,
    identity: Any,
    terms: list[str],
    steps: Sequence[str],
    values: Sequence[Expected] = (),
    goal: Goal | None = None,
    choice: Choice | None = None,
    listing: str = "set",
) -> Problem:
    """`choice` is one way to meet `goal`. `listing` is "list" where its order matters."""
    choice = choice or {}
    figures = [*(goal.figures(choice) if goal else ()), *values]
    closing = rng.choice(CLOSINGS).format(listed([f'"{term}"' for term in terms]))
    asked = "".join(f"{blank(label, listing)}\n" for label in choice) + form(figures)
    given = "".join(f"{label}: {', '.join(names)}\n" for label, names in choice.items())
    return Problem(
        identity=identity,
        system=SYSTEM,
        prompt=f"{text}\n\n{closing}\n{asked}",
        contract=PlanContract(terms=terms, values=list(values), goal=goal),
        solution=[f"## Plan\n{numbered(steps)}\n\n## Deliverable\n{given}{filled(figures)}"],
    )
