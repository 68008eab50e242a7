"""The part of `MANIFEST.json` that every corpus shares: its format and its files' hashes."""

import json
import platform
import sqlite3
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from resources.errors import ProofsetError, UsageError
from resources.fingerprints import sha256

NAME = "MANIFEST.json"
FORMAT_VERSION = 1
_PACKAGES = ("proofset", "dagster", "duckdb", "pyarrow", "pandera")


def hash_files(folder: Path) -> dict[str, dict[str, Any]]:
    """Every file but the manifest, and hidden ones such as the Hub's `.gitattributes`."""
    found = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = [n for n in found if n != Path(NAME) and not any(p.startswith(".") for p in n.parts)]
    with ThreadPoolExecutor() as threads:
        hashes = threads.map(sha256, [folder / name for name in names])
    return {
        name.as_posix(): {"sha256": digest, "bytes": (folder / name).stat().st_size}
        for name, digest in zip(names, hashes, strict=True)
    }


def write_manifest(folder: Path, corpus: str, recipe: str, body: Mapping[str, Any]) -> None:
    """Call it last: it hashes whatever the folder holds."""
    versions = {"python": platform.python_version(), "sqlite": sqlite3.sqlite_version}
    manifest = {
        "format_version": FORMAT_VERSION,
        "corpus": corpus,
        "created_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "recipe": recipe,
        **body,
        "versions": {name: version(name) for name in _PACKAGES} | versions,
        "files": hash_files(folder),
    }
    write_json(folder / NAME, manifest)


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / NAME
    if not path.is_file():
        raise UsageError(f"{folder} is not a release: it has no {NAME}")
    try:
        manifest = json.loads(path.read_bytes())
    except ValueError as error:
        raise ProofsetError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("files"), dict):
        raise ProofsetError(f"{path} lists no files")
    if manifest.get("format_version") != FORMAT_VERSION:
        raise ProofsetError(
            f"{path} has format {manifest.get('format_version')}, and this Proofset reads "
            f"format {FORMAT_VERSION}"
        )
    return manifest


def altered_files(folder: Path, manifest: Mapping[str, Any]) -> dict[str, str]:
    """What is wrong with each file that is not as the manifest lists it."""
    listed, found = manifest["files"], hash_files(folder)
    problems = dict.fromkeys(listed.keys() - found.keys(), "is missing")
    problems |= dict.fromkeys(found.keys() - listed.keys(), "is not in the manifest")
    changed = (name for name in found.keys() & listed.keys() if found[name] != listed[name])
    return dict(sorted((problems | dict.fromkeys(changed, "does not match its hash")).items()))
