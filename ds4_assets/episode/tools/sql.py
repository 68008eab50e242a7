"""The episode's SQLite database."""

import math
import re
import sqlite3
from typing import Any

from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.world import World

MAX_ROWS = 200

_CLOCK = re.compile(
    r"""['"](?:now|localtime)['"]|\b(?:date|time|datetime|julianday|unixepoch)\s*\(\s*\)""",
    re.IGNORECASE,
)


@tool(
    f"Run one SQLite statement. A query returns at most {MAX_ROWS} rows.",
    sql=param("string", "The statement", maxLength=20_000),
)
def sql_execute(world: World, sql: str) -> Result:
    if _CLOCK.search(sql):
        raise ToolError("sql_error", "the database has no clock; write dates out")
    with world.database() as connection:
        try:
            cursor = connection.execute(sql)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (sqlite3.Error, ValueError) as error:
            raise ToolError("sql_error", str(error)) from None
        if cursor.description is None:
            return {"rows_changed": max(cursor.rowcount, 0)}
        result: Result = {
            "columns": [column[0] for column in cursor.description],
            "rows": [[_plain(value) for value in row] for row in rows[:MAX_ROWS]],
        }
    return result | {"truncated": True} if len(rows) > MAX_ROWS else result


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


SQL_TOOLS = [sql_execute]
