import json
import shutil

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ds4_assets import freshness
from ds4_assets.views import VIEWS
from proofset.commands.audit import audit
from resources.releases.manifest import hash_files
from tests.support.projects import MATH, TOOLS, snapshot, without_run

CARD_COLUMNS = {
    "canonical": "id split messages tools task_type source domain subdomain teacher_model "
    "teacher_provider trace_kind disposition ground_truth_json verifier_passed rubric "
    "n_assistant_turns n_tool_calls reasoning_present seed attempts schema_version "
    "source_repository source_license usage run_id group_id difficulty",
    "sft_openai": "id split messages tools sampling_weight source domain",
    "responses_api": "id split responses_create_params verifier_metadata agent_ref",
    "rl_tool_prompts": "id family bucket split prompt_messages_json tools_json "
    "reward_contract_json sampling_weight prompt",
}


def load(project, config):
    return datasets.load_dataset(str(project.release), config, cache_dir=project.folder / "cache")


def failures(release):
    return [outcome.name for outcome in audit(release) if not outcome.passed]


def rehash(release):
    manifest = json.loads((release / "MANIFEST.json").read_text())
    (release / "MANIFEST.json").write_text(json.dumps(manifest | {"files": hash_files(release)}))


def edit_parquet(release, config, change):
    path = release / "data" / config / "train-00000-of-00001.parquet"
    table = pq.read_table(path)
    rows = table.to_pylist()
    change(rows)
    pq.write_table(pa.Table.from_pylist(rows).cast(table.schema), path)


def with_last_message(text):
    def change(rows):
        row = next(row for row in rows if row["domain"] == MATH)
        last = json.loads(row["messages"][-1])
        row["messages"][-1] = json.dumps(last | {"content": text.format(last["content"])})

    return change


def test_the_graph_and_the_views_name_the_same_configs():
    assert tuple(VIEWS) == freshness.CONFIGS


@pytest.mark.parametrize("config", CARD_COLUMNS)
def test_datasets_loads_each_config_with_the_cards_columns_and_the_raw_rows(built, config):
    loaded = {row["id"]: row for split in load(built, config).values() for row in split}
    raw = {row["id"]: row for row in built.lines(config)}
    if config == "responses_api":
        for row in loaded.values():
            row["verifier_metadata"]["expected"] = json.loads(row["verifier_metadata"]["expected"])
    assert len(loaded) == 80
    assert loaded == raw
    assert set(CARD_COLUMNS[config].split()) <= set(next(iter(raw.values())))


def test_a_rebuild_is_not_served_from_the_cache_and_only_adds_rows(built):
    before = {row["id"]: without_run(row) for row in built.lines()}
    assert sum(load(built, "sft_openai").num_rows.values()) == 80
    built.configure({MATH: 75, TOOLS: 20})
    assert built.materialize("ds4_family", MATH).success
    assert built.materialize("ds4_release").success
    assert sum(load(built, "sft_openai").num_rows.values()) == 95
    assert before.items() <= {row["id"]: without_run(row) for row in built.lines()}.items()
    (earlier,) = built.release.with_name("ds4.earlier").iterdir()
    assert len(built.lines(release=earlier)) == 80


def test_a_config_with_empty_splits_still_loads(project):
    project.configure({MATH: 1}, ds4={"license": "cc-by-4.0"}).build_here()
    assert list(load(project, "canonical").num_rows.values()) == [1]
    card = (project.release / "README.md").read_text()
    assert "license: cc-by-4.0" in card
    assert "no substitute for a model's traces" in card


def test_rows_run_from_easy_to_hard_and_the_manifest_counts_them(built):
    levels = [row["difficulty"] for row in built.lines() if row["domain"] == MATH]
    assert levels == sorted(levels, key=["easy", "medium", "hard"].index)
    statistics = built.manifest()["statistics"]
    assert statistics["rows_by_family"] == {MATH: 60, TOOLS: 20}
    assert sum(statistics["token_blend"].values()) == pytest.approx(1, abs=0.001)


def test_a_release_audits_clean_wherever_it_is_copied(built, tmp_path):
    shutil.copytree(built.release, tmp_path / "copy")
    assert failures(tmp_path / "copy") == []


@pytest.mark.parametrize(
    ("config", "change", "caught_by"),
    [
        ("canonical", with_last_message("Answer: -123456"), "canonical: replay"),
        ("sft_openai", with_last_message("Answer: -123456"), "sft_openai: replay"),
        ("sft_openai", with_last_message("Trust me. {}"), "sft_openai: agrees with canonical"),
        ("canonical", lambda rows: rows[0]["messages"].pop(0), "canonical: replay"),
        ("canonical", lambda rows: rows[0].update(n_tool_calls=99), "manifest figures"),
        ("rl_tool_prompts", lambda rows: rows.pop(), "layout"),
        ("canonical", lambda rows: rows[0].update(split="test"), "layout"),
    ],
)
def test_the_audit_catches_an_edit_even_with_new_hashes(built, config, change, caught_by):
    edit_parquet(built.release, config, change)
    rehash(built.release)
    found = failures(built.release)
    assert caught_by in found
    assert "hashes" not in found


def test_the_audit_catches_an_edit_to_the_raw_rows(built):
    path = built.release / "raw" / "canonical.jsonl"
    path.write_text(path.read_text().replace("traj_success", "traj_recovery", 1))
    assert failures(built.release) == ["hashes", "canonical: raw agrees with parquet"]
    rehash(built.release)
    assert "line" in built.run("audit", built.release, code=1)


def test_a_models_release_keeps_reasoning_and_rejects_but_nothing_private(built, teacher):
    secret = "sk-" + "a1" * 16

    def behave(asked):
        if asked.task.seed == 1:
            asked.message["reasoning_content"] = f"I recall {secret}."
        elif asked.task.seed == 2 and asked.closing and asked.times == 1:
            asked.answer_wrongly()

    teacher.behave = behave
    before = snapshot(built.release)
    built.configure({MATH: 6, TOOLS: 4}, teacher)
    assert "--replace" in built.run("build", code=2)
    assert not teacher.requests
    assert snapshot(built.release) == before

    built.run("build", "--replace")
    rows = built.lines()
    assert len(rows) == 10
    assert {(r["teacher_model"], r["answered_model"]) for r in rows} == {("fake", "fake-0813")}
    assert all(
        m["reasoning_content"] for r in rows for m in r["messages"] if m["role"] == "assistant"
    )
    rejected = built.lines("rejected")
    assert [set(row) for row in rejected if row["reason"] == "privacy"] == [{"id", "reason"}] * 2
    assert [row["seed"] for row in rejected if row["reason"] != "privacy"] == [2, 2]
    for folder in (built.release, built.corpus.warehouse.folder):
        assert not any(secret.encode() in content for content in snapshot(folder).values())
    assert "terms apply" in (built.release / "README.md").read_text()
    assert failures(built.release) == []
