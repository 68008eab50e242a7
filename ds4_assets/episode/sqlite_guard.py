"""Limits on the SQL that a model or a contract may run."""

import sqlite3
import threading
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

# Counted in SQLite's own instructions and not in seconds, so that load never changes a verdict.
MAX_INSTRUCTIONS = 2_000_000
MAX_PAGES = 2048
_CHECK_EVERY = 10_000

# A replay must see the same results as the first run. These functions, by number of arguments,
# are replaced and not merely denied: the authorizer is never asked about a column's default.
_UNREPEATABLE = [
    ("random", 0),
    ("randomblob", 1),
    ("current_date", 0),
    ("current_time", 0),
    ("current_timestamp", 0),
    ("sqlite_version", 0),
    ("sqlite_source_id", 0),
    ("sqlite_compileoption_get", 1),
    ("sqlite_compileoption_used", 1),
    ("fts3_tokenizer", 1),
    ("fts3_tokenizer", 2),
    ("timediff", 2),
]
_DATE_FUNCTIONS = ["date", "time", "datetime", "julianday", "unixepoch", "strftime"]
_CLOCK_WORDS = ("now", "subsec", "localtime", "utc")
_READING_PRAGMAS = {"table_info", "table_xinfo", "table_list", "foreign_key_list", "index_list"}

_per_thread = threading.local()


def connect(path: Path | str) -> sqlite3.Connection:
    """A connection that keeps to its own file, is repeatable, and is bounded in time and memory."""
    connection = sqlite3.connect(path, isolation_level=None)
    # The database dies with the episode, so it needs no durability.
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    connection.execute(f"PRAGMA max_page_count = {MAX_PAGES}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 100_000)
    for name, arity in _UNREPEATABLE:
        connection.create_function(name, arity, _refuse)
    for name in _DATE_FUNCTIONS:
        connection.create_function(name, -1, partial(_without_clock, name), deterministic=True)
    connection.set_authorizer(_authorize)
    spent = count(_CHECK_EVERY, _CHECK_EVERY)
    connection.set_progress_handler(lambda: next(spent) > MAX_INSTRUCTIONS, _CHECK_EVERY)
    return connection


def describe(error: Exception) -> str:
    """What went wrong, in words that say which limit was met."""
    return {
        "user-defined function raised exception": "the database has no clock, time zone, "
        "random numbers or version; write such values out",
        "interrupted": "the statement takes too many steps",
    }.get(str(error), str(error))


def _refuse(*_: Any) -> NoReturn:
    raise ValueError("not repeatable")


def _without_clock(name: str, *arguments: Any) -> Any:
    """SQLite's own date function, unless it would read the clock or the time zone."""
    moment = arguments[1:] if name == "strftime" else arguments
    words = (v.decode("latin-1") if isinstance(v, bytes) else str(v) for v in moment)
    if not moment or any(word.lower().startswith(_CLOCK_WORDS) for word in words):
        _refuse()
    if not hasattr(_per_thread, "calendar"):
        _per_thread.calendar = _Calendar()
    return _per_thread.calendar.evaluate(name, arguments)


class _Calendar:
    """A connection on which the date functions are still SQLite's."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)

    def evaluate(self, name: str, arguments: tuple[Any, ...]) -> Any:
        query = f"SELECT {name}({','.join('?' * len(arguments))})"
        return self._connection.execute(query, arguments).fetchone()[0]

    def __del__(self) -> None:
        self._connection.close()


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    denied = (
        action == sqlite3.SQLITE_ATTACH
        or (action == sqlite3.SQLITE_PRAGMA and (first or "").lower() not in _READING_PRAGMAS)
        or (action == sqlite3.SQLITE_FUNCTION and second == "load_extension")
    )
    return sqlite3.SQLITE_DENY if denied else sqlite3.SQLITE_OK
