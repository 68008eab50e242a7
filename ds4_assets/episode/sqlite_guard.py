"""Limits on the SQL that a model or a contract may run."""

import sqlite3
from itertools import count

# Counted in SQLite's own instructions and not in seconds, so that load never changes a verdict.
MAX_INSTRUCTIONS = 2_000_000
MAX_PAGES = 2048
_CHECK_EVERY = 10_000

# A replay must see the same results as the first run.
_UNREPEATABLE = {
    "random",
    "randomblob",
    "current_date",
    "current_time",
    "current_timestamp",
    "sqlite_version",
    "sqlite_source_id",
    "load_extension",
}
_READING_PRAGMAS = {"table_info", "table_xinfo", "table_list", "foreign_key_list", "index_list"}


def restrict(connection: sqlite3.Connection) -> None:
    """Keep a connection to its own file, and bound its time and memory."""
    connection.execute(f"PRAGMA max_page_count = {MAX_PAGES}")
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 100_000)
    connection.set_authorizer(_authorize)
    spent = count(_CHECK_EVERY, _CHECK_EVERY)
    connection.set_progress_handler(lambda: next(spent) > MAX_INSTRUCTIONS, _CHECK_EVERY)


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    denied = (
        action == sqlite3.SQLITE_ATTACH
        or (action == sqlite3.SQLITE_PRAGMA and (first or "").lower() not in _READING_PRAGMAS)
        or (action == sqlite3.SQLITE_FUNCTION and second in _UNREPEATABLE)
    )
    return sqlite3.SQLITE_DENY if denied else sqlite3.SQLITE_OK
