"""Overlapping Python's work with that of libraries which let go of the interpreter."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, Self

P = ParamSpec("P")


class Background:
    """Runs calls in order on another thread. Each waits for the last, so that none piles up."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._last: Future[object] | None = None

    def run(self, work: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> None:
        self._wait()
        self._last = self._thread.submit(work, *arguments, **options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._thread.shutdown()
        if failure is None:
            self._wait()

    def _wait(self) -> None:
        if self._last:
            self._last.result()
