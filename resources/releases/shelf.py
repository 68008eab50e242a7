"""Where a corpus's newest release and the last few before it are kept."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from resources.errors import ProofsetError
from resources.releases.manifest import altered_files, read_manifest
from resources.scratch import scratch
from resources.settings import Settings


class Shelf:
    def __init__(self, settings: Settings, corpus: str) -> None:
        self.path = settings.data_dir / "releases" / corpus
        self._earlier = self.path.with_name(f"{corpus}.earlier")
        self._keep = settings.keep_releases

    def manifest(self) -> dict[str, Any] | None:
        try:
            return read_manifest(self.path)
        except ProofsetError:
            return None

    def holds(self, recipe: str) -> bool:
        """Whether the newest release was made from `recipe` and is still intact."""
        manifest = self.manifest()
        return bool(
            manifest and manifest.get("recipe") == recipe and not altered_files(self.path, manifest)
        )

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder that vanishes unless it is published."""
        with scratch(self.path.parent) as folder:
            (folder / self.path.name).mkdir()
            yield folder / self.path.name

    def publish(self, draft: Path) -> None:
        # A real folder and two renames, not a link: `cp -r` of a link copies no data.
        with FileLock(draft.parent.parent / "publishing"):
            retired = self._earlier / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
            try:
                if self.path.exists():
                    self._earlier.mkdir(exist_ok=True)
                    self.path.rename(retired)
                draft.rename(self.path)
            finally:
                if retired.exists() and not self.path.exists():
                    retired.rename(self.path)
            for old in sorted(self._earlier.glob("*T*.*Z"), reverse=True)[self._keep :]:
                shutil.rmtree(old)
