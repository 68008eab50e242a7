"""Hashes that tell whether stored work is still current."""

from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any

import msgspec
import xxhash


def fingerprint(*values: Any) -> str:
    return xxhash.xxh3_128_hexdigest(msgspec.json.encode(values, order="sorted"))


def checksum(path: Path) -> str:
    """A quick hash of a file, to notice change or damage. Releases use `sha256`."""
    status = path.stat()
    return _checksum(path, status.st_ino, status.st_size, status.st_ctime_ns)


def code_version(*paths: Path) -> str:
    """A hash of these files, and of every file in these folders."""
    return fingerprint([_code_version(p) if p.is_dir() else checksum(p) for p in paths])[:12]


def tokenizer_version(name: str | None) -> list[str]:
    """A tokenizer on the hub goes by its name, and one in a folder by its files."""
    folder = Path(name or "")
    files = sorted(folder.glob("[ct]*.j*")) if folder.is_absolute() else []
    return [name or "", *map(checksum, files)]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


@lru_cache(maxsize=4096)
def _checksum(path: Path, *_unchanged: int) -> str:
    running = xxhash.xxh3_128()
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            running.update(chunk)
    return running.hexdigest()


# A process keeps running the code that it imported, so the first reading stands.
@lru_cache(maxsize=256)
def _code_version(path: Path) -> list[str]:
    files = sorted(path.rglob("*"))
    return [checksum(f) for f in files if f.is_file() and f.parent.name != "__pycache__"]
