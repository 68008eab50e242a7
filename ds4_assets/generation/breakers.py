"""What stops a family from sending more requests. Saved replies are still read after that."""

import asyncio
from collections import deque
from contextlib import suppress

from ds4_assets.generation.orders import Stop

YIELD_WINDOW = 100
ERROR_STREAK = 10


class StoppedError(Exception):
    pass


class Breakers:
    def __init__(self, min_yield: float) -> None:
        self.stop: Stop | None = None
        self._min_yield = min_yield
        self._recent: deque[bool] = deque(maxlen=YIELD_WINDOW)
        self._collapsed = False
        self._errors = 0
        self._opened = asyncio.Event()

    def open(self, stop: Stop) -> None:
        self.stop = self.stop or stop
        self._opened.set()

    def record_attempt(self, passed: bool) -> None:
        self._recent.append(passed)
        full = len(self._recent) == YIELD_WINDOW
        self._collapsed = full and sum(self._recent) < self._min_yield * YIELD_WINDOW

    def record_task(self, error: str | None) -> None:
        """Call in seed order: refusals come back first, and would always look like a streak."""
        self._errors = self._errors + 1 if error else 0
        if self._errors >= ERROR_STREAK:
            self.open(Stop("breaker", f"{ERROR_STREAK} tasks in a row ended in an error: {error}"))

    def check(self) -> None:
        # Judged only when money is about to be spent, so a bad patch in the past stops no rebuild.
        if self._collapsed and not self.stop:
            kept = f"{sum(self._recent)} of the last {YIELD_WINDOW} attempts were accepted"
            self.open(Stop("breaker", f"only {kept}, below `ds4.min_yield`"))
        if self.stop:
            raise StoppedError

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._opened.wait(), seconds)
        self.check()
