import json
from random import Random

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
from transformers import AutoTokenizer

import proofset
from ds4_assets.episode import call
from ds4_assets.episode.messages import assistant_turns
from ds4_assets.views.parsed_arguments import with_objects
from proofset.commands.audit import audit
from tests.support.projects import DIALOGUE


def test_every_config_loads_and_the_release_audits_clean(taught, tmp_path):
    for config, counts in taught.manifest()["configs"].items():
        loaded = datasets.load_dataset(str(taught.release), config, cache_dir=tmp_path)
        assert loaded.num_rows == counts != {}
    assert [outcome for outcome in audit(taught.release) if not outcome.passed] == []


def test_numbers_in_arguments_come_through_datasets_exactly(tmp_path):
    rng = Random(0)
    numbers = [
        0.3,
        -1.59,
        6.674e-11,
        1e22,
        0.0,
        2**62,
        *(rng.randrange(10**7) / 1000 for _ in range(3000)),
    ]
    (turn,) = assistant_turns([[call("f", numbers=numbers)]])
    messages = pa.array([with_objects([json.dumps(turn)])]).cast(pa.list_(pa.json_()))
    pq.write_table(pa.table({"messages": messages}), tmp_path / "a.parquet")
    loaded = datasets.Dataset.from_parquet(str(tmp_path / "a.parquet"), cache_dir=tmp_path)
    for message in (loaded[0]["messages"][0], json.loads(messages[0][0].as_py())):
        assert message["tool_calls"][0]["function"]["arguments"] == {"numbers": numbers}
    assert with_objects([json.dumps(assistant_turns([[call("f", n=10**30)]])[0])]) is None


def test_rows_carry_their_length_under_the_tokenizer(taught):
    tokenizer = AutoTokenizer.from_pretrained(taught.folder / "tokenizer")
    for row in taught.lines("sft_trl")[:40]:
        tokens = tokenizer.apply_chat_template(row["messages"], return_dict=False)
        assert row["n_tokens"] == len(tokens)


def test_dialogues_come_one_turn_at_a_time_too(taught):
    whole = next(row for row in taught.lines("sft_trl") if row["domain"] == DIALOGUE)
    turns = [row for row in taught.lines("sft_trl_turns") if row["id"].startswith(whole["id"])]
    assert [t["completion"][0] for t in turns] == [
        m for m in whole["messages"] if "reasoning_content" in m
    ]
    assert turns[-1]["prompt"] + turns[-1]["completion"] == whole["messages"]


def test_a_pair_is_a_pass_and_a_failure_at_one_task_in_its_split(taught):
    rows = {row["id"]: row for row in taught.lines()}
    pairs = taught.lines("preference_pairs")
    assert {pair["id"] for pair in pairs} == {
        name for name, row in rows.items() if row["attempts"] > 1
    }
    for pair in pairs:
        verdicts = [
            proofset.score(pair["reward_contract_json"], pair[side])
            for side in ("chosen", "rejected")
        ]
        assert [verdict.reason for verdict in verdicts] == ["ok", pair["reason"]]
        assert pair["split"] == rows[pair["id"]]["split"]


def test_unsolved_prompts_are_the_tasks_that_failed_every_time(taught):
    hopeless = {row["row_id"] for row in taught.lines("rejected") if row["seed"] % 5 == 0}
    unsolved = taught.lines("unsolved_prompts")
    assert {row["id"] for row in unsolved} == hopeless != set()
    assert taught.lines("rl_tool_prompts")[0].keys() <= unsolved[0].keys()
    rollouts = (taught.release / "gym" / "data").rglob("*.jsonl")
    assert sum(len(path.read_bytes().splitlines()) for path in rollouts) == 180 + len(unsolved)
