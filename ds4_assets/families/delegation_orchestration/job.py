"""A job under construction, and the prompt, contract and solution that it becomes."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ds4_assets.episode import Problem, ToolCall, call
from ds4_assets.families.delegation_orchestration.ledgers import Selection
from ds4_assets.families.delegation_orchestration.verifier import FEWEST_WORDS, DelegationContract
from ds4_assets.grading.terms import Terms
from ds4_assets.grading.values import Expected

MAX_CALLS = 15
RUBRIC = {
    "Was the work delegated?": "Every worker whose data is needed reported, within the budget.",
    "Is each result right?": "The three sub-task lines and the merged lines hold the exact values.",
    "Does the summary agree?": "It restates every value, the results in order, and invents none.",
}
SYSTEM = (
    "You coordinate a team of workers. Each holds a table that you cannot see, so split the job "
    "into sub-tasks, hand them out with the delegate tool, and merge the reports yourself. "
    f"You may make at most {MAX_CALLS} calls. You may repeat one that fails, but every "
    "attempt counts.\n\n"
    "Then reply with the labelled lines that the request lists, each once and holding only its "
    'value. End with a line that starts with "Summary:" and gives all of those values again, the '
    f"first three in order, in a sentence of at least {FEWEST_WORDS} words plus the figures. Write "
    "figures in digits, as in the lines, and add none that is not in the request."
)

# A line of the report, and the words that tell the model what to put there.
Line = tuple[Expected, str]


def assign(worker: str, task: str, column: str, rows: Selection, **more: Any) -> ToolCall:
    return call("delegate", worker=worker, task=task, column=column, where=rows.where, **more)


class Job:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._state: dict[str, Any] = {}
        self._roster: list[str] = []
        self._needed: list[str] = []

    def hire(self, name: str, holds: str, table: str, *, needed: bool = True, **more: Any) -> str:
        """Add a worker. `more` sets the other fields of a `Worker`."""
        self._state[name] = {"table": table, **more}
        self._roster.append(f"- {name}: {holds}")
        if needed:
            self._needed.append(name)
        return name

    def pose(
        self,
        request: str,
        notes: str,
        lines: Sequence[Line],
        turns: Sequence[Sequence[ToolCall]],
        summary: str,
    ) -> Problem:
        """The first three `lines` are the sub-tasks' results, and the rest are merged from them."""
        rng, expected = self._rng, [line for line, _ in lines]
        # The tables are hidden, so only the ticket tells two jobs with the same request apart.
        ticket = f"{rng.choice(['Job', 'Ticket', 'Request'])} {rng.randint(100_000, 999_999)}"
        prompt = "\n\n".join(
            [
                f"{ticket}. {request}",
                "\n".join(["Workers:", *sorted(self._roster)]),
                notes,
                "\n".join(["Lines to report:", *(f"{line.key}: <{hint}>" for line, hint in lines)]),
            ]
        )
        contract = DelegationContract(
            tools=["delegate"],
            state=self._state,
            max_turns=MAX_CALLS + 1,
            results=expected[:3],
            merged=expected[3:],
            needed=self._needed,
            max_calls=MAX_CALLS,
            # There are always three sub-tasks, and a summary may say so.
            given_figures=sorted({"3", *Terms(prompt).figures}),
        )
        report = "\n".join([*(line.line for line in expected), f"Summary: {summary}"])
        return Problem(
            identity=[[self._state[name]["table"] for name in self._needed], expected],
            system=SYSTEM,
            prompt=prompt,
            contract=contract,
            solution=[*turns, report],
        )
