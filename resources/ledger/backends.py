"""All that differs between a ledger on SQLite and one on Postgres: connecting and locking."""

import sqlite3
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa
from filelock import FileLock, Timeout
from xxhash import xxh3_64_intdigest

from resources.errors import UsageError
from resources.settings import Settings

_BUSY_S = 120
# So that the server notices within a minute when a host has died, and frees its locks.
_KEEPALIVE = "-c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3"


class Lock(Protocol):
    """It ends with its process, so a crash leaves no lease to expire."""

    def take(self, *, wait: bool) -> bool: ...

    def release(self) -> None: ...


class Sqlite:
    begin_writing = "BEGIN IMMEDIATE"

    def __init__(self, settings: Settings) -> None:
        self.name = str(settings.ledger_path)
        self._locks = settings.data_dir / "locks"
        self._locks.mkdir(parents=True, exist_ok=True)
        self.engine = sa.create_engine(
            sa.URL.create("sqlite", database=self.name),
            connect_args={"timeout": _BUSY_S, "isolation_level": None},
            # A failed statement's parameters would be whole replies.
            hide_parameters=True,
        )
        sa.event.listen(self.engine, "connect", _configure)

    def lock(self, name: str) -> Lock:
        return _FileLock(self._locks / f"{name}.lock")

    def forget_lock(self, name: str) -> None:
        (self._locks / f"{name}.lock").unlink(missing_ok=True)


class Postgres:
    begin_writing = "SELECT pg_advisory_xact_lock(0)"

    def __init__(self, address: str) -> None:
        try:
            url = sa.make_url(address).set(drivername="postgresql+psycopg2")
            self.engine = sa.create_engine(
                url, connect_args={"options": _KEEPALIVE}, hide_parameters=True, max_overflow=-1
            )
        except ImportError:
            raise UsageError("`ledger_url` needs Proofset's `cluster` extra installed") from None
        except (sa.exc.ArgumentError, ValueError):
            raise UsageError("`ledger_url` must be like postgresql://user@host/database") from None
        self.name = f"{url.database} on {url.host}"

    def lock(self, name: str) -> Lock:
        return _AdvisoryLock(self.engine, xxh3_64_intdigest(name.encode()) >> 1)

    def forget_lock(self, name: str) -> None:
        pass


class _FileLock:
    def __init__(self, path: Path) -> None:
        self._lock = FileLock(path)

    def take(self, *, wait: bool) -> bool:
        try:
            self._lock.acquire(blocking=wait)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock.release()


class _AdvisoryLock:
    """On a connection of its own, since one session can take its own lock twice."""

    def __init__(self, engine: sa.Engine, key: int) -> None:
        self._engine, self._key = engine, key

    def take(self, *, wait: bool) -> bool:
        self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
        taken = self._connection.scalar(sa.text(f"SELECT {function}({self._key})")) is not False
        if not taken:
            self._connection.close()
        return taken

    def release(self) -> None:
        # Ending the session frees the lock, and works even when the server has gone.
        self._connection.invalidate()
        self._connection.close()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # FULL also survives a power cut. Commits are batched, so it costs little.
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
