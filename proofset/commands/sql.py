"""`proofset sql`: query the intermediate tables by name. It never holds up a run."""

import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

import duckdb
import msgspec

from proofset.terminal import out, printable
from resources.errors import UsageError
from resources.releases.lines import json_lines
from resources.warehouse import sql_text

_ROWS_SHOWN = 1000
# A sum of integers arrives as a Decimal, which would otherwise be written as a string.
_NUMBERS = msgspec.json.Encoder(decimal_format="number")


def views(warehouse: Path) -> Iterator[str]:
    """Statements that give each asset a name, such as ds4.verified, over all its partitions."""
    for corpus in sorted(warehouse.glob("[a-z]*")):
        yield f'CREATE SCHEMA IF NOT EXISTS "{corpus.name}";'
        for asset in sorted({path.parent for path in corpus.glob("[a-z]*/*.duckdb")}):
            files = ", ".join(map(sql_text, sorted(asset.glob("*.duckdb"))))
            source = f"read_duckdb([{files}], table_name = 'rows')"
            yield f'CREATE OR REPLACE VIEW "{corpus.name}"."{asset.name}" AS FROM {source};'


def run_sql(warehouse: Path, query: str | None, *, as_json: bool) -> None:
    if query is None:
        print("\n".join(views(warehouse)))
        return
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
            for statement in views(warehouse):
                connection.execute(statement)
            result = connection.sql(query)
            if result is not None:
                (_print_json if as_json else _print_table)(result)
    except duckdb.Error as error:
        raise UsageError(str(error)) from None


def _print_json(result: duckdb.DuckDBPyRelation) -> None:
    for batch in result.to_arrow_reader(1024):
        rows = (
            {k: msgspec.Raw(_NUMBERS.encode(v)) for k, v in r.items()} for r in batch.to_pylist()
        )
        sys.stdout.buffer.write(json_lines(rows))


def _print_table(result: duckdb.DuckDBPyRelation) -> None:
    with redirect_stdout(io.StringIO()) as shown:
        result.show(max_rows=_ROWS_SHOWN, max_width=out.width)
    print(printable(shown.getvalue()).rstrip())
