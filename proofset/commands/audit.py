"""`proofset audit`: check a release again from its files."""

from collections.abc import Iterator
from pathlib import Path

from checks.gate import Outcome
from ds4_assets.release import audit as ds4
from resources.releases.manifest import altered_files, read_manifest


def audit(folder: Path) -> Iterator[Outcome]:
    manifest = read_manifest(folder)
    yield Outcome.of("hashes", altered_files(folder, manifest))
    yield from ds4.audit(folder, manifest)
