"""`proofset audit`: check a release again from its files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from checks.gate import Outcome
from ds4_assets.release import audit as ds4
from judgment_assets.release import audit as judgment
from resources.releases.manifest import altered_files, read_manifest


def audit(folder: Path, originals: Sequence[Path] = ()) -> Iterator[Outcome]:
    manifest = read_manifest(folder)
    yield Outcome.of("hashes", altered_files(folder, manifest))
    if manifest.get("corpus") != "judgment":
        yield from ds4.audit(folder, manifest)
        return
    # A release that is still in its data folder has its originals near by.
    near = [parent / "sources" for parent in folder.resolve().parents[1:3]]
    stores = [store for store in near if (store / ".drafts").is_dir()]
    yield from judgment.audit(folder, manifest, [*originals, *stores])
