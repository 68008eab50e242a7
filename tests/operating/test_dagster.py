"""Growth, staleness and queries, without a daemon."""

import json
from datetime import UTC, datetime

import dagster as dg
from dagster._core.execution.backfill import BulkActionStatus

from ds4_assets import freshness
from ds4_assets.growth import grow
from proofset.automation.staleness import changes
from proofset.commands.sql import run_sql
from proofset.graph import build_definitions
from tests.support.projects import MATH, TOOLS, failure_text, snapshot

GROWING = {"cron": "0 2 * * *", "growth": {MATH: 5}}


def schedules(project):
    return [schedule.name for schedule in build_definitions(project.settings).schedules]


def test_every_asset_is_described_and_growth_is_off_until_configured(project):
    definitions = build_definitions(project.configure().settings)
    dg.Definitions.validate_loadable(definitions)
    assert all(spec.description for spec in definitions.resolve_all_asset_specs())
    assert schedules(project) == ["audit_releases_schedule"]
    assert "grow_ds4" in schedules(project.configure({MATH: 1}, schedule=GROWING))


def test_a_tick_adds_once_waits_for_the_rows_and_is_never_undone(built):
    built.configure({MATH: 60, TOOLS: 20}, schedule=GROWING)
    assert grow(built.corpus, tick=100) == {MATH: 65}
    assert grow(built.corpus, tick=200) == {}
    assert built.materialize("ds4_family", MATH).success
    assert grow(built.corpus, tick=100) == {}
    assert grow(built.corpus, tick=300) == {MATH: 70}
    assert built.configure({MATH: 60, TOOLS: 20}).corpus.orders[MATH].rows == 70


def test_a_tick_launches_one_backfill_and_is_skipped_while_it_runs(built):
    definitions = build_definitions(
        built.configure({MATH: 60, TOOLS: 20}, schedule=GROWING).settings
    )
    repository, schedule = (
        definitions.get_repository_def(),
        definitions.resolve_schedule_def("grow_ds4"),
    )
    with dg.instance_for_test() as instance:

        def tick(day):
            time = datetime(2027, 1, day, 2, tzinfo=UTC)
            context = dg.build_schedule_context(instance, time, repository_def=repository)
            return schedule.evaluate_tick(context)

        def run(request):
            job = definitions.resolve_job_def("ds4_growth")
            job.execute_in_process(instance=instance, tags=request.tags)

        (request,) = tick(1).run_requests
        run(request)
        (backfill,) = instance.get_backfills()
        assert tick(2).skip_message == "A backfill is under way."
        instance.update_backfill(backfill.with_status(BulkActionStatus.COMPLETED_SUCCESS))
        run(request)
        assert len(instance.get_backfills()) == 1
    assert built.corpus.orders[MATH].rows == 65


def test_redoing_one_family_recomputes_and_marks_no_other(built):
    with dg.DagsterInstance.ephemeral() as instance:
        for family in (MATH, TOOLS):
            built.materialize("ds4_family", family, ["ds4/orders"], instance)
        assert list(changes(built.settings, instance)) == []
        built.configure({MATH: 61, TOOLS: 20})
        assert [event.partition for event in changes(built.settings, instance)] == [MATH]

    def other_files():
        return {p: d for p, d in snapshot(built.corpus.warehouse.folder).items() if TOOLS in p.name}

    before = other_files()
    assert freshness.work_left(built.corpus, TOOLS) == []
    assert "81 verified rows" in built.run("build")
    assert other_files() == before


def test_the_scheduled_audit_fails_on_an_edited_release(built):
    assert built.materialize("audit_releases").success
    (built.release / "README.md").write_text("Edited.")
    assert "does not match its hash" in failure_text(built.materialize("audit_releases"))


def test_tables_can_be_queried_by_name_and_an_open_reader_blocks_no_run(built, capsys):
    warehouse = built.corpus.warehouse
    reader = warehouse.table("verified", MATH).batches()
    next(reader)
    built.configure({MATH: 62, TOOLS: 20})
    assert built.materialize("ds4_family", MATH, ["ds4/generated", "ds4/verified"]).success
    query = "SELECT family, count(*) AS n FROM ds4.verified GROUP BY ALL ORDER BY n"
    run_sql(warehouse.folder.parent, query, as_json=True)
    assert [json.loads(line)["n"] for line in capsys.readouterr().out.splitlines()] == [20, 62]
