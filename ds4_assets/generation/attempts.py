"""One attempt: the teacher and the environment take turns, and the result is judged."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from ds4_assets.curation.acceptance import NOT_REPEATABLE, PRIVACY, judge
from ds4_assets.episode import Environment, Episode, Message, Verdict
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.replay import replay
from ds4_assets.generation.teachers import Job, NoTurnError, Teacher, Turn

T = TypeVar("T")

_TEXT, _COUNT = pa.string(), pa.int64()
USAGE = pa.struct([(f"{kind}_tokens", _COUNT) for kind in ("prompt", "completion", "reasoning")])
RUBRIC = pa.list_(pa.struct([("question", _TEXT), ("pass_criteria", _TEXT)]))
COLUMNS = pa.schema(
    {
        "id": _TEXT,
        "row_id": _TEXT,
        "family": _TEXT,
        "bucket": _TEXT,
        "difficulty": _TEXT,
        "group_id": _TEXT,
        "seed": _COUNT,
        "completion": _COUNT,
        "attempt": _COUNT,
        # "ok" for an accepted attempt, or else why it was rejected.
        "reason": _TEXT,
        "detail": _TEXT,
        "fault": _TEXT,
        "messages": pa.list_(_TEXT),
        "tools": pa.list_(_TEXT),
        "contract": _TEXT,
        "rubric": RUBRIC,
        "n_assistant_turns": _COUNT,
        "n_tool_calls": _COUNT,
        "recovered": pa.bool_(),
        "parallel": pa.bool_(),
        "reasoning_characters": _COUNT,
        "teacher_model": _TEXT,
        "teacher_provider": _TEXT,
        "answered_model": _TEXT,
        "system_fingerprint": _TEXT,
        "answered_on": _TEXT,
        "usage": USAGE,
        "usd": pa.float64(),
        "run_id": _TEXT,
    }
)


@dataclass(slots=True)
class Attempt:
    verdict: Verdict
    messages: list[Message]
    # In `COLUMNS`.
    record: dict[str, Any]


async def run_attempt(teacher: Teacher, job: Job, number: int) -> Attempt:
    family, task = job.order.family, job.task
    conversation = teacher.converse(job, number)
    messages, heard = list(task.messages), task.messages
    turns: list[Turn] = []
    fault = error = ""
    with Environment(family, task.contract) as environment:
        while not (environment.done or fault):
            try:
                turn = await conversation.reply(heard)
            except NoTurnError as failure:
                fault, error = failure.args
                break
            turns.append(turn)
            # The calls of a turn that was cut off are never run.
            fault = turn.fault
            heard = [] if fault else await _run(job, partial(environment.step, turn.message))
            messages += [turn.message, *heard]
        stored = [to_json(message) for message in messages]
        verify = (
            partial(_verdict, job, environment, messages) if teacher.varies else environment.verdict
        )
        verdict = await _run(job, partial(judge, [] if job.order.exam else stored, fault, verify))
    record = _record(teacher, job, number, turns, environment.episode)
    record |= {"reason": verdict.reason, "detail": verdict.detail or error, "fault": fault}
    if verdict.reason != PRIVACY:
        tools = [to_json(tool) for tool in task.tools]
        record |= {"messages": stored, "tools": tools, "contract": to_json(task.contract)}
    return Attempt(verdict, messages, record)


async def _run(job: Job, work: Callable[[], T]) -> T:
    """Code in the sandbox may take seconds, and must not hold up every other episode."""
    slow = job.task.bucket in job.order.family.sandboxed
    return await asyncio.to_thread(work) if slow else work()


def _verdict(job: Job, environment: Environment, messages: list[Message]) -> Verdict:
    verdict, family = environment.verdict(), job.order.family
    if not (verdict and any(family.toolbox[c.name].volatile for c in environment.episode.calls)):
        return verdict
    with Environment(family, job.task.contract) as fresh:
        again = replay(fresh, messages)
    return again or Verdict.reject(NOT_REPEATABLE, again.detail)


def _record(
    teacher: Teacher, job: Job, number: int, turns: list[Turn], episode: Episode
) -> dict[str, Any]:
    """Everything but the text, which an attempt rejected for privacy goes without."""
    task, row_id = job.task, job.task.row_id(job.completion)
    last = turns[-1] if turns else Turn({}, teacher.run_id, answered_model="")
    return {
        "id": f"{row_id}-attempt{number}",
        "row_id": row_id,
        "family": task.family,
        "bucket": task.bucket,
        "difficulty": task.difficulty,
        "group_id": task.group_id,
        "seed": task.seed,
        "completion": job.completion,
        "attempt": number,
        "messages": [],
        "tools": [],
        "contract": "",
        "rubric": task.rubric,
        "n_assistant_turns": len(turns),
        "n_tool_calls": len(episode.calls),
        "recovered": any(call.failed for call in episode.calls),
        "parallel": max(Counter(call.turn for call in episode.calls).values(), default=0) > 1,
        "reasoning_characters": sum(len(t.message.get("reasoning_content", "")) for t in turns),
        "teacher_model": teacher.model,
        "teacher_provider": teacher.provider,
        "answered_model": last.answered_model,
        "system_fingerprint": last.system_fingerprint,
        "answered_on": last.answered_on,
        "usage": {
            "prompt_tokens": sum(turn.usage.input for turn in turns),
            "completion_tokens": sum(turn.usage.output for turn in turns),
            "reasoning_tokens": sum(turn.usage.reasoning for turn in turns),
        },
        "usd": sum(turn.usd for turn in turns),
        "run_id": last.run_id,
    }
