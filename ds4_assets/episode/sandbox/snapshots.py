"""Putting a folder back as it was before a run that was cut short."""

import tempfile
from pathlib import Path

from ds4_assets.episode.sandbox.confined.folders import entries

# Each file's bytes, and None for each folder.
Snapshot = dict[Path, bytes | None]


def take(folder: Path) -> Snapshot:
    paths = (Path(entry.path) for entry in entries(str(folder)))
    return {path: None if path.is_dir() else path.read_bytes() for path in paths}


def restore(folder: Path, snapshot: Snapshot) -> None:
    _empty(folder)
    for path, content in snapshot.items():
        if content is None:
            path.mkdir()
        else:
            path.write_bytes(content)


def _empty(folder: Path) -> None:
    """Lift folders to the top one by one: they may nest deeper than any path or stack can go."""
    heap = Path(tempfile.mkdtemp(dir=folder))
    waiting, lifted = [folder], 0
    while waiting:
        current = waiting.pop()
        for path in list(current.iterdir()):
            if not path.is_dir():
                path.unlink()
            elif path != heap:
                lifted += 1
                waiting.append(path.rename(heap / str(lifted)))
        if current != folder:
            current.rmdir()
    heap.rmdir()
