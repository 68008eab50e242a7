"""Folders for unfinished work, on the same file system as its destination."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A new folder under `parent`, removed afterwards, or by the next caller after a crash."""
    drafts = parent / ".drafts"
    drafts.mkdir(parents=True, exist_ok=True)
    for other in drafts.iterdir():
        if other.is_dir() and not _is_held(other.with_suffix(".lock")):
            _remove(other)
    folder = drafts / uuid.uuid4().hex
    with FileLock(folder.with_suffix(".lock")):
        folder.mkdir()
        try:
            yield folder
        finally:
            _remove(folder)


def _is_held(lock: Path) -> bool:
    """Whether a live process holds `lock`. The system frees it the moment its holder dies."""
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.with_suffix(".lock").unlink(missing_ok=True)
