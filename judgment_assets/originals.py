"""The source files, kept under their hashes so that a build and its audit read the same bytes."""

import re
import shutil
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from judgment_assets.sources.source import Source
from resources.errors import ProofsetError, UsageError
from resources.fingerprints import sha256
from resources.scratch import scratch

_NOTICE = re.compile(r"(README|LICEN[CS]E|NOTICE|TERMS)(\.(md|txt))?", re.IGNORECASE)
_DATA = (".parquet", ".jsonl", ".json", ".csv")


class File(msgspec.Struct, frozen=True):
    sha256: str
    bytes: int


class Fetched(msgspec.Struct, frozen=True):
    # "hub", "folder", "table" or "sample"
    came_from: str
    files: dict[str, File]
    notices: dict[str, File] = {}
    revision: str | None = None
    committed_at: str | None = None
    fetched_at: str = ""


class Originals:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, file: File) -> Path:
        path = self.folder / file.sha256
        if not path.exists() or sha256(path) != file.sha256:
            path.unlink(missing_ok=True)
            raise ProofsetError(f"{path} is missing or damaged; build again to fetch it anew")
        return path

    def has(self, fetched: Fetched) -> bool:
        files = [*fetched.files.values(), *fetched.notices.values()]
        return all((self.folder / file.sha256).exists() for file in files)

    def copy(self, came_from: str, paths: Mapping[str, Path]) -> Fetched:
        """Take in local files, by the names that they go by."""
        with scratch(self.folder) as folder:
            kept = {n: self._keep(shutil.copyfile(p, folder / "copy")) for n, p in paths.items()}
        notices = {name: file for name, file in kept.items() if _NOTICE.fullmatch(name)}
        files = {name: file for name, file in kept.items() if name not in notices}
        return Fetched(came_from, files, notices, fetched_at=_today())

    def download(self, source: Source, revision: str | None) -> Fetched:
        """The first fetch of a source is recorded, and every later one is held to it."""
        from resources import hub

        record = self.folder / "pins" / f"{source.name}.json"
        asked, pinned = _read_pin(record) if record.exists() else (None, None)
        pinned = pinned if asked == revision else None
        if pinned and self.has(pinned):
            return pinned
        # The known hashes are those of the known revision.
        due = {} if revision else {name: digest for name, digest in source.files.items() if digest}
        if pinned:
            due = {name: file.sha256 for name, file in pinned.files.items()}
        listing = hub.list_dataset(
            source.repo, pinned.revision if pinned else revision or source.revision
        )
        names = data_files(source, listing.files, f"{source.repo} at {listing.commit}")
        kept = {}
        with scratch(self.folder) as folder:
            for name in [*names, *filter(_NOTICE.fullmatch, listing.files)]:
                path = hub.download(source.repo, listing.commit, name, folder)
                expected, found = due.get(name) or listing.files[name], sha256(path)
                if expected and found != expected:
                    raise ProofsetError(
                        f"{name} of {source.repo} has the SHA-256 {found}, and should have "
                        f"{expected}. If the source has changed and you trust the change, name "
                        f"its commit in `judgment.revisions.{source.name}`."
                    )
                kept[name] = self._keep(path)
        files = {name: kept.pop(name) for name in names}
        fetched = pinned or Fetched(
            "hub", files, kept, listing.commit, listing.committed_at, _today()
        )
        record.parent.mkdir(exist_ok=True)
        record.with_suffix(".new").write_bytes(msgspec.json.encode([revision, fetched]))
        record.with_suffix(".new").replace(record)
        return fetched

    def _keep(self, path: Path) -> File:
        file = File(sha256(path), path.stat().st_size)
        path.replace(self.folder / file.sha256)
        return file


def in_folder(source: Source, folder: Path) -> dict[str, Path]:
    """A source's data files and notices, in a folder laid out as on the hub."""
    if not folder.is_dir():
        raise UsageError(f"`judgment.folder`: there is no folder {folder}")
    found = sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
    names = [*data_files(source, found, str(folder)), *filter(_NOTICE.fullmatch, found)]
    return {name: folder / name for name in names}


def data_files(source: Source, present: Iterable[str], where: str) -> list[str]:
    names = [name for name in present if not name.startswith(".")]
    if missing := [name for name in source.files if name not in names]:
        raise ProofsetError(f"{where} has no {missing[0]}")
    data = [name for name in names if name.endswith(_DATA) and "dataset_info" not in name]
    if not source.files and len(data) != 1:
        raise ProofsetError(f"{where} should hold one data file, and holds {data or 'none'}")
    return list(source.files) or data


def _read_pin(path: Path) -> tuple[str | None, Fetched]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=tuple[str | None, Fetched])
    except ValueError as error:
        raise ProofsetError(f"{path} is damaged ({error}); delete it to pin anew") from None


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
