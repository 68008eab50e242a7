"""The private, disposable world in which one episode's tools act."""

import io
import os
import pickle
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from ds4_assets.episode.contract import Contract, ContractError
from ds4_assets.episode.sandbox.confined.folders import entries
from ds4_assets.episode.sandbox.confined.limits import PATH_BYTES
from ds4_assets.episode.sqlite_guard import restrict

T = TypeVar("T")

_SHARED_MEMORY = "/dev/shm"
_LEAVES = "the path must be relative and stay inside the workspace"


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
                write_file(_inside(folder, name), text)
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
        return {name: read_file(path) for name, path in self.files_at(self.folder)}

    def files_at(self, top: Path) -> list[tuple[str, str]]:
        """The name and real path of the file `top`, or of each file under it, folder by folder."""
        if top.is_file():
            found = [str(top)]
        else:
            found = [e.path for e in entries(str(top)) if e.is_file(follow_symlinks=False)]
        named = [(name_in(self.folder, path), path) for path in found]
        return sorted(named, key=lambda file: file[0].split("/"))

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
        path = self._root / "database.sqlite"
        with closing(_connect(path)) as connection:
            try:
                connection.executescript(f"BEGIN; {self._contract.database}; COMMIT")
            except sqlite3.Error as error:
                raise ContractError(f"database: {error}") from error
        return path

    @cached_property
    def _root(self) -> Path:
        self._scratch = tempfile.TemporaryDirectory(prefix="proofset-episode-", dir=_in_memory())
        return Path(self._scratch.name)


def copy_of(data: T) -> T:
    """A deep copy, several times as fast as `copy.deepcopy`."""
    copy: T = pickle.loads(pickle.dumps(data))
    return copy


def name_in(folder: Path, path: str) -> str:
    """What `path` is called from `folder`, which holds it."""
    return path[len(str(folder)) + 1 :].replace(os.sep, "/")


def read_file(path: str | Path) -> str:
    with io.FileIO(path) as file:
        return file.readall().decode(errors="replace")


def write_file(path: Path, text: str) -> None:
    """Missing folders are created."""
    try:
        path.write_bytes(text.encode())
    except FileNotFoundError:
        path.parent.mkdir(parents=True)
        path.write_bytes(text.encode())


@cache
def _in_memory() -> str | None:
    """Making and removing small files on a disk would be half the cost of a tool episode."""
    roomy = os.access(_SHARED_MEMORY, os.W_OK) and shutil.disk_usage(_SHARED_MEMORY).free > 1 << 30
    return _SHARED_MEMORY if roomy and "TMPDIR" not in os.environ else None


def _inside(folder: Path, name: str) -> Path:
    # Checked as text: `pathlib` would spend longer on this than a tool does on its work.
    if name.startswith("/") or ".." in name.split("/") or "\0" in name:
        raise ValueError(_LEAVES)
    if len(name.encode()) > PATH_BYTES:
        raise ValueError(f"the path is longer than {PATH_BYTES} bytes")
    path = os.path.normpath(f"{folder}/{name}")
    way = accumulate(name_in(folder, path).split("/"), "{}/{}".format, initial=str(folder))
    if not f"{path}{os.sep}".startswith(f"{folder}{os.sep}") or any(map(os.path.islink, way)):
        raise ValueError(_LEAVES)
    return Path(path)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    # The database dies with the episode, so it needs no durability.
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    restrict(connection)
    return connection
