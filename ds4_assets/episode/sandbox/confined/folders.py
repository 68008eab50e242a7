"""Keeping a run's folder fit for the tools that read it afterwards."""

import os
from collections.abc import Iterator

# Bound before the server replaces it with one that reads a whole folder, however large, to sort it.
from os import scandir

from . import limits


def entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """Everything under `folder`, each folder before its contents."""
    waiting = [folder]
    while waiting:
        with scandir(waiting.pop()) as listing:
            for entry in listing:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)


def objection(folder: str) -> str | None:
    """The limit that the folder's contents break, if any."""
    size = 0
    for count, entry in enumerate(entries(folder), 1):
        try:
            if len(entry.path[len(folder) + 1 :].encode()) > limits.PATH_BYTES:
                return "invalid_path"
        except UnicodeEncodeError:
            return "invalid_path"
        if entry.is_file(follow_symlinks=False):
            size += entry.stat(follow_symlinks=False).st_size
        if size > limits.DISK_BYTES or count > limits.FOLDER_ENTRIES:
            return "disk_limit"
    return None
