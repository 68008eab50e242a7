"""Backing off when the server says that it is being asked too much."""

import time

LONGEST_PAUSE_S = 600


class Throttle:
    """Loses a slot for each 429 and wins one back for every four answers.

    Halving would be quicker, but a server that turns away one request in ten whatever the
    load would then drive the limit down to one.
    """

    def __init__(self, concurrency: int) -> None:
        self._most = concurrency
        self._limit = float(concurrency)
        self._resume_at = 0.0

    @property
    def limit(self) -> int:
        return 0 if time.monotonic() < self._resume_at else int(self._limit)

    def answered(self) -> None:
        self._limit = min(self._most, self._limit + 0.25)

    def turned_away(self) -> None:
        self._limit = max(1, self._limit - 1)

    def pause(self, seconds: float) -> None:
        self._resume_at = max(self._resume_at, time.monotonic() + min(seconds, LONGEST_PAUSE_S))
