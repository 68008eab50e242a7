"""The private, disposable world in which one episode's tools act."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ds4_assets.episode.contract import Contract, ContractError
from ds4_assets.episode.jsontext import copy_of
from ds4_assets.episode.sqlite_guard import connect
from ds4_assets.episode.workspace import files_at, inside, read_file, write_file

_SHARED_MEMORY = "/dev/shm"


class World:
    """Each part is built from the contract on first use, so a chat never touches the disk."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    @cached_property
    def state(self) -> dict[str, Any]:
        return copy_of(self._contract.state)

    @cached_property
    def folder(self) -> Path:
        folder = self._root / "files"
        folder.mkdir()
        for name, text in self._contract.files.items():
            try:
                write_file(inside(folder, name), text)
            except (ValueError, FileExistsError, IsADirectoryError, NotADirectoryError) as error:
                raise ContractError(f"files: {name!r} cannot be created") from error
        return folder

    def path(self, name: str) -> Path:
        """Where `name` lies in the episode's folder. Raises `ValueError` if it would leave it."""
        return inside(self.folder, name)

    def files(self) -> dict[str, str]:
        """Every file's text as it is now, by path."""
        if "folder" not in self.__dict__:
            return dict(self._contract.files)
        return {name: read_file(path) for name, path in files_at(self.folder, self.folder)}

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """A guarded connection. None is held between calls: hundreds of episodes may be live."""
        with closing(connect(self._database_file)) as connection:
            yield connection

    def starting_database(self) -> AbstractContextManager[sqlite3.Connection]:
        """A copy of the database as it began, to compare with."""
        return self._built_database(":memory:")

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    @cached_property
    def _database_file(self) -> Path:
        # Beside the folder and not in it, where the file tools could overwrite it.
        path = self._root / "database.sqlite"
        with self._built_database(path):
            return path

    @contextmanager
    def _built_database(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        with closing(connect(path)) as connection:
            try:
                connection.executescript(f"BEGIN; {self._contract.database}; COMMIT")
                yield connection
            except sqlite3.Error as error:
                raise ContractError(f"database: {error}") from error

    @cached_property
    def _root(self) -> Path:
        self._scratch = tempfile.TemporaryDirectory(prefix="proofset-episode-", dir=_in_memory())
        return Path(self._scratch.name)


@cache
def _in_memory() -> str | None:
    """Making and removing small files on a disk would be half the cost of a tool episode."""
    roomy = os.access(_SHARED_MEMORY, os.W_OK) and shutil.disk_usage(_SHARED_MEMORY).free > 1 << 30
    return _SHARED_MEMORY if roomy and "TMPDIR" not in os.environ else None
