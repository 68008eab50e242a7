"""Families of one's own, exclusions, and machines without a sandbox."""

import json
import shutil
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ds4_assets import corpus, families, freshness
from ds4_assets.generation.planning import plan
from resources.errors import UsageError
from tests.support.projects import MATH, TOOLS

EXAMPLE = Path(__file__).parents[2] / "examples" / "roman_numerals.py"


@pytest.fixture(autouse=True)
def _forget_own_families(monkeypatch):
    monkeypatch.setattr(families, "_loaded", dict(families._loaded))


def planned(project, family, count, **ds4):
    order = project.configure({family: 1}, ds4=ds4).corpus.orders[family]
    return [task for task, *_ in islice(plan(order), count)]


def test_one_file_gets_partitions_checks_views_and_rewards(project):
    file = Path(shutil.copy(EXAMPLE, project.folder / "mine.py"))
    project.configure({"roman_numerals": 12}, ds4={"family_files": ["mine.py"]}).build_here()
    assert len(project.lines("rl_tool_prompts")) == 12
    raw = project.release / "raw" / "canonical.jsonl"
    assert project.run("score", raw).count('"passed":true') == 12

    file.write_text(file.read_text().replace("What is", "Work out"))
    assert "generated" in freshness.stale_stages(project.corpus, "roman_numerals")
    project.config.unlink()
    assert "--family" in project.run("audit", project.release, code=2)
    project.run(
        "audit", project.release, "--family", project.release / "families" / "roman_numerals.py"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ny = x / 0", "line 2: ZeroDivisionError"),
        ("x = 1", "must set FAMILY"),
        (EXAMPLE.read_text().replace('"roman_numerals"', '"../up"'), "lower_snake_case"),
    ],
    ids=["raises", "no family", "bad name"],
)
def test_a_faulty_family_file_is_named(project, source, message):
    (project.folder / "mine.py").write_text(source)
    with pytest.raises(UsageError, match=message):
        planned(project, MATH, 1, family_files=["mine.py"])


@pytest.mark.parametrize("family", [MATH, TOOLS, "verified_constraint_instruction"])
def test_an_earlier_corpus_blocks_its_own_tasks_and_not_its_templates(project, family):
    tasks = planned(project, family, 300)
    rows = [{"messages": [json.dumps(m) for m in task.messages]} for task in tasks[:150]]
    pq.write_table(pa.Table.from_pylist(rows), project.folder / "old.parquet")
    left = {task.seed for task in planned(project, family, 150, exclude=["old.parquet"])}
    assert not left & {task.seed for task in tasks[:150]}
    assert len(left & {task.seed for task in tasks[150:]}) >= 144


def test_a_benchmarks_copy_of_a_question_is_skipped_before_it_is_paid_for(project, teacher):
    question = planned(project, MATH, 1)[0].messages[-1]["content"]
    retyped = {"question": f"Problem 7. {question.upper().replace(',', '')} Show your work."}
    (project.folder / "bench.jsonl").write_text(json.dumps(retyped))
    project.configure({MATH: 3}, teacher, {"exclude": ["bench.jsonl"]}).generate()
    assert sorted(seed for _, seed, _ in teacher.billed) == [1, 2, 3]


def test_weights_shift_the_mix(project):
    favourite = families.get(MATH).buckets[0].name
    tasks = planned(project, MATH, 200, buckets={MATH: {favourite: 100}}, difficulty={"hard": 20})
    assert sum(task.bucket == favourite for task in tasks) > 120
    assert sum(task.difficulty == "hard" for task in tasks) > 160


def test_without_a_sandbox_the_starter_says_what_it_leaves_out_and_others_are_refused(
    project, monkeypatch
):
    monkeypatch.setattr(corpus, "unavailable_reason", lambda: "this is not Linux")
    starter = project.configure().corpus
    assert "code_execution" not in starter.families
    assert "this is not Linux" in starter.left_out()
    confined = families.get(TOOLS).sandboxed
    assert not confined & {task.bucket for task, *_ in islice(plan(starter.orders[TOOLS]), 200)}
    for family in ("code_execution", TOOLS):
        with pytest.raises(UsageError, match="no sandbox here"):
            planned(project, family, 1)
    assert planned(project, TOOLS, 1, buckets={TOOLS: dict.fromkeys(confined, 0)})
