"""Opening the ledger, locking parts of it, and reading from it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import sqlalchemy as sa

from resources.errors import ProofsetError
from resources.ledger import accounts, tables
from resources.ledger.backends import Postgres, Sqlite
from resources.ledger.records import Request, SavedReply, SavedTask, Spend
from resources.settings import Settings

_PAGE = 128


class LedgerError(ProofsetError):
    pass


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self._backend = Postgres(settings.ledger_url) if settings.ledger_url else Sqlite(settings)
        # Switching a new file to WAL does not wait for other processes as transactions do.
        with self.locked("opening"), self.writing() as connection:
            self._prepare(connection)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Never waits for a writer, nor holds one up."""
        with self._explained(), self._backend.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One writer at a time across all processes, which is what makes the budget hard."""
        with self.reading() as connection:
            connection.exec_driver_sql(self._backend.begin_writing)
            yield connection
            connection.commit()

    @contextmanager
    def locked(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Hold a lock across all processes. Without `wait`, says whether it was free."""
        lock = self._backend.lock(name)
        with self._explained():
            taken = lock.take(wait=wait)
        try:
            yield taken
        finally:
            if taken:
                lock.release()

    def recover(self) -> int:
        """Wind up the workers that have died, and count those that live."""
        with self.reading() as connection:
            workers = connection.scalars(sa.select(tables.workers.c.id)).all()
        alive = 0
        for worker in workers:
            with self.locked(worker, wait=False) as is_dead:
                alive += not is_dead
                if is_dead:
                    self.wind_up(worker)
        return alive

    def wind_up(self, worker: str) -> None:
        with self.writing() as connection:
            accounts.wind_up(connection, worker)
        self._backend.forget_lock(worker)

    def spend(self) -> Spend:
        with self.reading() as connection:
            return accounts.totals(connection)

    def rows(self, table: sa.Table, campaign: str) -> dict[str, Any]:
        """A campaign's row for each family, from a table that has one."""
        with self.reading() as connection:
            found = connection.execute(table.select().where(table.c.campaign == campaign))
            return {row.family: row for row in found}

    def states(self, campaign: str) -> dict[str, dict[str, int]]:
        """How many episodes of each family are in each state."""
        c = tables.episodes.c
        query = sa.select(c.family, c.state, sa.func.count()).where(c.campaign == campaign)
        counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
        with self.reading() as connection:
            for family, state, count in connection.execute(query.group_by(c.family, c.state)):
                counts[family][state] = count
        return dict(counts)

    def replaced(self, campaign: str, family: str, reason: str) -> dict[int, list[int]]:
        """By seed, the completions rejected for `reason` that come before an accepted one."""
        c = tables.episodes.c
        own = (c.campaign == campaign) & (c.family == family)
        found: defaultdict[int, list[int]] = defaultdict(list)
        with self.reading() as connection:
            last = connection.scalar(
                sa.select(sa.func.max(c.seed)).where(own, c.state == "accepted")
            )
            query = sa.select(c.seed, c.completion).where(
                own, c.reason == reason, c.seed < (last or 0)
            )
            for seed, completion in connection.execute(query):
                found[seed].append(completion)
        return dict(found)

    def saved_tasks(self, campaign: str, family: str) -> Iterator[SavedTask]:
        """A family's tasks in seed order, each with the replies that it has had."""
        after = -1
        while page := self._page(campaign, family, after):
            yield from page.values()
            after = max(page)

    def close(self) -> None:
        self._backend.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.DBAPIError as error:
            raise LedgerError(
                f"The ledger {self._backend.name} cannot be used: {str(error.orig).strip()}. "
                "Nothing was removed from it; put that right and build again."
            ) from None

    def _page(self, campaign: str, family: str, after: int) -> dict[int, SavedTask]:
        def later(table: sa.Table) -> sa.Select[Any]:
            c = table.c
            return table.select().where(c.campaign == campaign, c.family == family, c.seed > after)

        with self.reading() as connection:
            found = connection.execute(later(tables.tasks).order_by("seed").limit(_PAGE))
            page = {row.seed: SavedTask(row.body, {}) for row in found}
            replies = later(tables.replies).where(tables.replies.c.seed <= max(page, default=-1))
            for row in sorted(connection.execute(replies), key=lambda row: row.received_at):
                request = Request(*(getattr(row, name) for name in Request._fields))
                saved = SavedReply(row.body, row.run_id, row.received_at)
                page[row.seed].replies.setdefault(request, []).append(saved)
        return page

    def _prepare(self, connection: sa.Connection) -> None:
        if not sa.inspect(connection).has_table("version"):
            tables.metadata.create_all(connection)
            connection.execute(tables.version.insert().values(format=tables.FORMAT_VERSION))
        found = connection.scalar(tables.version.select())
        if found != tables.FORMAT_VERSION:
            raise LedgerError(
                f"The ledger {self._backend.name} has format {found}, and this Proofset reads "
                f"format {tables.FORMAT_VERSION}. Upgrade Proofset."
            )
