"""The schedule that raises the row targets and backfills through to a new release."""

import time
from datetime import datetime

import dagster as dg
from dagster._core.execution.backfill import BulkActionsFilter, BulkActionStatus, PartitionBackfill

from ds4_assets import freshness
from ds4_assets.corpus import Corpus
from resources.fingerprints import fingerprint
from resources.settings import Settings

_TICK = "proofset/tick"
_UNDER_WAY = [BulkActionStatus.REQUESTED, BulkActionStatus.CANCELING, BulkActionStatus.FAILING]


def growth(settings: Settings, cron: str, ds4: dg.Definitions) -> dg.Definitions:
    @dg.op(description="Raise each family's target by its step, and launch a backfill.")
    def grow_and_backfill(context: dg.OpExecutionContext) -> None:
        from ds4_assets.growth import grow

        tick = float(context.run.tags.get(_TICK, time.time()))
        name, corpus = fingerprint(tick)[:8], Corpus(settings)
        if _backfill_under_way(context.instance) or context.instance.get_backfill(name):
            context.log.info("Skipped: a backfill is under way, or this tick has had its own.")
            return
        # Before anything is paid for.
        freshness.require_same_teacher(corpus)
        context.log.info(f"New targets: {grow(corpus, tick)}")
        grown = Corpus(settings)
        if due := [family for family in grown.families if freshness.work_left(grown, family)]:
            _launch(context.instance, ds4, name, due)

    @dg.job(description="Grow the ds4 corpus by one step. It spends money.")
    def ds4_growth() -> None:
        grow_and_backfill()

    @dg.schedule(
        job=ds4_growth,
        cron_schedule=cron,
        execution_timezone=settings.schedule.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def grow_ds4(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        if _backfill_under_way(context.instance):
            return dg.SkipReason("A backfill is under way.")
        tick: datetime = context.scheduled_execution_time
        return dg.RunRequest(run_key=tick.isoformat(), tags={_TICK: str(tick.timestamp())})

    return dg.Definitions(jobs=[ds4_growth], schedules=[grow_ds4])


def _backfill_under_way(instance: dg.DagsterInstance) -> bool:
    return bool(instance.get_backfills(BulkActionsFilter(statuses=_UNDER_WAY), limit=1))


def _launch(
    instance: dg.DagsterInstance, ds4: dg.Definitions, name: str, families: list[str]
) -> None:
    # No public API lets a schedule do work and then start a backfill. Dagster is pinned exactly.
    graph = ds4.resolve_asset_graph()
    instance.add_backfill(
        PartitionBackfill.from_asset_partitions(
            backfill_id=name,
            asset_graph=graph,
            partition_names=families,
            asset_selection=list(graph.materializable_asset_keys),
            backfill_timestamp=time.time(),
            tags={},
            dynamic_partitions_store=instance,
            all_partitions=False,
            title="Scheduled growth",
            description=None,
            run_config=None,
        )
    )
