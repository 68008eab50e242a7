"""What failed attempts are good for: preference pairs, and the hardest RL prompts."""

from collections.abc import Iterator

import pyarrow as pa

from checks.ds4 import prompt_only
from ds4_assets.curation.acceptance import NOT_REPEATABLE, OK, PRIVACY, TEACHER_ERROR
from ds4_assets.curation.splits import split_of
from ds4_assets.episode.rollout import rollout_columns
from ds4_assets.views import rl_prompts
from ds4_assets.views.parsed_arguments import with_objects, with_strings
from ds4_assets.views.view import COUNT, JSON_LIST, LENGTH, TEXT, FailureView, Row, Transcript
from resources.warehouse import Table

PAIRS = pa.schema(
    dict.fromkeys(("id", "split", "family", "bucket", "group_id"), TEXT)
    | dict.fromkeys(("prompt", "chosen", "rejected", "tools"), JSON_LIST)
    | dict.fromkeys(("reason", "detail", "reward_contract_json"), TEXT)
    | {"single_turn": pa.bool_(), LENGTH: COUNT}
)
# Only attempts that the verifier itself turned down, and that go with a passing one.
_PAIRED = f"""
    SELECT good.*, bad.messages AS failed, bad.reason AS failure, bad.detail AS why
    FROM rows good JOIN rows bad USING (row_id)
    WHERE good.reason = '{OK}' AND bad.fault = ''
      AND bad.reason NOT IN ('{OK}', '{PRIVACY}', '{NOT_REPEATABLE}')
    ORDER BY good.seed, good.completion, bad.attempt
"""
# A task counts only if it had all its attempts, and none failed for a reason beside the point.
_UNSOLVED = f"""
    FROM rows WHERE attempt = 1 AND completion = 0 AND group_id IN (
        SELECT group_id FROM rows GROUP BY group_id
        HAVING max(attempt) = {{attempts}}
           AND bool_and(reason NOT IN ('{OK}', '{PRIVACY}', '{TEACHER_ERROR}', 'missing_reasoning'))
    ) ORDER BY seed
"""


def _pairs(verified: Table, splits: Table, _: int) -> Iterator[Row]:
    if verified.rows == splits.rows:
        return
    unpaired = {row["row_id"] for row in splits.records("SELECT row_id FROM rows")}
    for row in verified.records(_PAIRED):
        prompt, passing = rl_prompts.split_at_reply(row["messages"])
        chosen, rejected = with_objects(passing), with_objects(row["failed"][len(prompt) :])
        if row["row_id"] in unpaired and chosen and rejected:
            unpaired.remove(row["row_id"])
            yield row | {
                "id": row["row_id"],
                "split": split_of(row["family"], row["group_id"]),
                "prompt": prompt,
                "chosen": chosen,
                "rejected": rejected,
                "reason": row["failure"],
                "detail": row["why"],
                "reward_contract_json": row["contract"],
                "single_turn": len(chosen) == len(rejected) == 1,
                LENGTH: 0,
            }


def _pair_claims(row: Row) -> list[tuple[Transcript, str]]:
    def told(side: str) -> Transcript:
        messages = row["prompt"] + with_strings(row[side])
        return Transcript(row["reward_contract_json"], messages, row["tools"])

    return [(told("chosen"), OK), (told("rejected"), row["reason"])]


def _unsolved(verified: Table, splits: Table, attempts: int) -> Iterator[Row]:
    if verified.rows == splits.rows:
        return
    for row in verified.records(_UNSOLVED.format(attempts=attempts)):
        yield {name: row[name] for name in ("group_id", "difficulty")} | rollout_columns(
            row["row_id"],
            row["family"],
            row["bucket"],
            split_of(row["family"], row["group_id"]),
            row["contract"],
            row["tools"],
            rl_prompts.split_at_reply(row["messages"])[0],
        )


PREFERENCE_PAIRS = FailureView(
    name="preference_pairs",
    description="A passing and a failing attempt at one task, with the verifier's reason, for DPO.",
    columns=PAIRS,
    gather=_pairs,
    claims=_pair_claims,
    conversations=lambda row: [row["prompt"] + row[side] for side in ("chosen", "rejected")],
)
UNSOLVED_PROMPTS = FailureView(
    name="unsolved_prompts",
    description="The tasks that the teacher failed every time, in the RL columns.",
    columns=pa.schema([*rl_prompts.COLUMNS, ("group_id", TEXT), ("difficulty", TEXT)]),
    gather=_unsolved,
    claims=lambda row: [(rl_prompts.restore_prompt(row, []), "unfinished")],
    own_checks=[prompt_only()],
)
