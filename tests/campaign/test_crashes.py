"""Real processes that are killed, interrupted, doubled or out of disk."""

import json
import shutil
import signal
from random import Random

import psutil

from tests.support.fleet_process import start_fleet, wait_until
from tests.support.projects import (
    DIALOGUE,
    MATH,
    PROOFSET,
    TOOLS,
    Project,
    failed_checks,
    failure_text,
    snapshot,
    without_run,
)


def slowly(seconds):
    return lambda asked: setattr(asked, "delay", seconds * Random().uniform(0.5, 1.5))


def wait_for_requests(teacher, count):
    wait_until(lambda: len(teacher.requests) >= count)


def paid_again(teacher):
    return teacher.billed.total() - len(teacher.billed)


def test_twenty_kills_change_no_row_and_cost_only_what_was_in_flight(project, teacher):
    rows, model = {MATH: 100, TOOLS: 60, DIALOGUE: 20}, {"concurrency": 6, "budget_usd": 100.0}
    calm = Project(project.folder / "calm").configure(rows, teacher, model=model).generate()
    teacher.forget_history()
    teacher.behave, rng, in_flight = slowly(0.01), Random(0), 0
    project.configure(rows, teacher, model=model)
    for _ in range(20):
        fleet = start_fleet(project)
        wait_for_requests(teacher, len(teacher.requests) + rng.randint(1, 12))
        fleet.kill()
        fleet.join()
        assert fleet.exitcode == -signal.SIGKILL
        in_flight += model["concurrency"]
    made = project.generate()
    assert [item.rows for item in made.values()] == [item.rows for item in calm.values()]
    assert 0 < paid_again(teacher) <= in_flight
    spend = project.spend()
    # Each repeat had a reservation open at a kill, and those stay counted.
    assert spend.unknown.tokens >= 8192 * paid_again(teacher)
    assert spend.in_flight == 0


def test_the_budget_holds_at_concurrency_400_over_two_processes_and_a_crash(project, teacher):
    model = {"concurrency": 400, "budget_usd": 2.5, "max_tokens": 600}

    def padded(asked):
        asked.delay = 0.3
        asked.message["reasoning_content"] = "Hmm. " * 300

    teacher.behave = padded
    shared = {"data_dir": str(project.folder / "data"), "model": model}
    projects = [
        Project(project.folder / family).configure({family: 1}, teacher, **shared)
        for family in (MATH, DIALOGUE)
    ]
    for each, family, rows in zip(projects, (MATH, DIALOGUE), (1200, 300), strict=True):
        teacher.learn(family, rows + 100)
        each.config.write_text(
            each.config.read_text().replace(f"{family} = 1", f"{family} = {rows}")
        )
    fleets = [start_fleet(each) for each in projects]
    wait_for_requests(teacher, 350)
    fleets[0].kill()
    for fleet in [*fleets, start_fleet(projects[0])]:
        fleet.join()

    sent, cached, made = (teacher.usage[kind] for kind in ("input", "cached", "output"))
    billed, spend = (sent - cached + cached / 10 + made * 4) / 1e6, projects[0].spend()
    assert spend.settled.usd <= billed + 1e-9
    assert billed <= spend.counted.usd <= 2.5
    assert spend.counted.usd > 2.48
    assert teacher.peak > 200


def test_runs_of_several_families_share_one_limit_and_one_alone_gets_all_of_it(project, teacher):
    teacher.behave = slowly(0.1)
    shared = {"data_dir": str(project.folder / "data"), "model": {"concurrency": 12}}
    orders = [{MATH: 60}, {MATH: 60}, {TOOLS: 20}, {DIALOGUE: 15}]
    folders = (
        Project(project.folder / str(n)).configure(o, teacher, **shared)
        for n, o in enumerate(orders)
    )
    for fleet in [start_fleet(each) for each in list(folders)]:
        fleet.join()
        assert fleet.exitcode == 0
    assert (teacher.peak, paid_again(teacher)) == (12, 0)
    teacher.peak = 0
    project.configure({MATH: 100}, teacher, **shared).generate()
    assert teacher.peak == 12


def test_a_full_disk_is_named_and_loses_no_saved_reply(project, teacher):
    project.configure({MATH: 300}, teacher, model={"concurrency": 4})
    start_fleet(project, largest_file=600_000).join()
    assert "ledger.sqlite cannot be used" in (project.folder / "error.txt").read_text()
    assert 4 < teacher.billed.total() < 300
    assert len(project.generate()[MATH].rows) == 300
    assert paid_again(teacher) <= 4


def test_ctrl_c_keeps_the_answers_in_flight_and_status_works_meanwhile(project, teacher):
    teacher.behave = slowly(0.5)
    project.configure({MATH: 400}, teacher, model={"concurrency": 4, "budget_usd": 50.0})
    build = project.start("build")
    try:
        wait_for_requests(teacher, 5)
        during = json.loads(project.run("status", "--json"))
        build.send_signal(signal.SIGINT)
        printed = "".join(build.communicate(timeout=60))
    finally:
        build.kill()
    assert during["running"]
    assert during["states"][MATH]["accepted"] >= 1
    assert build.returncode == 130
    assert "Traceback" not in printed
    assert project.spend().unknown.usd == 0
    teacher.behave = lambda asked: None
    project.generate()
    assert paid_again(teacher) == 0


def test_a_low_limit_on_open_files_is_raised_or_else_named(project, teacher):
    teacher.behave = slowly(0.5)
    project.configure({MATH: 150}, teacher, model={"concurrency": 150})

    def pilot(limit):
        shell = ["sh", "-c", f'ulimit {limit} 100 && exec "$0" build --sample 150', PROOFSET]
        return "".join(project.start(program=shell).communicate(timeout=120))

    assert "and this system allows 100" in pilot("-n")
    assert not teacher.requests
    pilot("-S -n")
    assert teacher.peak > 100
    assert len(teacher.requests) == teacher.billed.total() == 150


def test_a_killed_worker_is_named_and_the_next_build_pays_nothing(project, teacher):
    build = project.configure({MATH: 20}, teacher).start("build")

    def worker():
        children = psutil.Process(build.pid).children()
        return next((child for child in children if "spawn_main" in str(child.cmdline())), None)

    try:
        wait_for_requests(teacher, 20)
        wait_until(worker).kill()
        printed = "".join(build.communicate(timeout=60))
    finally:
        build.kill()
    assert build.returncode == 1
    assert "A worker process was killed" in printed
    project.run("build")
    assert len(project.lines()) == teacher.billed.total() == 20


def test_a_shortfall_keeps_the_last_release_unless_a_partial_one_is_allowed(project, teacher):
    model = {"budget_tokens": 8000, "max_tokens": 1000}
    project.configure({MATH: 2}, teacher, model=model).build_here()
    before = snapshot(project.release)
    project.configure({MATH: 200}, teacher, model=model)
    printed = project.run("build", code=1)
    assert "of 200 rows: the budget is spent" in printed
    assert f"{MATH} is short by " in printed
    assert snapshot(project.release) == before
    assert "Stopped (budget)" in project.run("status")

    assert failed_checks(project.materialize("ds4_family", MATH)) == {("generated", "complete")}
    assert project.materialize("ds4_release", allow_partial=True).success
    assert project.manifest()["partial"]
    assert project.manifest()["generation"][MATH]["stopped_by"] == "budget"
    assert "This release is partial" in (project.release / "README.md").read_text()
    assert len(project.lines()) == teacher.billed.total()


def test_intermediates_can_be_damaged_or_deleted_and_come_back_from_the_ledger(project, teacher):
    rows = project.configure({TOOLS: 5}, teacher).build_here().lines()
    paid, path = teacher.billed.total(), project.corpus.warehouse.path("verified", TOOLS)
    path.write_bytes(path.read_bytes()[:-100] + bytes(range(100)))
    assert f"verified[{TOOLS}] is damaged" in failure_text(
        project.materialize("ds4_family", TOOLS, ["ds4/deduped"])
    )
    for folder in ("warehouse", "releases"):
        shutil.rmtree(project.settings.data_dir / folder)
    assert list(map(without_run, project.build_here().lines())) == list(map(without_run, rows))
    assert teacher.billed.total() == paid
