"""Which rows a model's attempts become."""

import json
from dataclasses import replace
from random import Random

from ds4_assets import families
from ds4_assets.curation.splits import split_of
from ds4_assets.episode import Bucket, Problem
from ds4_assets.generation.planning import plan
from tests.support.projects import DIALOGUE, MATH, TOOLS


def wrong_at_random(share):
    def behave(asked):
        dice = Random(f"{asked.task.family}:{asked.task.seed}:{asked.times}")
        asked.delay = Random().random() / 100
        if asked.closing and dice.random() < share:
            asked.answer_wrongly()

    return behave


def use_family(monkeypatch, **changes):
    monkeypatch.setitem(families._loaded, MATH, replace(families.get(MATH), **changes))


def test_concurrency_changes_neither_the_rows_nor_what_is_paid_for(project, teacher):
    teacher.behave = wrong_at_random(0.6)
    outcomes = []
    for concurrency in (2, 64):
        teacher.forget_history()
        rows = {MATH: 25, TOOLS: 8, DIALOGUE: 5}
        project.configure(
            rows, teacher, data_dir=str(concurrency), model={"concurrency": concurrency}
        )
        made = project.generate()
        assert {name: len(item.rows) for name, item in made.items()} == rows
        outcomes.append(([item.rows for item in made.values()], dict(teacher.billed)))
    assert outcomes[0] == outcomes[1]


def test_a_task_gets_three_attempts_and_then_the_next_seed_takes_its_place(project, teacher):
    def behave(asked):
        if asked.task.seed == 0 or (asked.task.seed == 1 and asked.times < 3):
            asked.answer_wrongly()

    teacher.behave = behave
    made = project.configure({MATH: 3}, teacher).generate()[MATH]
    assert made.reasons(0) == ["no_answer"] * 3
    assert [(row["seed"], row["attempt"]) for row in made.rows] == [(1, 3), (2, 1), (3, 1)]
    assert teacher.billed.total() == 8


def test_a_near_copy_is_replaced_without_a_retry(project, teacher):
    padding = " ".join(f"Step {n} follows from the one before." for n in range(40))

    def behave(asked):
        if asked.task.seed in (0, 2):
            asked.message["content"] = f"{padding}\nAnswer: {asked.task.contract['answer']}"

    teacher.behave = behave
    made = project.configure({MATH: 3}, teacher).generate()[MATH]
    assert made.reasons(2) == ["duplicate"]
    assert [row["seed"] for row in made.rows] == [0, 1, 3]


def test_the_cap_on_tasks_ends_a_hopeless_family(project, teacher):
    teacher.behave = lambda asked: asked.answer_wrongly()
    made = project.configure({MATH: 2}, teacher, {"max_tasks_per_row": 2}).generate()[MATH]
    assert made.progress.stop.kind == "task_cap"
    assert teacher.billed.total() == 2 * 2 * 3


def test_completions_give_several_rows_of_one_task(project, teacher):
    teacher.behave = lambda asked: asked.message.update(reasoning_content=f"Way {asked.times}.")
    made = project.configure({MATH: 5}, teacher, {"completions": 2}).generate()[MATH]
    assert [row["seed"] for row in made.rows] == [0, 0, 1, 1, 2]
    assert len({row["row_id"] for row in made.rows}) == 5


def test_a_row_is_exactly_what_the_teacher_saw_and_said(project, teacher):
    rows = project.configure({TOOLS: 12}, teacher).generate()[TOOLS].rows
    assert any(row["parallel"] for row in rows)
    for row in rows:
        last = [asked for asked in teacher.requests if asked.task.seed == row["seed"]][-1]
        messages = [json.loads(text) for text in row["messages"]]
        unnamed = [{k: v for k, v in message.items() if k != "name"} for message in messages]
        assert unnamed == [*last.body["messages"], last.message]
        assert [json.loads(tool) for tool in row["tools"]] == last.body.get("tools", [])


def tiny_family(monkeypatch, size):
    contract = families.get(MATH).contract

    def tiny(rng, level):
        number = rng.randrange(size)
        return Problem(
            identity=number,
            prompt=f"{rng.choice(['Say', 'Write'])} {number}.",
            contract=contract(answer=str(number)),
            solution=[f"Answer: {number}"],
        )

    use_family(monkeypatch, buckets=[Bucket("tiny", "", {}, tiny)])


def test_a_family_that_runs_dry_says_so_and_repeats_no_problem(project, monkeypatch):
    tiny_family(monkeypatch, 5)
    made = project.configure({MATH: 8}).generate()[MATH]
    assert len(made.rows) == 5
    assert "ran out of new problems after 5" in made.progress.shortfall()


def test_no_setting_moves_a_problem_between_splits(project, monkeypatch):
    tiny_family(monkeypatch, 100)
    corpora = []
    for ds4 in ({}, {"namespace": "another", "difficulty": {"easy": 0}}):
        tasks = [
            task for task, *_ in plan(project.configure({MATH: 1}, ds4=ds4).corpus.orders[MATH])
        ]
        corpora.append({t.contract["answer"]: split_of(MATH, t.group_id) for t in tasks})
    assert {task.difficulty for task in tasks} == {"medium", "hard"}
    assert list(corpora[0]) != list(corpora[1])
    assert corpora[0] == corpora[1]
    assert len(set(corpora[0].values())) == 3
