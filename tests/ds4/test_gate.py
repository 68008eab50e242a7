"""Each check, with its fault planted."""

import json
import sys
from dataclasses import replace

import pyarrow as pa
import pytest

from checks.gate import problem_check, run_checks
from ds4_assets.generation import spool
from ds4_assets.release import writer
from ds4_assets.stages import STAGES
from tests.support.projects import (
    MATH,
    TOOLS,
    failed_checks,
    failure_text,
    materialized,
    snapshot,
)


def edit_rows(change):
    def edit(table):
        rows = table.to_pylist()
        change(rows)
        return pa.Table.from_pylist(rows, table.schema)

    return edit


def forge(messages):
    index = next(i for i, message in enumerate(messages) if json.loads(message)["role"] == "tool")
    messages[index] = json.dumps(json.loads(messages[index]) | {"content": '{"content":"41"}'})


def with_calls(rows):
    return next(row for row in rows if any('"role":"tool"' in m for m in row["messages"]))


@edit_rows
def forged_result(rows):
    forge(with_calls(rows)["messages"])


@edit_rows
def forged_item(rows):
    row = next(row for row in rows if "function_call_output" in row["responses_create_params"])
    params = json.loads(row["responses_create_params"])
    next(item for item in params["input"] if "output" in item)["output"] = "{}"
    row["responses_create_params"] = json.dumps(params)


@edit_rows
def prompt_in_two_splits(rows):
    other = "test" if rows[0]["split"] == "train" else "train"
    rows.append(rows[0] | {"id": "ds4-copy", "split": other})


@edit_rows
def prompt_in_two_groups(rows):
    rows += [rows[0] | {"id": f"ds4-copy-{n}", "group_id": str(n)} for n in range(60)]


@edit_rows
def moved_to_another_split(rows):
    rows[0]["split"] = "test" if rows[0]["split"] == "train" else "train"


@edit_rows
def swapped_contracts(rows):
    key = "reward_contract_json"
    rows[0][key], rows[1][key] = rows[1][key], rows[0][key]


@edit_rows
def answer_in_the_prompt(rows):
    turn = {"role": "assistant", "content": "Answer: 4"}
    rows[0]["prompt_messages_json"] = json.dumps([*map(json.loads, rows[0]["prompt"]), turn])


@edit_rows
def null_in_a_struct(rows):
    rows[0]["usage"]["prompt_tokens"] = None


def wrong_type(table):
    return table.set_column(table.column_names.index("seed"), "seed", table["seed"].cast("string"))


def plant(monkeypatch, stage, fault):
    honest = STAGES[stage]
    faulty = replace(honest, make=lambda partition: map(fault, honest.make(partition)))
    monkeypatch.setitem(STAGES, stage, faulty)


@pytest.mark.parametrize(
    ("stage", "fault", "check", "following"),
    [
        ("verified", forged_result, "replay", "deduped"),
        ("deduped", wrong_type, "schema", "splits"),
        ("deduped", prompt_in_two_groups, "leakage", "splits"),
        ("splits", prompt_in_two_splits, "leakage", "canonical"),
        ("splits", forged_result, "replay", "sft_openai"),
        ("canonical", null_in_a_struct, "schema", None),
        ("sft_openai", forged_result, "replay", None),
        ("sft_openai", moved_to_another_split, "leakage", None),
        ("responses_api", forged_item, "replay", None),
        ("rl_tool_prompts", swapped_contracts, "replay", None),
        ("rl_tool_prompts", answer_in_the_prompt, "prompt_only", None),
    ],
)
def test_a_planted_fault_stops_the_line(built, monkeypatch, stage, fault, check, following):
    before = snapshot(built.release)
    table = built.corpus.warehouse.path(stage, TOOLS).read_bytes()
    plant(monkeypatch, stage, fault)

    result = built.materialize("ds4_family", TOOLS, [f"ds4/{s}" for s in (stage, following) if s])

    assert not result.success
    assert failed_checks(result) == {(stage, check)}
    assert {item.partition for item in result.get_asset_check_evaluations()} == {TOOLS}
    assert materialized(result) == set()
    assert built.corpus.warehouse.path(stage, TOOLS).read_bytes() == table
    assert snapshot(built.release) == before


def test_a_forged_attempt_is_caught_at_once_and_no_release_follows(built, monkeypatch):
    before, honest = snapshot(built.release), spool.Harvest.records

    def records(harvest):
        rows = list(honest(harvest))
        forge(with_calls(rows)["messages"])
        return iter(rows)

    monkeypatch.setattr(spool.Harvest, "records", records)
    built.configure({MATH: 60, TOOLS: 21})
    result = built.materialize("ds4_family", TOOLS)
    assert failed_checks(result) == {("generated", "replay")}
    assert materialized(result) == {"orders"}
    assert "out of date" in failure_text(built.materialize("ds4_release"))
    assert snapshot(built.release) == before


def test_the_release_checks_across_families(built, monkeypatch):
    before, honest = snapshot(built.release), writer.batches

    def batches(corpus, stage):
        for batch in honest(corpus, stage):
            yield prompt_in_two_splits(batch) if stage == "canonical" else batch

    monkeypatch.setattr(writer, "batches", batches)
    result = built.materialize("ds4_release")
    assert failed_checks(result) == {("release", "leakage")}
    assert snapshot(built.release) == before


def test_the_release_refuses_a_partition_that_is_behind_its_input(built):
    built.configure({MATH: 61, TOOLS: 20})
    assert built.materialize("ds4_family", MATH, ["ds4/generated"]).success
    assert f"verified[{MATH}] is out of date" in failure_text(built.materialize("ds4_release"))


def test_the_gate_lets_go_of_each_batch_that_it_has_read():
    held = []

    def batches():
        for _ in range(20):
            row = pa.record_batch({"id": ["a"], "text": ["x" * 2**20]})
            # All the columns share one buffer, as they do in a batch from DuckDB.
            yield pa.Table.from_batches([pa.ipc.read_record_batch(row.serialize(), row.schema)])
            held.append(pa.total_allocated_bytes())

    assert run_checks([problem_check("none", "", lambda row: None)], batches())[0].passed
    assert held[-1] - held[0] < 4 * 2**20


def test_no_environment_variable_switches_the_gate_off(project):
    program = (
        "import pyarrow as pa; from checks import ds4, gate;"
        "table = pa.table({'split': ['nowhere']});"
        "print(gate.run_checks([ds4.schema(table.schema)], [table])[0])"
    )
    off = {"PANDERA_VALIDATION_ENABLED": "False", "PANDERA_VALIDATION_DEPTH": "SCHEMA_ONLY"}
    output, _ = project.start("-c", program, env=off, program=[sys.executable]).communicate()
    assert output.startswith("schema failed")
