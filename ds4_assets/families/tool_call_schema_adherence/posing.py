"""Turning a job into a problem: the standing instructions, distractors and traps."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from ds4_assets.episode import Problem, Step, Tool, ToolCall, call
from ds4_assets.episode.jsontext import digest
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract
from ds4_assets.families.tool_call_schema_adherence.toolbox import TOOLBOX
from ds4_assets.families.tool_call_schema_adherence.verifier import MOST_FAILURES
from ds4_assets.families.tool_call_schema_adherence.worlds.records import OUTAGES

SYSTEM = f"""\
You carry out requests with the tools provided.

- Change only what the request calls for, and leave no extra files, tables or messages behind.
- Make independent calls together. Call nothing when the conversation already holds all you need.
- A call may fail, and a file or table may have been moved or renamed. Read the error and find \
another way, or try again if it says so.
- Do not make the same call three times for the same result, and stay within {MOST_FAILURES} \
failed calls.
- If a value that you need is missing, or you cannot tell which record is meant, look first and \
then ask, before you change anything. Name each missing value or each record that could be \
meant, and no others.

End every reply to the user with one line, in the first of these forms that applies:
Question: <what you need to know>
Declined: <the label of each rule that forbids part of the request, such as R9, or "no tool" if \
no tool can do it>
Answer: <the value that the user asked to be told, alone and without units; if there are \
several, in any order with commas between them>
Done: <what you did>"""

# How often a bucket that has a trap sets it. With the buckets that have none, and those that
# always set theirs, about a quarter of all rows call for recovery.
TRAP_SHARE = 0.33

# Each really works, and none is needed or makes a job impossible to judge.
_DISTRACTORS = ["send_email", "create_reminder", "days_between", "count_words"]
_WORKSPACE_DISTRACTORS = [*_DISTRACTORS, "json_get", "fs_search", "fs_delete", "sql_schema"]
_HEADINGS = ["Ticket {}\n\n", "Request {}: ", "[Ref {}] ", "Case {}\n", "(Job {}) "]


def rubric(question: str, criteria: str) -> dict[str, str]:
    return {
        question: criteria,
        "Are the calls sound?": "Each fits its schema, none is repeated to no effect, and "
        "nothing outside the request changes.",
    }


def names(*groups: Iterable[Tool]) -> list[str]:
    return [tool.name for group in groups for tool in group]


def outcome(verb: str, things: Sequence[object], refused: Mapping[str, str] | None = None) -> str:
    """The reference solver's report on what it did, and on what each rule forbade."""
    did = f"I {verb} {listed(things)}." if things else "I changed nothing."
    if not refused:
        return f"Done: {did}"
    why = listed(f"{thing} ({rule})" for thing, rule in refused.items())
    rules = ", ".join(sorted(set(refused.values())))
    return f"{did} The rules do not allow this for {why}.\nDeclined: {rules}"


def trapped(rng: Random) -> bool:
    return rng.random() < TRAP_SHARE


def pose(
    rng: Random,
    request: str,
    contract: ToolContract,
    steps: Sequence[Step],
    *,
    rules: str = "",
    facts: Any = None,
    distract: bool = True,
) -> Problem:
    """Empty steps are dropped. `facts` identify a problem that its world does not."""
    steps = [step for step in steps if step]
    world = [contract.files, contract.database, contract.state | {OUTAGES: None}]
    goal = [contract.final_files, contract.final_tables, contract.final_state, contract.closings]
    identity = digest([world, goal] if facts is None else facts)
    spare = _DISTRACTORS if rules else _WORKSPACE_DISTRACTORS
    spare = [name for name in spare if distract and name not in contract.tools]
    offered = contract.tools + rng.sample(spare, min(len(spare), rng.randint(1, 3)))
    contract.tools = [name for name in TOOLBOX if name in offered]
    # Room for a model that makes one call at a time and checks its work.
    contract.max_turns = min(64, 12 + 2 * sum(len(s) for s in steps if not isinstance(s, str)))
    # Two worlds can lead to one request, and the reference number keeps their prompts apart.
    heading = rng.choice(_HEADINGS).format(identity[:8].upper())
    return Problem(
        identity=identity,
        system=f"{SYSTEM}\n\n{rules}" if rules else SYSTEM,
        prompt=heading + request,
        contract=contract,
        solution=steps,
    )


def reads(paths: Iterable[str]) -> list[ToolCall]:
    return [call("fs_read", path=path) for path in paths]


def read_inputs(
    rng: Random, files: dict[str, str], paths: Sequence[str], *also: ToolCall
) -> list[Step]:
    """The steps that read `paths`, beside `also`. As a trap, one is moved within `files`."""
    if not trapped(rng):
        return [[*reads(paths), *also]]
    lost = rng.choice(paths)
    found = f"{rng.choice(['shared', 'incoming', 'moved', 'team'])}/{lost.rpartition('/')[2]}"
    files[found] = files.pop(lost)
    return [[*reads(paths), *also], [call("fs_list", recursive=True)], reads([found])]


def with_outage(rng: Random, contract: ToolContract, steps: Sequence[Step]) -> list[Step]:
    """`steps`, where as a trap the first call to one of their services fails and is made again."""
    steps = list(steps)
    calls = [(at, c) for at, s in enumerate(steps) if not isinstance(s, str) for c in s]
    if calls and trapped(rng):
        name = rng.choice(calls)[1].name
        at, first = next((at, c) for at, c in calls if c.name == name)
        contract.state[OUTAGES] = {name: 1}
        steps.insert(at + 1, [first])
    return steps
