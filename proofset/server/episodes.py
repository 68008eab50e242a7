"""The episodes that are under way, bounded in number and in idle time."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from ds4_assets.episode import Environment


class FullError(Exception):
    pass


class UnknownEpisodeError(Exception):
    pass


@dataclass
class _Live:
    environment: Environment
    used_at: float = field(default_factory=time.monotonic)
    turn: threading.Lock = field(default_factory=threading.Lock)


class Episodes:
    def __init__(self, most: int, idle_s: float) -> None:
        self._most, self._idle_s = most, idle_s
        # The longest idle first.
        self._live: OrderedDict[str, _Live] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._live)

    def add(self, environment: Environment) -> str:
        self.expire()
        with self._lock:
            if len(self._live) >= self._most:
                raise FullError(f"{self._most} episodes are live; finish or delete some")
            name = secrets.token_urlsafe(16)
            self._live[name] = _Live(environment)
        return name

    @contextmanager
    def using(self, name: str) -> Iterator[Environment]:
        """One caller at a time. An episode that has ended is then removed."""
        self.expire()
        with self._lock:
            if live := self._live.get(name):
                live.used_at = time.monotonic()
                self._live.move_to_end(name)
        if live:
            with live.turn:
                if name in self._live and not live.environment.done:
                    try:
                        yield live.environment
                    finally:
                        if live.environment.done:
                            self._drop(name)
                    return
        raise UnknownEpisodeError("there is no such episode: it has ended, or it expired")

    def remove(self, name: str) -> None:
        with self.using(name):
            self._drop(name)

    def expire(self, idle_s: float | None = None) -> None:
        cutoff = time.monotonic() - (self._idle_s if idle_s is None else idle_s)
        with self._lock:
            idle = list(takewhile(lambda item: item[1].used_at < cutoff, self._live.items()))
        for name, live in idle:
            if not live.turn.locked():
                self._drop(name)

    def _drop(self, name: str) -> None:
        with self._lock:
            live = self._live.pop(name, None)
        if live:
            live.environment.close()
