"""The private, disposable world in which one episode's tools act."""

import copy
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from ds4_assets.episode.contract import Contract, ContractError
from ds4_assets.episode.sqlite_guard import restrict

_SHARED_MEMORY = "/dev/shm"


class World:
    """Each part is built from the contract on first use, so a chat never touches the disk."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    @cached_property
    def state(self) -> dict[str, Any]:
        return copy.deepcopy(self._contract.state)

    @cached_property
    def folder(self) -> Path:
        folder = self._root() / "files"
        folder.mkdir()
        for name, text in self._contract.files.items():
            try:
                path = _inside(folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
            except (ValueError, FileExistsError, IsADirectoryError, NotADirectoryError) as error:
                raise ContractError(f"files: {name!r} cannot be created") from error
        return folder

    def path(self, name: str) -> Path:
        """Where `name` lies in the episode's folder. Raises `ValueError` if it would leave it."""
        return _inside(self.folder, name)

    def files(self) -> dict[str, str]:
        """Every file's text as it is now, by path."""
        if "folder" not in self.__dict__:
            return dict(self._contract.files)
        return {
            path.relative_to(self.folder).as_posix(): path.read_bytes().decode(errors="replace")
            for path in sorted(self.folder.rglob("*"))
            if path.is_file() and not path.is_symlink()
        }

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """A guarded connection. None is held between calls: hundreds of episodes may be live."""
        with closing(_connect(self._database_file)) as connection:
            yield connection

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    @cached_property
    def _database_file(self) -> Path:
        # Beside the folder and not in it, where the file tools could overwrite it.
        path = self._root() / "database.sqlite"
        with closing(_connect(path)) as connection:
            try:
                connection.executescript(f"BEGIN; {self._contract.database}; COMMIT")
            except sqlite3.Error as error:
                raise ContractError(f"database: {error}") from error
        return path

    def _root(self) -> Path:
        self._scratch = self._scratch or tempfile.TemporaryDirectory(
            prefix="proofset-episode-", dir=_in_memory()
        )
        return Path(self._scratch.name).resolve()


@cache
def _in_memory() -> str | None:
    """Making and removing small files on a disk would be half the cost of a tool episode."""
    roomy = os.access(_SHARED_MEMORY, os.W_OK) and shutil.disk_usage(_SHARED_MEMORY).free > 1 << 30
    return _SHARED_MEMORY if roomy and "TMPDIR" not in os.environ else None


def _inside(folder: Path, name: str) -> Path:
    relative = PurePosixPath(name)
    if relative.is_absolute() or ".." in relative.parts or "\0" in name:
        raise ValueError("the path must be relative and stay inside the workspace")
    if len(name.encode()) > 200:
        raise ValueError("the path is longer than 200 bytes")
    path = (folder / relative).resolve()
    if not path.is_relative_to(folder):
        raise ValueError("the path must be relative and stay inside the workspace")
    return path


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    # The database dies with the episode, so it needs no durability.
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    restrict(connection)
    return connection
