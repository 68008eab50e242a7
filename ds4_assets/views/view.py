"""What every output config has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa

from checks.gate import Check, plain

Row = dict[str, Any]

TEXT, COUNT = pa.string(), pa.int64()
# `datasets` gives JSON columns back as dicts, with no null-filled keys. It rounds the numbers in
# them, though, so contracts and tool arguments stay plain strings.
JSON_LIST = pa.list_(pa.json_())


class Transcript(NamedTuple):
    """What replay needs, as JSON text."""

    contract: str
    messages: list[str]
    tools: list[str]


@dataclass(frozen=True)
class View:
    name: str
    description: str
    # As published.
    columns: pa.Schema
    # The view's columns for a batch of canonical rows.
    select: Callable[[pa.Table], dict[str, Any]]
    # A row's transcript, from the row itself as far as it goes, and then from its canonical row.
    restore: Callable[[Row, Row], Transcript]
    own_checks: Sequence[Check] = ()
    # Where the raw JSON Lines can keep more structure than parquet.
    to_raw: Callable[[Row], Row] | None = None

    def make(self, canonical: pa.Table) -> pa.Table:
        return pa.table(self.select(canonical), schema=plain(self.columns))
