"""Intermediate tables: one DuckDB file for each asset and partition.

A file is written under a temporary name and renamed once it has passed its checks, so
readers never block a build and never see half a table. A stamp beside it says what it was
made from.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import duckdb
import msgspec
import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock

from resources.background import Background
from resources.errors import ProofsetError
from resources.fingerprints import checksum, fingerprint
from resources.scratch import scratch

# The partition name of an asset that has none.
WHOLE = "all"
BATCH_ROWS, BATCH_BYTES = 8192, 8 << 20

# DuckDB holds a row group whole, to write or read it, and by itself only counts its rows.
_ROW_GROUP_BYTES = 32 << 20
_SPAN_BATCHES = 20
# Each pile is an open file, and is later sorted in memory.
_MOST_PILES, _PILE_BATCHES = 100, 3

_CONFIG: dict[str, Any] = {
    # Partitions run side by side.
    "threads": 1,
    # Trying each kind of compression on long text takes three times as long as writing it.
    "force_compression": "zstd",
    # Otherwise a checkpoint merges row groups that were kept small on purpose.
    "max_vacuum_tasks": 0,
    "autoinstall_known_extensions": False,
}
# A draft counts for nothing until its last checkpoint, so a log would only write it twice.
_DRAFTING = "READ_WRITE, STORAGE_VERSION 'latest', RECOVERY_MODE 'no_wal_writes'"
# Starting DuckDB takes longer than most of these tables take to read.
_idle: list[duckdb.DuckDBPyConnection] = []


class Stamp(msgspec.Struct, frozen=True):
    # A hash of the code, settings and input versions that the table was made from.
    recipe: str
    # Equal versions mean equal content.
    version: str
    checksum: str
    rows: int
    size: int
    facts: dict[str, Any]


@dataclass(frozen=True)
class Table:
    path: Path
    rows: int
    # Bytes in memory, which decide how many rows make a batch.
    size: int

    @property
    def _batch_rows(self) -> int:
        return max(1, min(BATCH_ROWS, BATCH_BYTES * self.rows // max(self.size, 1)))

    def batches(self, columns: str = "*") -> Iterator[pa.Table]:
        """All rows. DuckDB keeps each block that it reads until the file is closed."""
        span = _SPAN_BATCHES * self._batch_rows
        for start in range(0, max(1, self.rows), span):
            within = f"rowid >= {start} AND rowid < {start + span}"
            yield from self.query(f"SELECT {columns} FROM rows WHERE {within}")

    def query(self, query: str) -> Iterator[pa.Table]:
        """The result of SQL over the table `rows`, a bounded batch at a time."""
        with _attached(self.path, read_only=True) as connection:
            reader: pa.RecordBatchReader = connection.sql(query).to_arrow_reader(self._batch_rows)
            empty = True
            for batch in reader:
                empty = False
                yield pa.Table.from_batches([batch])
            if empty:
                yield reader.schema.empty_table()

    def in_order(self, keys: str) -> Iterator[pa.Table]:
        """All rows by an ORDER BY list, each with its `rowid`. DuckDB would sort all the text in
        memory, so only the keys are sorted, and the rows are dealt into piles on disk.
        """
        ranking = f"SELECT row_number() OVER (ORDER BY {keys}, rowid) - 1 FROM rows ORDER BY rowid"
        ranks = pa.concat_tables(self.query(ranking))[0]
        pile_rows = max(_PILE_BATCHES * self._batch_rows, self.rows // _MOST_PILES + 1)
        with scratch(self.path.parents[1]) as folder:
            with ExitStack() as stack:
                piles: dict[int, pa.RecordBatchStreamWriter] = {}
                for batch in self.batches("rowid, *"):
                    batch = batch.append_column("rank", ranks.take(batch["rowid"])).sort_by("rank")
                    start = 0
                    for share in pc.divide(batch["rank"], pile_rows).value_counts().to_pylist():
                        home, length = share["values"], share["counts"]
                        if home not in piles:
                            pile = pa.ipc.new_stream(str(folder / str(home)), batch.schema)
                            piles[home] = stack.enter_context(pile)
                        piles[home].write_table(batch.slice(start, length))
                        start += length
            for home in sorted(piles):
                with pa.ipc.open_stream(str(folder / str(home))) as pile:
                    rows = pile.read_all().sort_by("rank").drop_columns("rank")
                for start in range(0, len(rows), self._batch_rows):
                    yield rows.slice(start, self._batch_rows)

    def records(self, query: str | None = None) -> Iterator[dict[str, Any]]:
        for batch in self.query(query) if query else self.batches():
            yield from batch.to_pylist()


class Warehouse:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, asset: str, partition: str = WHOLE) -> Path:
        return self.folder / asset / f"{partition}.duckdb"

    def stamp(self, asset: str, partition: str = WHOLE) -> Stamp | None:
        """None where the table is missing, or is no longer the file that was stamped."""
        path = self.path(asset, partition)
        try:
            stamp = msgspec.json.decode(path.with_suffix(".json").read_bytes(), type=Stamp)
            return stamp if stamp.checksum == checksum(path) else None
        except (FileNotFoundError, ValueError):
            return None

    def require(self, asset: str, partition: str = WHOLE) -> Stamp:
        if stamp := self.stamp(asset, partition):
            return stamp
        path = self.path(asset, partition)
        raise ProofsetError(
            f"{asset}[{partition}] {'is damaged' if path.exists() else 'has not been built'} "
            f"({path}). Materialize it or run `proofset build`; no saved reply is paid for again."
        )

    def refuse_stale(self, asset: str, partition: str) -> NoReturn:
        self.require(asset, partition)
        raise ProofsetError(
            f"{asset}[{partition}] is out of date with its inputs, code or settings. "
            "Materialize it and what follows it, or run `proofset build`."
        )

    def table(self, asset: str, partition: str = WHOLE) -> Table:
        stamp = self.require(asset, partition)
        return Table(self.path(asset, partition), stamp.rows, stamp.size)

    @contextmanager
    def draft(self, columns: pa.Schema, batches: Iterable[pa.Table]) -> Iterator[Table]:
        """Write a table that vanishes unless it is published."""
        with scratch(self.folder) as folder:
            path, rows, size = folder / "draft.duckdb", 0, 0
            with _attached(path, read_only=False) as connection, Background() as background:
                first, saved = None, 0
                for batch in batches:
                    # DuckDB would cast a later batch to the first one's types without a word.
                    if first is not None and batch.schema != first:
                        raise TypeError(f"a batch changes its columns to {batch.schema}")
                    background.run(_store, connection, batch, create=first is None)
                    first, rows, size = batch.schema, rows + len(batch), size + batch.nbytes
                    if size - saved >= _ROW_GROUP_BYTES:
                        saved = size
                        background.run(connection.execute, "CHECKPOINT")
                if first is None:
                    _store(connection, columns.empty_table(), create=True)
                background.run(connection.execute, "CHECKPOINT")
            yield Table(path, rows, size)

    def publish(
        self,
        draft: Table,
        asset: str,
        partition: str,
        recipe: str,
        content: str | None = None,
        facts: Mapping[str, Any] | None = None,
    ) -> Stamp:
        """`content` is a hash of the rows, where the recipe alone does not settle them."""
        version = fingerprint(content or recipe)
        known = dict(facts or {})
        stamp = Stamp(recipe, version, checksum(draft.path), draft.rows, draft.size, known)
        draft.path.with_suffix(".json").write_bytes(msgspec.json.encode(stamp))
        path = self.path(asset, partition)
        path.parent.mkdir(exist_ok=True)
        with FileLock(self.folder / ".publishing.lock"):
            draft.path.replace(path)
            draft.path.with_suffix(".json").replace(path.with_suffix(".json"))
        return stamp


def in_batches(records: Iterable[dict[str, Any]], columns: pa.Schema) -> Iterator[pa.Table]:
    """Records as tables. The first batches are small, to learn how large a row is."""
    pending: list[dict[str, Any]] = []
    length = 64
    for record in records:
        pending.append(record)
        if len(pending) >= length:
            batch = pa.Table.from_pylist(pending, columns)
            length = max(1, min(BATCH_ROWS, BATCH_BYTES * length // batch.nbytes))
            pending = []
            yield batch
    if pending:
        yield pa.Table.from_pylist(pending, columns)


def sql_text(value: object) -> str:
    """A string literal, for the statements in which DuckDB takes no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


@contextmanager
def _attached(path: Path, *, read_only: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    # Connecting by path would reuse this process's view of a file that has since been replaced.
    mode = "READ_ONLY" if read_only else _DRAFTING
    try:
        try:
            connection = _idle.pop()
        except IndexError:
            connection = duckdb.connect(config=_CONFIG)
        try:
            connection.execute(
                f"SET temp_directory = {sql_text(f'{path}.spill')};"
                f"ATTACH {sql_text(path)} AS store ({mode}); USE store"
            )
            yield connection
        except BaseException:
            connection.close()
            raise
        connection.execute("USE memory; DETACH store")
        # One that has spilled is tied to its spill folder.
        if Path(f"{path}.spill").exists():
            connection.close()
        else:
            _idle.append(connection)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise ProofsetError(
            f"{path} cannot be {'read' if read_only else 'written'}: {error}"
        ) from None


def _store(connection: duckdb.DuckDBPyConnection, batch: pa.Table, *, create: bool) -> None:
    connection.register("batch", batch)
    connection.execute(
        "CREATE TABLE rows AS FROM batch" if create else "INSERT INTO rows FROM batch"
    )
    connection.unregister("batch")
