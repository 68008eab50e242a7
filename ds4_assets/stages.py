"""The tables that each family's rows pass through, and the checks on each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.json import decode

from checks.ds4 import table_checks
from checks.gate import Check, plain
from ds4_assets.corpus import Corpus
from ds4_assets.curation.acceptance import OK
from ds4_assets.curation.dedup import Deduper
from ds4_assets.curation.splits import split_of
from ds4_assets.examiner import Examiner
from ds4_assets.generation.attempts import COLUMNS
from ds4_assets.views import VIEWS
from ds4_assets.views.canonical import from_attempts
from ds4_assets.views.view import LENGTH, FailureView, RowView, View
from resources.warehouse import Table, in_batches

SPLIT_COLUMNS = COLUMNS.append(pa.field("split", pa.string()))
# The card orders by the attempts that a row took; the level it was made at breaks ties.
_EASY_TO_HARD = "attempt, list_position(['easy', 'medium', 'hard'], difficulty), seed, completion"
_WITHOUT_TEXT = "* REPLACE ([]::TEXT[] AS messages, []::TEXT[] AS tools)"


@dataclass(frozen=True)
class Partition:
    """One family's share of the corpus."""

    corpus: Corpus
    examiner: Examiner
    family: str

    def table(self, stage: str) -> Table:
        return self.corpus.warehouse.table(stage, self.family)

    def canonical(self, *, with_text: bool = True) -> Iterator[pa.Table]:
        for batch in self.table("splits").batches("*" if with_text else _WITHOUT_TEXT):
            yield from_attempts(batch, self.corpus.settings.ds4.license)


@dataclass(frozen=True)
class Stage:
    name: str
    description: str
    columns: pa.Schema
    checks: Callable[[Partition], list[Check]]
    # None for `generated`, whose rows come from the fleet.
    make: Callable[[Partition], Iterator[pa.Table]] | None = None


def verify(partition: Partition) -> Iterator[pa.Table]:
    for batch in partition.table("generated").batches():
        attempts = batch.to_pylist()
        verdicts = [partition.examiner.verdict(attempt) for attempt in attempts]
        # The detail of a fault, such as the server's message, is not in the transcript.
        details = [
            a["detail"] if a["fault"] else v.detail for a, v in zip(attempts, verdicts, strict=True)
        ]
        yield _replace(batch, reason=[verdict.reason for verdict in verdicts], detail=details)


def dedupe(partition: Partition) -> Iterator[pa.Table]:
    corpus = partition.corpus
    order = corpus.orders[partition.family]
    deduper = Deduper(order.family, order.completions, templated=not corpus.settings.teacher)
    for attempts in partition.table("verified").batches():
        batch = attempts.filter(pc.equal(attempts["reason"], OK))
        rows = zip(batch["contract"].to_pylist(), batch["messages"].to_pylist(), strict=True)
        kept = [not deduper.objection(decode(c), [decode(m) for m in said]) for c, said in rows]
        yield batch.filter(pa.array(kept, pa.bool_()))


def assign_splits(partition: Partition) -> Iterator[pa.Table]:
    for batch in partition.table("deduped").in_order(_EASY_TO_HARD):
        splits = [split_of(partition.family, group) for group in batch["group_id"].to_pylist()]
        yield batch.drop_columns("rowid").append_column("split", pa.array(splits, pa.string()))


def _replace(batch: pa.Table, **columns: list[Any]) -> pa.Table:
    for name, values in columns.items():
        column = pa.array(values, batch[name].type)
        batch = batch.set_column(batch.column_names.index(name), name, column)
    return batch


def _attempt_checks(columns: pa.Schema, only_accepted: bool, partition: Partition) -> list[Check]:
    return table_checks(columns, partition.examiner.attempts(only_accepted=only_accepted))


def _view_stage(view: RowView | FailureView) -> Stage:
    columns = plain(view.columns)

    def checks(partition: Partition) -> list[Check]:
        sources = partition.canonical(with_text=isinstance(view, RowView) and view.excerpt)
        examine = partition.examiner.view(view, sources)
        return [*table_checks(columns, examine), *view.own_checks]

    def make(partition: Partition) -> Iterator[pa.Table]:
        if isinstance(view, RowView):
            batches: Iterator[pa.Table] = map(view.make, partition.canonical())
        else:
            tables = partition.table("verified"), partition.table("splits")
            batches = in_batches(
                view.gather(*tables, partition.corpus.settings.ds4.attempts), columns
            )
        return (_with_lengths(batch, view, partition.corpus) for batch in batches)

    return Stage(view.name, view.description, columns, checks, make)


def _with_lengths(batch: pa.Table, view: View, corpus: Corpus) -> pa.Table:
    if not (view.conversations and (tokenizer := corpus.tokenizer)):
        return batch
    texts = [
        [
            tokenizer.render(
                list(map(decode, messages)), tools=list(map(decode, row["tools"])) or None
            )
            for messages in view.conversations(row)
        ]
        for row in batch.to_pylist()
    ]
    counts = iter(tokenizer.count([text for own in texts for text in own]))
    return _replace(batch, **{LENGTH: [max(islice(counts, len(own))) for own in texts]})


STAGES = {
    stage.name: stage
    for stage in (
        Stage(
            "generated",
            "Every attempt by the teacher, accepted or not, in seed order.",
            COLUMNS,
            partial(_attempt_checks, COLUMNS, False),
        ),
        Stage(
            "verified",
            "Every attempt, with the verdict that it earns when replayed in a fresh world.",
            COLUMNS,
            partial(_attempt_checks, COLUMNS, False),
            verify,
        ),
        Stage(
            "deduped",
            "The passing attempts that repeat no earlier one: the family's rows.",
            COLUMNS,
            partial(_attempt_checks, COLUMNS, True),
            dedupe,
        ),
        Stage(
            "splits",
            "The rows from easy to hard, each with the split that its problem belongs to.",
            SPLIT_COLUMNS,
            partial(_attempt_checks, SPLIT_COLUMNS, True),
            assign_splits,
        ),
        *map(_view_stage, VIEWS.values()),
    )
}
