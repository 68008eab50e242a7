"""`proofset sql`: query the intermediate tables by name. It never holds up a run."""

import sys
from collections.abc import Iterator
from pathlib import Path

import duckdb

from proofset.terminal import printable
from resources.errors import UsageError
from resources.releases.lines import json_lines
from resources.warehouse import sql_text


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
            if result is not None and as_json:
                for batch in result.to_arrow_reader(1024):
                    sys.stdout.buffer.write(json_lines(batch.to_pylist()))
            elif result is not None:
                print(printable(str(result)), end="")
    except duckdb.Error as error:
        raise UsageError(str(error)) from None
