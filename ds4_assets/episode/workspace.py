"""Naming, reading and writing the files of an episode's folder."""

import io
import os
from itertools import accumulate
from pathlib import Path

from ds4_assets.episode.sandbox.confined.folders import entries
from ds4_assets.episode.sandbox.confined.limits import PATH_BYTES

_LEAVES = "the path must be relative and stay inside the workspace"


def inside(folder: Path, name: str) -> Path:
    """Where `name` lies in `folder`. Raises `ValueError` if it would leave it or follow a link."""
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


def files_at(folder: Path, top: Path) -> list[tuple[str, str]]:
    """The name and real path of the file `top`, or of each file under it, folder by folder."""
    if top.is_file():
        found = [str(top)]
    else:
        found = [entry.path for entry in entries(str(top)) if entry.is_file(follow_symlinks=False)]
    named = [(name_in(folder, path), path) for path in found]
    return sorted(named, key=lambda file: file[0].split("/"))
