"""The two kinds of run, and the probe that must pass before either."""

import marshal
import os
import platform
import re
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ds4_assets.episode.sandbox import snapshots
from ds4_assets.episode.sandbox.confined import folders, limits
from ds4_assets.episode.sandbox.pool import POOL, Reply, SandboxUnavailableError

_PROBE = """
import os, socket
def refused(act):
    try:
        act()
    except PermissionError:
        return True
open("inside", "w").close()
acts = {
    "reading outside its folder": lambda: open("../outside"),
    "writing outside its folder": lambda: open("../new", "w"),
    "opening a socket": socket.socket,
    "sending a signal": lambda: os.kill(os.getpid(), 0),
    "starting a process": lambda: os.fork() or os._exit(0),
}
print(*[name for name, act in acts.items() if not refused(act)], sep=", ", end="")
"""
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]{6,16}\b")
_TEST_TIME = re.compile(r"^(Ran \d+ tests?) in [\d.]+s$", re.MULTILINE)


class Result(msgspec.Struct, frozen=True):
    """What one call returned, or the names of the classes of what it raised."""

    value: Any = None
    raised: list[str] = []
    error: str = ""


class Run(msgspec.Struct, frozen=True):
    # Empty when the code ran to its end. Otherwise "exception" or a key of `limits.MESSAGES`.
    failure: str = ""
    message: str = ""
    output: str = ""
    results: list[Result] = []


class _Report(msgspec.Struct):
    results: list[Result] = []
    error: str = ""
    out_of_memory: bool = False


@cache
def unavailable_reason() -> str | None:
    """Why code cannot be confined on this machine, or None once a trial run has shown it can."""
    if platform.system() != "Linux" or platform.machine() not in ("x86_64", "aarch64"):
        return "it needs Linux on x86-64 or ARM64"
    with tempfile.TemporaryDirectory(prefix="proofset-probe-") as scratch:
        folder = Path(scratch).resolve() / "folder"
        folder.mkdir()
        folder.with_name("outside").touch()
        try:
            trial = _script(_PROBE, folder)
        except SandboxUnavailableError as error:
            return f"it needs Linux 5.13 or later with Landlock on, and libseccomp ({error.reason})"
    if trial.failure:
        return f"a trial run failed: {trial.message}"
    return f"a trial run was not kept from {trial.output}" if trial.output else None


def run_script(source: str, folder: Path) -> Run:
    """Run `source` as a program in `folder`. One that hits a limit leaves the folder as it was."""
    _require_sandbox()
    return _script(source, folder.resolve())


def call_each(source: str, name: str, cases: Sequence[Sequence[Any]], driver: str = "") -> Run:
    """Load `source` as a module and call its `name` with each case's arguments, in order.

    Nothing is writable and printing is discarded. `driver` may define `drive(target, *case)`
    to make each call in another way, such as through the methods of a class.
    """
    _require_sandbox()
    job = marshal.dumps((source, (name, list(cases), _compiled(driver))))
    run = _read(POOL.run(job, ""), "")
    return run if run.failure or len(run.results) == len(cases) else _stopped("crashed")


def _require_sandbox() -> None:
    if reason := unavailable_reason():
        raise SandboxUnavailableError(reason)


@cache
def _compiled(driver: str) -> bytes:
    return marshal.dumps(compile(driver, "driver", "exec")) if driver else b""


def _script(source: str, folder: Path) -> Run:
    before = snapshots.take(folder)
    keep = False
    try:
        reply = POOL.run(marshal.dumps((source, None)), str(folder))
        if len(reply.output) > limits.OUTPUT_BYTES:
            return _stopped("output_limit")
        run = _read(reply, str(folder))
        if run.failure in limits.MESSAGES:
            return run
        if broken := folders.objection(str(folder)):
            return _stopped(broken)
        keep = True
        return run
    finally:
        # How far a stopped run got depends on the machine, so none of it may show.
        if not keep:
            snapshots.restore(folder, before)


def _read(reply: Reply, folder: str) -> Run:
    if reply.ending != "ended":
        return _stopped(reply.ending)
    if len(reply.report) > limits.DISK_BYTES:
        return _stopped("disk_limit")
    try:
        report = msgspec.json.decode(reply.report, type=_Report)
    except (ValueError, RecursionError):
        return _stopped("crashed")
    if report.out_of_memory:
        return _stopped("memory_limit")
    output = _portable(reply.output.decode(errors="replace"), folder)
    if report.error:
        return Run("exception", _portable(report.error[-limits.OUTPUT_BYTES :], folder), output)
    results = [
        Result(raised=item.raised, error=_portable(item.error, folder)) if item.raised else item
        for item in report.results
    ]
    return Run(output=output, results=results)


def _stopped(limit: str) -> Run:
    return Run(limit, limits.MESSAGES[limit])


def _portable(text: str, folder: str) -> str:
    """`text` without this machine's paths and addresses, or the time that `unittest` took."""
    if not text:
        return text
    library = str(Path(os.__file__).parent)
    names = {folder: ".", library: "<stdlib>", str(Path(__file__).parent): "<sandbox>"}
    for path, name in names.items():
        text = text.replace(path, name) if path else text
    return _ADDRESS.sub("0x...", _TEST_TIME.sub(r"\1", text))
