"""Users' own families, each from one Python file."""

import re
import sys
import traceback
from hashlib import sha256
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from ds4_assets import families
from ds4_assets.episode import Family

# It becomes a file name, a partition key and part of every row's id.
_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")


class FamilyFileError(ValueError):
    pass


def load_family(path: str | PathLike[str]) -> Family[Any]:
    """Run a Python file, and make the `FAMILY` that it defines known by name."""
    file = Path(path)
    try:
        source = file.read_bytes()
    except OSError as error:
        raise FamilyFileError(f"{file}: {error.strerror}") from None
    name = f"proofset_family_{sha256(source).hexdigest()[:16]}"
    if name not in sys.modules:
        _run(name, file, source)
    family = getattr(sys.modules[name], "FAMILY", None)
    if not isinstance(family, Family):
        raise FamilyFileError(f"{file} must set FAMILY to a proofset.Family")
    if not _NAME.fullmatch(family.name) or family.name in families.BUILT_IN:
        raise FamilyFileError(
            f"{file}: the name {family.name!r} must be in lower_snake_case, and not a built-in one"
        )
    families.register(family)
    return family


def _run(name: str, file: Path, source: bytes) -> None:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        del sys.modules[name]
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f"{file}, line {lines[-1]}" if lines else str(file)
        raise FamilyFileError(f"{place}: {type(error).__name__}: {error}") from error
