"""Budgets, breakers, and never paying twice."""

import sqlite3
from dataclasses import replace
from random import Random

import pytest

from ds4_assets import families, freshness
from ds4_assets.episode import Tool, Verdict
from resources.ledger.store import Ledger, LedgerError
from tests.support.fake_teacher import error
from tests.support.projects import DIALOGUE, MATH, TOOLS


def change_math(monkeypatch, **changes):
    monkeypatch.setitem(families._loaded, MATH, replace(families.get(MATH), **changes))


def saved_replies(project):
    with sqlite3.connect(project.settings.ledger_path) as connection:
        return connection.execute("SELECT count(*) FROM replies").fetchone()[0]


def test_with_a_fifth_of_requests_failing_every_row_arrives_and_nothing_is_paid_twice(
    project, teacher
):
    rng, rows = Random(0), {MATH: 80, TOOLS: 25, DIALOGUE: 15}
    teacher.behave = lambda asked: (
        error(rng.choice([429, 500, 503, 200])) if rng.random() < 0.2 else None
    )
    made = project.configure(rows, teacher, model={"concurrency": 64}).generate()
    assert {name: len(item.attempts) for name, item in made.items()} == rows
    assert all(item.progress.missing == 0 for item in made.values())
    assert set(teacher.billed.values()) == {1}


def test_a_reservation_that_does_not_fit_waits_and_a_raised_budget_resumes(project, teacher):
    def generate(budget):
        model = {"budget_tokens": budget, "max_tokens": 1000, "concurrency": 50}
        return project.configure({MATH: 100}, teacher, model=model).generate()[MATH]

    short = generate(12_000)
    assert short.progress.stop.kind == "budget"
    assert 8_000 < teacher.usage["input"] + teacher.usage["output"] <= 12_000
    assert len(short.rows) == teacher.billed.total() > teacher.peak
    generate(12_000)
    assert teacher.usage["input"] + teacher.usage["output"] <= 12_000
    assert len(generate(1_000_000).rows) == teacher.billed.total() == 100


def test_a_changed_verifier_or_wording_pays_for_no_saved_reply_again(project, teacher, monkeypatch):
    first = project.configure({MATH: 10}, teacher).generate()[MATH].rows
    honest = families.get(MATH)

    def reworded(item):
        def make(rng, level):
            problem = item.make(rng, level)
            return replace(problem, prompt=f"Please: {problem.prompt}")

        return replace(item, make=make)

    change_math(monkeypatch, buckets=list(map(reworded, honest.buckets)))
    assert project.generate()[MATH].rows == first
    assert teacher.billed.total() == 10

    change_math(monkeypatch, verify=lambda contract, episode: Verdict.reject("stricter"))
    project.configure({MATH: 10}, teacher, {"attempts": 1, "max_tasks_per_row": 1})
    assert project.generate()[MATH].progress.tally.rejected == {"stricter": 10}
    assert teacher.billed.total() == 10


def test_another_teacher_reuses_nothing_and_deletes_nothing(project, teacher):
    for model, billed in [
        ({}, 4),
        ({"model": "b"}, 8),
        ({"top_p": 0.5}, 12),
        ({"concurrency": 2}, 12),
    ]:
        project.configure({MATH: 4}, teacher, model=model).generate()
        assert teacher.billed.total() == saved_replies(project) == billed


def test_budget_and_concurrency_make_nothing_stale(project, teacher):
    project.configure({MATH: 2}, teacher, model={"budget_usd": 1.0})
    assert project.materialize("ds4_family", MATH).success
    project.configure({MATH: 2}, teacher, model={"budget_usd": 2.0, "concurrency": 3})
    assert freshness.work_left(project.corpus, MATH) == []


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (lambda asked: asked.answer_wrongly(), "of the last 100 attempts"),
        (lambda asked: error(400, "Context too long"), "Context too long"),
        (lambda asked: error(500), "tried 3 times"),
    ],
)
def test_one_familys_breaker_opens_and_the_others_finish(project, teacher, fault, why):
    teacher.behave = lambda asked: fault(asked) if asked.task.family == MATH else None
    project.configure({MATH: 200, DIALOGUE: 10}, teacher, model={"retries": 2})
    made = project.generate()
    assert (made[MATH].progress.stop.kind, made[DIALOGUE].progress.missing) == ("breaker", 0)
    assert why in made[MATH].progress.shortfall()
    paid = teacher.billed.total()
    assert sum(asked.task.family == MATH for asked in teacher.requests) < 200
    project.generate()
    assert teacher.billed.total() - paid < 30


def test_a_verifier_that_raises_stops_its_family_and_loses_no_reply(project, teacher, monkeypatch):
    change_math(monkeypatch, verify=lambda contract, episode: 1 / 0)
    made = project.configure({MATH: 40, DIALOGUE: 3}, teacher).generate()
    assert "ZeroDivisionError" in made[MATH].progress.shortfall()
    assert (made[MATH].attempts, made[DIALOGUE].progress.missing) == ([], 0)
    assert saved_replies(project) == teacher.billed.total()


def test_a_ledger_of_a_later_format_is_refused(project):
    project.configure()
    Ledger(project.settings).close()
    with sqlite3.connect(project.settings.ledger_path) as connection:
        connection.execute("UPDATE version SET format = 2")
    with pytest.raises(LedgerError, match="has format 2"):
        Ledger(project.settings)


def test_quick_failures_ahead_of_slow_successes_open_no_breaker(project, teacher):
    def behave(asked):
        asked.answer_wrongly() if asked.task.seed % 5 == 0 else setattr(asked, "delay", 1)

    teacher.behave = behave
    made = project.configure({MATH: 260}, teacher, model={"concurrency": 400}).generate()
    assert made[MATH].progress.missing == 0


def test_one_slow_answer_hides_no_collapse(project, teacher):
    teacher.behave = lambda a: a.answer_wrongly() if a.task.seed else setattr(a, "delay", 3)
    made = project.configure({MATH: 200}, teacher, model={"concurrency": 4}).generate()
    assert made[MATH].progress.stop.kind == "breaker"
    assert teacher.billed.total() < 400


def test_a_task_that_was_replaced_after_an_outage_is_not_bought_later(project, teacher):
    teacher.behave = lambda asked: error(503) if asked.task.seed == 1 else None
    first = project.configure({MATH: 3}, teacher, model={"retries": 1}).generate()[MATH].rows
    teacher.behave = lambda asked: None
    assert [project.generate()[MATH].rows for _ in range(2)] == [first, first]
    assert teacher.billed.total() == 3


def test_a_turn_after_a_tool_result_that_varies_is_not_bought_again(project, teacher, monkeypatch):
    project.configure({TOOLS: 6}, teacher, {"attempts": 1, "max_tasks_per_row": 1}).generate()
    paid, honest = teacher.billed.total(), Tool.run
    monkeypatch.setattr(Tool, "run", lambda *given: honest(*given) | {"at": "another time"})
    assert "not_repeatable" in project.generate()[TOOLS].progress.tally.rejected
    assert teacher.billed.total() == paid


def test_a_raised_target_that_gains_no_row_is_still_a_shortfall(project, teacher):
    project.configure({MATH: 3}, teacher, model={"budget_tokens": 10**6}).build_here()
    project.configure({MATH: 9}, teacher, model={"budget_tokens": 1})
    assert project.materialize("ds4_family", MATH, ["ds4/generated"]).success
    assert not project.corpus.shelf.holds(freshness.release_recipe(project.corpus))


def test_a_file_that_changes_while_the_fleet_runs_leaves_its_partition_stale(project, teacher):
    excluded = project.folder / "bench.jsonl"
    excluded.write_text('{"q": "one"}')
    teacher.behave = lambda asked: excluded.write_text('{"q": "another"}') and None
    project.configure({MATH: 2}, teacher, {"exclude": ["bench.jsonl"]})
    assert project.materialize("ds4_family", MATH, ["ds4/generated"]).success
    assert "generated" in freshness.stale_stages(project.corpus, MATH)
