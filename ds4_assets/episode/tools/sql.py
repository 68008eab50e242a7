"""The episode's SQLite database."""

import math
import sqlite3
from typing import Any

from ds4_assets.episode.sqlite_guard import describe
from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.world import World

MAX_ROWS = 200
LONGEST_STATEMENT = 20_000

# What EXPLAIN returns. It differs between builds of SQLite and can hold memory addresses.
_PLAN_COLUMNS = ("addr opcode p1 p2 p3 p4 p5 comment", "id parent notused detail")


@tool("Show the CREATE statement of every table, index, view and trigger in the SQLite database.")
def sql_schema(world: World) -> Result:
    with world.database() as connection:
        rows = connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
        return {"statements": [sql for (sql,) in rows]}


@tool(
    "Run one SQLite statement, which is committed at once. Foreign keys are enforced. "
    f"A query returns at most {MAX_ROWS} rows.",
    sql=param("string", "The statement"),
)
def sql_execute(world: World, sql: str) -> Result:
    # Not in the schema: llama.cpp cannot make a grammar of so large a `maxLength`.
    if len(sql) > LONGEST_STATEMENT:
        raise ToolError("sql_error", f"the statement is over {LONGEST_STATEMENT} characters")
    with world.database() as connection:
        try:
            cursor = connection.execute(sql)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (sqlite3.Error, ValueError) as error:
            raise ToolError("sql_error", describe(error)) from None
        # The connection closes after this call, so a later ROLLBACK would undo nothing.
        if connection.in_transaction:
            raise ToolError("sql_error", "there are no transactions; each statement commits itself")
        if cursor.description is None:
            return {"rows_changed": max(cursor.rowcount, 0)}
        columns = [column[0] for column in cursor.description]
    if " ".join(columns) in _PLAN_COLUMNS:
        raise ToolError("sql_error", "EXPLAIN is not available")
    result: Result = {
        "columns": columns,
        "rows": [[_plain(value) for value in row] for row in rows[:MAX_ROWS]],
    }
    return result | {"truncated": True} if len(rows) > MAX_ROWS else result


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


SQL_TOOLS = [sql_schema, sql_execute]
