"""Launching Dagster runs for `proofset build`, recorded where the UI will show them."""

import multiprocessing
import os
import signal
import threading
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any

from proofset.failures import Failure
from resources.collector import collect_seldom
from resources.errors import ProofsetError
from resources.settings import Settings

if TYPE_CHECKING:
    from ds4_assets.generation.spool import Harvest

MOST_WORKERS = 8
_GRACE_S = 3


@dataclass(frozen=True)
class Run:
    job: str
    # Asset keys as paths, such as "ds4/verified".
    assets: Sequence[str]
    partition: str | None = None
    config: Mapping[str, Any] = field(default_factory=dict)
    harvests: Mapping[str, "Harvest"] = field(default_factory=dict)


class Launcher:
    def __init__(self, settings: Settings, pool: Executor) -> None:
        self._settings, self._pool = settings, pool
        # Ties this build's runs together, and is the `run_id` of the rows that it pays for.
        self.build = str(uuid.uuid4())

    def run(self, runs: Sequence[Run]) -> Iterator[tuple[Run, list[Failure]]]:
        """Each run with its failures, as it ends."""
        try:
            started = {self._pool.submit(_execute, self._settings, self.build, r): r for r in runs}
            for future in as_completed(started):
                yield started[future], future.result()
        except BrokenExecutor:
            raise ProofsetError(
                "A worker process was killed, perhaps for want of memory. Nothing paid for is "
                "lost: build again, with fewer `--workers` if it recurs."
            ) from None


@contextmanager
def launcher(settings: Settings, workers: int | None = None) -> Iterator[Launcher]:
    """Worker processes start on demand, so a build with nothing to do never imports Dagster."""
    context = multiprocessing.get_context("spawn")
    count = workers or min(MOST_WORKERS, os.cpu_count() or 1)
    pool = ProcessPoolExecutor(count, context, _start_worker)
    others = set(multiprocessing.active_children())
    try:
        yield Launcher(settings, pool)
    except BaseException:
        _stop(set(multiprocessing.active_children()) - others)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _stop(workers: set[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _GRACE_S
    for worker in workers:
        # One that was in a run records it as stopped, and then waits for more work.
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _execute(settings: Settings, build: str, run: Run) -> list[Failure]:
    from proofset.execution import execute

    # Dagster records a run as stopped on an interrupt; a plain termination would leave it running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return execute(settings, build, run)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
