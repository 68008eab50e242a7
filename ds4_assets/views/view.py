"""What every output config has in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa

from checks.gate import Check, plain
from resources.warehouse import Table

Row = dict[str, Any]

TEXT, COUNT = pa.string(), pa.int64()
# `datasets` gives JSON columns back as dicts, with no null-filled keys. It rounds the numbers in
# them, though, so contracts and tool arguments stay plain strings.
JSON_LIST = pa.list_(pa.json_())
# A row's length under the tokenizer in the settings, and 0 without one.
LENGTH = "n_tokens"


class Transcript(NamedTuple):
    """What replay needs, as JSON text."""

    contract: str
    messages: list[str]
    tools: list[str]


@dataclass(frozen=True, kw_only=True)
class View:
    name: str
    description: str
    # As published.
    columns: pa.Schema
    own_checks: Sequence[Check] = ()
    # Where the raw JSON Lines can keep more structure than parquet.
    to_raw: Callable[[Row], Row] | None = None
    # The conversations whose longest gives a row its `LENGTH`.
    conversations: Callable[[Row], list[list[str]]] | None = None


@dataclass(frozen=True, kw_only=True)
class RowView(View):
    """Another form of the canonical rows, in their order."""

    # The view's columns for a batch of canonical rows.
    select: Callable[[pa.Table], dict[str, Any]]
    # A row's transcript, from the row itself as far as it goes, and then from its canonical row.
    restore: Callable[[Row, Row], Transcript]
    # Whether each canonical row gives exactly one row.
    one_to_one: bool = True
    # Whether a row holds only part of its conversation, so that `restore` needs the rest.
    excerpt: bool = False

    def make(self, canonical: pa.Table) -> pa.Table:
        return pa.table(self.select(canonical), schema=plain(self.columns))


@dataclass(frozen=True, kw_only=True)
class FailureView(View):
    """Rows made of failed attempts. Each names its own `family` and `group_id`."""

    # From the `verified` and `splits` tables, and the attempts that a task was allowed.
    gather: Callable[[Table, Table, int], Iterator[Row]]
    # A row's transcripts, each with the reason that replaying it must give.
    claims: Callable[[Row], list[tuple[Transcript, str]]]


def by_column(rows: Iterable[Row], columns: pa.Schema) -> dict[str, Any]:
    listed = list(rows)
    return {name: [row[name] for row in listed] for name in columns.names}
