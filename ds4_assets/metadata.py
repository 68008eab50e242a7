"""What the Dagster UI shows of each materialization. It plots the numbers over time."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from ds4_assets.corpus import Corpus
from ds4_assets.freshness import progress_of
from ds4_assets.stages import Partition
from resources.warehouse import Stamp


def of_partition(partition: Partition, stage: str, stamp: Stamp) -> dict[str, Any]:
    corpus, family = partition.corpus, partition.family
    tally = progress_of(corpus, family).tally
    return {
        "dagster/partition_row_count": stamp.rows,
        "accepted rows": tally.rows,
        "yield": tally.yield_,
        "rejection reasons": dg.MetadataValue.json(tally.rejected),
        "input tokens": tally.input_tokens,
        "output tokens": tally.output_tokens,
        "cost (USD)": tally.usd,
        "file": dg.MetadataValue.path(corpus.warehouse.path(stage, family)),
    }


def of_release(corpus: Corpus, manifest: Mapping[str, Any]) -> dict[str, Any]:
    statistics = manifest["statistics"]
    return {
        "dagster/row_count": statistics["rows"],
        **{f"{split} rows": rows for split, rows in statistics["rows_by_split"].items()},
        **{f"{kind} tokens": count for kind, count in statistics["tokens"].items()},
        "teacher": corpus.teacher_model,
        "partial": manifest["partial"],
        "folder": dg.MetadataValue.path(corpus.shelf.path),
    }
