"""The ds4 graph: each stage for each family, then one release."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field

import dagster as dg
import msgspec
import pyarrow as pa

from checks.asset_checks import Events, batch_of, check_result, check_specs, enforce, warn
from checks.gate import Outcome, run_checks
from ds4_assets import freshness, harvesting, metadata
from ds4_assets.corpus import Corpus
from ds4_assets.curation.quality import CORPUS_BANDS, FAMILY_BANDS, corpus_warnings, family_warnings
from ds4_assets.examiner import Examiner
from ds4_assets.generation.orders import shortfalls
from ds4_assets.generation.spool import Harvest
from ds4_assets.monitor import Monitor
from ds4_assets.release.audit import check_across_families
from ds4_assets.release.writer import corpus_shortfalls, require_complete, write_release
from ds4_assets.stages import STAGES, Partition, Stage
from resources.background import Background
from resources.releases.manifest import write_manifest
from resources.scratch import scratch
from resources.settings import Settings
from resources.warehouse import in_batches

RELEASE = dg.AssetKey(["ds4", "release"])
_COMPLETE = {"complete": "Each family has all the rows that were asked for."}
_RELEASE_CHECKS = {
    "schema": "The written files have the documented columns, types and values.",
    "leakage": "Across all families, no id repeats and no problem or prompt is in two splits.",
}


@dataclass
class Ds4:
    """The resource that one run's steps share."""

    corpus: Corpus
    # Attempts that `proofset build` has already gathered, in one fleet for all families.
    harvests: Mapping[str, Harvest] = field(default_factory=dict)
    examiner: Examiner = field(default_factory=Examiner)

    def partition(self, family: str) -> Partition:
        return Partition(self.corpus, self.examiner, family)


class ReleaseConfig(dg.Config):
    allow_partial: bool = False
    """Release even though some families are short of rows."""
    replace: bool = False
    """Replace a release that another teacher wrote."""


def key_of(stage: str) -> dg.AssetKey:
    return dg.AssetKey(["ds4", stage])


def definitions(settings: Settings, harvests: Mapping[str, Harvest]) -> dg.Definitions:
    outline = Ds4(Corpus(settings))
    families = dg.StaticPartitionsDefinition(list(outline.corpus.families))
    tables = [_table_asset(stage, families, outline.partition("")) for stage in STAGES.values()]
    tables.insert(0, _orders_asset(families))
    description = "Every stage of one family. Backfill it to redo several."
    return dg.Definitions(
        assets=[*tables, _release_asset()],
        jobs=[
            dg.define_asset_job("ds4_family", tables, description=description),
            dg.define_asset_job("ds4_release", [RELEASE], description="Release what is built."),
        ],
        resources={"ds4": dg.ResourceDefinition(lambda _: Ds4(Corpus(settings), harvests))},
    )


def _orders_asset(families: dg.StaticPartitionsDefinition) -> dg.AssetsDefinition:
    @dg.asset(key=key_of("orders"), group_name="ds4_rows", partitions_def=families)
    def orders(
        context: dg.AssetExecutionContext, ds4: dg.ResourceParam[Ds4]
    ) -> dg.MaterializeResult[None]:
        """What the settings ask of each family. When that changes, what follows is marked stale."""
        corpus, family = ds4.corpus, context.partition_key
        return dg.MaterializeResult(
            metadata={"target rows": corpus.orders[family].rows, "teacher": corpus.teacher_model},
            data_version=dg.DataVersion(freshness.order_version(corpus, family)),
        )

    return orders


def _table_asset(
    stage: Stage, families: dg.StaticPartitionsDefinition, outline: Partition
) -> dg.AssetsDefinition:
    checks = {check.name: check.description for check in stage.checks(outline)}
    advisory = {} if stage.make else _COMPLETE | FAMILY_BANDS

    @dg.asset(
        key=key_of(stage.name),
        description=stage.description,
        group_name="ds4_configs" if stage.name in freshness.CONFIGS else "ds4_rows",
        kinds={"duckdb"},
        partitions_def=families,
        deps=[key_of(name) for name in freshness.INPUTS[stage.name] or ["orders"]],
        code_version=freshness.stage_code(stage.name),
        check_specs=[
            *check_specs(key_of(stage.name), checks, families),
            *check_specs(key_of(stage.name), advisory, families, blocking=False),
        ],
        output_required=False,
    )
    def table(context: dg.AssetExecutionContext, ds4: dg.ResourceParam[Ds4]) -> Events:
        partition = ds4.partition(context.partition_key)
        if stage.make:
            yield from _store(stage, partition, stage.make(partition))
        else:
            yield from _generate(stage, partition, ds4.harvests.get(partition.family), context)

    return table


def _generate(
    stage: Stage, partition: Partition, harvest: Harvest | None, context: dg.AssetExecutionContext
) -> Events:
    corpus, family = partition.corpus, partition.family
    with ExitStack() as stack:
        if harvest is None:
            folder = stack.enter_context(scratch(corpus.warehouse.folder))
            run = context.run
            monitor = stack.enter_context(Monitor(corpus.settings, batch_of(run), run.run_id))
            made = harvesting.harvest(corpus, [family], run.run_id, folder, monitor.watch)
            harvest = made[family]
        progress = harvest.progress
        # Reported and not enforced: the attempts are sound, and `release` decides on the rest.
        yield check_result(Outcome.of("complete", shortfalls([progress])))
        yield from warn(FAMILY_BANDS, family_warnings(family, progress.tally, corpus.settings))
        yield from _store(stage, partition, in_batches(harvest.records(), stage.columns), harvest)


def _store(
    stage: Stage, partition: Partition, batches: Iterable[pa.Table], harvest: Harvest | None = None
) -> Events:
    corpus, family = partition.corpus, partition.family
    recipe = harvest.recipe if harvest else freshness.recipe(corpus, stage.name, family)
    with corpus.warehouse.draft(stage.columns, batches) as draft:
        yield from enforce(run_checks(stage.checks(partition), draft.batches()))
        content, facts = (
            (harvest.content, msgspec.to_builtins(harvest.progress)) if harvest else (None, None)
        )
        stamp = corpus.warehouse.publish(draft, stage.name, family, recipe, content, facts)
    yield dg.MaterializeResult(
        metadata=metadata.of_partition(corpus, stage.name, family, stamp),
        data_version=dg.DataVersion(stamp.version),
    )


def _release_asset() -> dg.AssetsDefinition:
    @dg.asset(
        key=RELEASE,
        description="The dataset folder: parquet, raw JSON Lines, a manifest and a card.",
        group_name="ds4_release",
        kinds={"parquet", "huggingface"},
        deps=[key_of(name) for name in freshness.CONFIGS],
        code_version=freshness.stage_code("release"),
        check_specs=[
            *check_specs(RELEASE, _RELEASE_CHECKS),
            *check_specs(RELEASE, _COMPLETE | CORPUS_BANDS, blocking=False),
        ],
        output_required=False,
    )
    def release(config: ReleaseConfig, ds4: dg.ResourceParam[Ds4]) -> Events:
        corpus = ds4.corpus
        if not config.replace:
            freshness.require_same_teacher(corpus)
        recipe = freshness.release_recipe(corpus)
        yield check_result(Outcome.of("complete", corpus_shortfalls(corpus)))
        require_complete(corpus, allow_partial=config.allow_partial)
        with corpus.shelf.draft() as folder:
            manifest = write_release(corpus, folder)
            with Background() as background:
                background.run(write_manifest, folder, "ds4", recipe, manifest)
                yield from enforce(check_across_families(folder))
            if freshness.release_recipe(corpus) != recipe:
                raise dg.Failure("A partition changed while the release was being written.")
            corpus.shelf.publish(folder)
        yield from warn(CORPUS_BANDS, corpus_warnings(manifest["statistics"], corpus.settings))
        yield dg.MaterializeResult(
            metadata=metadata.of_release(corpus, manifest), data_version=dg.DataVersion(recipe)
        )

    return release
