"""Sharing the room for episodes among the families."""

import asyncio
import heapq
from collections.abc import Callable
from itertools import count

# The last conversation needs about this many replies' time to end.
_LEAD = 16


class Seats:
    """Gives each free seat to the family that is furthest behind."""

    def __init__(self, free: int, rows: int) -> None:
        self._free = free
        # How far the one-turn families have come when the last long conversation begins. They
        # keep the slots busy until it ends. The larger the build, the more evenly families move.
        self.head_start = max(0.2, 1 - _LEAD * free / max(1, rows))
        self._waiting: list[tuple[float, int, Callable[[], float | None]]] = []
        self._arrivals = count()
        self._is_due = False

    def request(self, rank: float, take: Callable[[], float | None]) -> None:
        """`take` starts an episode, and returns its next rank or None if it wants no more."""
        heapq.heappush(self._waiting, (rank, next(self._arrivals), take))
        self._soon()

    def release(self) -> None:
        self._free += 1
        self._soon()

    def _soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._hand_out)

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            *_, take = heapq.heappop(self._waiting)
            self._free -= 1
            if (rank := take()) is not None:
                heapq.heappush(self._waiting, (rank, next(self._arrivals), take))
        self._is_due = False
