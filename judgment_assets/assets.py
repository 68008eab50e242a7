"""The judgment graph: fetch and adapt each source, then split, count and release them together."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any

import dagster as dg
import msgspec
import pyarrow as pa

from checks import judgment as rules
from checks.asset_checks import Events, check_specs, enforce
from checks.gate import Check, run_checks
from checks.judgment_audit.compare import CHECKS as AUDIT
from judgment_assets import items
from judgment_assets.corpus import Corpus
from judgment_assets.release.audit import against_originals
from judgment_assets.release.writer import write_release
from judgment_assets.stages import TOKEN_COLUMNS, count_tokens, make_splits
from judgment_assets.views import DECISIONS
from resources.background import Background
from resources.chat_tokenizer import ChatTokenizer
from resources.releases.manifest import write_manifest
from resources.settings import Settings
from resources.warehouse import WHOLE, Stamp, in_batches

Judgment = dg.ResourceParam[Corpus]

FILE_COLUMNS = pa.schema({"name": pa.string(), "sha256": pa.string(), "bytes": pa.int64()})
_TABLES: dict[str, tuple[pa.Schema, list[Check]]] = {
    "source_files": (FILE_COLUMNS, []),
    "adapted": (items.COLUMNS, [rules.targets()]),
    "splits": (DECISIONS, [rules.targets(), rules.leakage()]),
    "token_stats": (TOKEN_COLUMNS, []),
}


class ReleaseConfig(dg.Config):
    replace: bool = False
    """Let the sample replace a release of real sources."""


def orders(context: dg.AssetExecutionContext, judgment: Judgment) -> dg.MaterializeResult[None]:
    """What the settings ask of each source. When that changes, what follows is marked stale."""
    version = dg.DataVersion(judgment.order_version(context.partition_key))
    return dg.MaterializeResult(data_version=version)


def source_files(context: dg.AssetExecutionContext, judgment: Judgment) -> Events:
    """The source's original files, held to their pinned revision and hashes."""
    source = context.partition_key
    recipe, fetched = judgment.recipe("source_files", source), judgment.fetch(source)
    facts = msgspec.to_builtins(fetched)
    rows = [{"name": name} | file for name, file in facts["files"].items()]
    content = str([fetched.files, fetched.notices, fetched.revision, fetched.came_from])
    batches = in_batches(rows, FILE_COLUMNS)
    stamp = yield from _store(judgment, "source_files", source, recipe, batches, facts, content)
    yield _result(stamp, {"came from": fetched.came_from, "revision": fetched.revision or "none"})


def adapted(context: dg.AssetExecutionContext, judgment: Judgment) -> Events:
    """One row for each decision in the source: its state and target, or why it is dropped."""
    source = context.partition_key
    recipe = judgment.recipe("adapted", source)
    batches = in_batches(judgment.adapt(source), items.COLUMNS)
    stamp = yield from _store(judgment, "adapted", source, recipe, batches)
    query = "SELECT dropped, count(*) n FROM rows WHERE dropped <> '' GROUP BY 1 ORDER BY 1"
    table = judgment.warehouse.table("adapted", source)
    drops = {row["dropped"]: row["n"] for row in table.records(query)}
    yield _result(stamp, {"dropped": sum(drops.values()), "reasons": dg.MetadataValue.json(drops)})


def splits(judgment: Judgment) -> Events:
    """All sources' decisions, with repeats merged and each connected group in one split."""
    recipe, made = judgment.recipe("splits"), make_splits(judgment)
    stamp = yield from _store(judgment, "splits", WHOLE, recipe, made.batches, made.accounts)
    yield _result(stamp, {"sources": dg.MetadataValue.json(made.accounts)})


def token_stats(judgment: Judgment) -> Events:
    """Each prompt's exact length in tokens. Empty where the settings name no tokenizer."""
    recipe, name = judgment.recipe("token_stats"), judgment.settings.tokenizer
    tokenizer = ChatTokenizer(name) if name else None
    batches = count_tokens(judgment, tokenizer) if tokenizer else ()
    facts = {"tokenizer": tokenizer.name, "tokenizer_files": tokenizer.hashes} if tokenizer else {}
    stamp = yield from _store(
        judgment, "token_stats", WHOLE, recipe, batches, facts, f"{recipe}{facts}"
    )
    yield _result(stamp, {"tokenizer": facts.get("tokenizer", "none")})


def release(config: ReleaseConfig, judgment: Judgment) -> Events:
    """The dataset folder. It appears only if the independent audit passes."""
    if not config.replace:
        judgment.require_replaceable()
    recipe = judgment.release_recipe()
    with judgment.shelf.draft() as folder:
        body = write_release(judgment, folder)
        with Background() as background:
            background.run(write_manifest, folder, "judgment", recipe, body)
            yield from enforce(against_originals(folder, body, judgment.locate))
        judgment.shelf.publish(folder)
    counts = body["configs"]["decisions"]
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(recipe),
        metadata={f"{split} rows": rows for split, rows in counts.items()}
        | {"dagster/row_count": sum(counts.values())}
        | {"folder": dg.MetadataValue.path(judgment.shelf.path)},
    )


def definitions(settings: Settings) -> dg.Definitions:
    outline = Corpus(settings)
    sources = dg.StaticPartitionsDefinition(outline.sources)
    first = dg.asset(key=["judgment", "orders"], group_name="judgment", partitions_def=sources)
    assets = [first(orders)]
    for compute in (source_files, adapted, splits, token_stats, release):
        stage = compute.__name__
        key = dg.AssetKey(["judgment", stage])
        partitions = sources if compute in (source_files, adapted) else None
        checks = {c.name: c.description for c in _checks(stage)} if stage in _TABLES else AUDIT
        define = dg.asset(
            key=key,
            group_name="judgment",
            kinds={"duckdb"} if stage in _TABLES else {"parquet", "huggingface"},
            partitions_def=partitions,
            deps=assets[-1:],
            code_version=outline.version_of(stage),
            check_specs=check_specs(key, checks, partitions),
            output_required=False,
        )
        assets.append(define(compute))
    return dg.Definitions(
        assets=assets,
        jobs=[
            dg.define_asset_job(
                "judgment_source", assets[:3], description="Fetch and adapt one source."
            ),
            dg.define_asset_job(
                "judgment_release", assets[3:], description="Split, count and release."
            ),
        ],
        resources={"judgment": dg.ResourceDefinition(lambda _: Corpus(settings))},
    )


def _checks(stage: str) -> list[Check]:
    columns, own = _TABLES[stage]
    return [rules.schema(columns), *own]


def _store(
    corpus: Corpus,
    stage: str,
    partition: str,
    recipe: str,
    batches: Iterable[pa.Table],
    facts: Mapping[str, Any] | None = None,
    content: str | None = None,
) -> Generator[dg.AssetCheckResult, None, Stamp]:
    with corpus.warehouse.draft(_TABLES[stage][0], batches) as draft:
        yield from enforce(run_checks(_checks(stage), draft.batches()))
        return corpus.warehouse.publish(draft, stage, partition, recipe, content, facts)


def _result(stamp: Stamp, metadata: Mapping[str, Any]) -> dg.MaterializeResult[None]:
    shown = {"rows": stamp.rows, **metadata}
    return dg.MaterializeResult(metadata=shown, data_version=dg.DataVersion(stamp.version))
