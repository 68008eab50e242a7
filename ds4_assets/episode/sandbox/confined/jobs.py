"""What a child does once it is confined: run a script, or call a function.

The code shares this process and can forge any report. That gains it nothing, because a report
holds only what the code could have printed or returned, and the client does all the judging.
"""

import atexit
import builtins
import gc
import json
import marshal
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from .failures import FILENAME, describe

EXCHANGE = 3
_ATOMS = (str, int, float, type(None))
_encode = json.JSONEncoder(allow_nan=False, check_circular=False).encode


def prepare() -> None:
    """Make the server look like a fresh interpreter that behaves alike on every machine."""
    os.environ.clear()
    sys.argv[:] = sys.orig_argv[:] = [FILENAME]
    sys.path[:] = filter(os.path.isdir, sys.path)
    sys.executable = "python"
    sys.prefix = sys.exec_prefix = sys.base_prefix = sys.base_exec_prefix = "/python"
    # The real call is refused because it names the host, but importing `uuid` needs an answer.
    vars(os)["uname"] = lambda: os.uname_result(("Linux", "sandbox", "", "", ""))
    sys.stderr = sys.stdout
    sys.meta_path.insert(0, _SeedRandom())
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    warnings.simplefilter("ignore")


def sort_listings() -> None:
    """The order of a folder's entries differs between file systems."""
    listdir = os.listdir
    vars(os).update(listdir=lambda path=".": sorted(listdir(path)), scandir=_SortedListing)


def perform() -> None:
    source, calls = marshal.loads(os.pread(EXCHANGE, os.fstat(EXCHANGE).st_size, 0))
    os.ftruncate(EXCHANGE, 0)
    try:
        report = _encode({"results": _call(source, *calls) if calls else _script(source)})
    except MemoryError:
        report = '{"out_of_memory": true}'
    except BaseException as error:
        report = _encode({"error": describe(error, source)})
    if not calls:
        _wind_down()
    os.pwrite(EXCHANGE, report.encode(), 0)


def _load(source: str, name: str) -> dict[str, Any]:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = FILENAME
    exec(compile(source, FILENAME, "exec", dont_inherit=True), vars(module))
    return vars(module)


def _script(source: str) -> list[Any]:
    sys.path.insert(0, "")
    try:
        _load(source, "__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    return []


def _wind_down() -> None:
    """Do what the interpreter does at exit, so that files left open are written out."""
    atexit._run_exitfuncs()
    vars(sys.modules["__main__"]).clear()
    gc.collect()
    for stream in (sys.stdout, sys.__stdout__, sys.__stderr__):
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]


def _call(source: str, name: str, cases: list[list[Any]], driver: bytes) -> list[Any]:
    # Standard input is the null device. Printing can then neither fail nor fill anything.
    os.dup2(0, 1)
    os.dup2(0, 2)
    defined = _load(source, "solution")
    if name not in defined:
        raise NameError(f"name {name!r} is not defined")
    target, helpers = defined[name], {"drive": lambda target, *case: target(*case)}
    if driver:
        exec(marshal.loads(driver), helpers)
    drive: Callable[..., Any] = helpers["drive"]
    results = []
    for case in cases:
        try:
            results.append({"value": _plain(drive(target, *case))})
        except MemoryError:
            raise
        except Exception as error:
            kinds = [kind.__name__ for kind in type(error).__mro__]
            results.append({"raised": kinds, "error": describe(error, source)})
    return results


def _plain(value: Any) -> Any:
    """A copy as JSON data, taken before a later call can change the value."""
    if isinstance(value, _ATOMS):
        return value
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _ATOMS else _plain(item) for item in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: _plain(item) for key, item in value.items()}
    raise TypeError(f"the result holds a {type(value).__name__} that is not plain data")


class _SeedRandom:
    """Seeds `random` as it is imported. Loaded in the server, it would reseed at every fork."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "random" else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_seed(module: ModuleType) -> None:
                load(module)
                module.seed(0)

            vars(spec.loader)["exec_module"] = load_and_seed
        return spec


class _SortedListing:
    """`os.scandir` by name."""

    _scan = staticmethod(os.scandir)

    def __init__(self, path: Any = ".") -> None:
        self._entries = iter(sorted(self._scan(path), key=lambda entry: entry.name))

    def __iter__(self) -> Iterator[os.DirEntry[Any]]:
        return self

    def __next__(self) -> os.DirEntry[Any]:
        return next(self._entries)

    def __enter__(self) -> "_SortedListing":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())
