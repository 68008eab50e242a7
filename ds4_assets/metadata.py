"""What the Dagster UI shows of each materialization. It plots the numbers over time."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import dagster as dg

from ds4_assets.corpus import Corpus
from ds4_assets.freshness import CONFIGS, progress_of
from ds4_assets.transcripts import fenced, readable
from resources.warehouse import Stamp, Table

_SAMPLES, _LONGEST_MESSAGE = 3, 700


def of_partition(corpus: Corpus, stage: str, family: str, stamp: Stamp) -> dict[str, Any]:
    tally = progress_of(corpus, family).tally
    shown = "splits" if stage in CONFIGS else stage
    stamp_of_shown = corpus.warehouse.require(shown, family)
    return {
        "dagster/partition_row_count": stamp.rows,
        "accepted rows": tally.rows,
        "yield": tally.yield_,
        "rejection reasons": dg.MetadataValue.json(tally.rejected),
        "input tokens": tally.input_tokens,
        "output tokens": tally.output_tokens,
        "paid tokens a row": tally.paid_tokens_per_row,
        "cost (USD)": tally.usd,
        "samples": _samples(corpus.warehouse.table(shown, family), stamp_of_shown.checksum),
        "query": f'proofset sql "FROM ds4.{stage} LIMIT 5"',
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
        "report": dg.MetadataValue.path(corpus.shelf.path / "report.html"),
    }


@lru_cache(maxsize=1)
def _samples(table: Table, _checksum: str) -> dg.MarkdownMetadataValue:
    query = f"SELECT id, reason, messages FROM rows LIMIT {_SAMPLES}"
    blocks = []
    for row in table.records(query):
        lines = [f"[{kind}] {text}" for kind, text in readable(row["messages"], _LONGEST_MESSAGE)]
        blocks.append(fenced("\n\n".join([f"{row['id']}: {row['reason']}", *lines])))
    return dg.MetadataValue.md("\n\n".join(blocks))
