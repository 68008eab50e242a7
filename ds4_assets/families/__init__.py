"""The task families, by name. Each is imported when it is first asked for."""

import difflib
import pkgutil
from importlib import import_module
from typing import Any

from ds4_assets.episode import Family

# Modules with a leading underscore hold material that families share.
BUILT_IN = sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))

_loaded: dict[str, Family[Any]] = {}


class UnknownFamilyError(ValueError):
    def __init__(self, name: str) -> None:
        close = difflib.get_close_matches(name, names(), n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The families are {', '.join(names())}."
        super().__init__(f"there is no family {name!r}. {hint}")


def names() -> list[str]:
    return sorted({*BUILT_IN, *_loaded})


def register(family: Family[Any]) -> None:
    _loaded[family.name] = family


def get(name: str) -> Family[Any]:
    if name not in _loaded:
        if name not in BUILT_IN:
            raise UnknownFamilyError(name)
        _loaded[name] = import_module(f"{__name__}.{name}").FAMILY
    return _loaded[name]
