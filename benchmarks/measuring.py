"""Timing whole commands, and the places that the benchmarks share."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx2
import psutil
import tomlkit
from tokenizers import Tokenizer

from resources import hub
from tests.support.fleet_process import wait_until
from tests.support.inboxes import free_port
from tests.support.outside_data import FOLDER as DATA

ROOT = Path(__file__).parents[1]
PROOFSET = Path(sys.executable).with_name("proofset")
# playback_teacher.py and curator_run.py, which give both sides the same work.
TOOLS = Path(os.environ.get("PROOFSET_BENCH_TOOLS", DATA.parent / "tools"))
TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
CURATOR, CHECKERS = (ROOT / f".venv-{name}" / "bin" / "python" for name in ("curator", "checkers"))


class Cost(NamedTuple):
    wall: float
    # Of the command and every process that it waited for.
    cpu: float
    # The most that all its processes held at once.
    megabytes: float


def timed(folder: Path, *command: object) -> Cost:
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    with (folder / "output.log").open("w") as log:
        process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in tree))
            with suppress(psutil.TimeoutExpired):
                if process.wait(0.25):
                    sys.exit(f"{command} failed:\n{(folder / 'output.log').read_text()[-3000:]}")
    if process.returncode:
        sys.exit(f"{command} failed:\n{(folder / 'output.log').read_text()[-3000:]}")
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(wall, cpu, peak / 1e6)


def project(folder: Path, **settings: Any) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "proofset.toml").write_text(tomlkit.dumps(settings))
    return folder


@contextmanager
def listening(*command: object, probe: str) -> Iterator[str]:
    """Run a server on a free loopback port, and give its address."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def is_up() -> bool:
        with suppress(httpx2.TransportError):
            return httpx2.get(url + probe).is_success
        return False

    with subprocess.Popen(
        [*map(str, command), "--port", str(port)], stdout=subprocess.DEVNULL
    ) as server:
        try:
            wait_until(is_up, 300)
            yield url
        finally:
            server.terminate()


def bare_tokenizer() -> Tokenizer:
    return Tokenizer.from_file(hub.api().hf_hub_download(TOKENIZER, "tokenizer.json"))


def report(work: str, figures: str, met: bool | None = None) -> None:
    verdict = {True: "met", False: "NOT MET", None: ""}[met]
    print(f"| {work} | {figures} | {verdict} |", flush=True)
