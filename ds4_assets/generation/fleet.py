"""Running several families' quotas at once, on one event loop and one set of slots."""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ds4_assets.generation.orders import Order, Progress, Stop
from ds4_assets.generation.quota import Quota
from ds4_assets.generation.seats import Seats
from ds4_assets.generation.spool import Harvest, Spool
from ds4_assets.generation.teachers import Teacher
from resources.collector import collect_seldom
from resources.errors import ProofsetError
from resources.teacher.client import TeacherUnavailableError

_WATCH_EVERY_S = 1.0
_log = logging.getLogger("proofset")

Watcher = Callable[[Sequence[Progress]], None]


def run_fleet(
    orders: Sequence[Order],
    session: AbstractAsyncContextManager[Teacher],
    folder: Path,
    *watchers: Watcher,
) -> dict[str, Harvest]:
    """Fill every order as far as it will go, spooling the attempts into `folder`.

    A first Ctrl-C sends nothing more and waits for the answers on their way; a second gives
    those up. Either then raises `KeyboardInterrupt`.
    """
    collect_seldom()
    with ExitStack() as stack:
        spools = [stack.enter_context(closing(Spool(folder / o.family.name))) for o in orders]
        progress = asyncio.run(_Fleet(orders, spools, watchers).run(session))
        return {p.family: spool.harvest(p) for p, spool in zip(progress, spools, strict=True)}


class _Fleet:
    def __init__(
        self, orders: Sequence[Order], spools: Sequence[Spool], watchers: Sequence[Watcher]
    ) -> None:
        self._orders, self._spools, self._watchers = orders, spools, watchers
        self._fatal: BaseException | None = None
        self._interrupted = False

    async def run(self, session: AbstractAsyncContextManager[Teacher]) -> list[Progress]:
        async with session as teacher:
            seats = Seats(teacher.seats, sum(order.rows for order in self._orders))
            self._quotas = [
                Quota(order, teacher, seats, spool.keep, self._on_error)
                for order, spool in zip(self._orders, self._spools, strict=True)
            ]
            progress = [quota.progress for quota in self._quotas]
            self._work = asyncio.gather(*(quota.fill() for quota in self._quotas))
            with _on_signals(self._on_interrupt):
                while not self._work.done():
                    await asyncio.wait([self._work], timeout=_WATCH_EVERY_S)
                    self._show(teacher, progress)
            with suppress(asyncio.CancelledError):
                self._work.result()
        if self._fatal:
            raise self._fatal
        return progress

    def _show(self, teacher: Teacher, progress: list[Progress]) -> None:
        for item in progress:
            if item.tally.attempts and not item.finished:
                teacher.report(item)
        try:
            for watch in self._watchers:
                watch(progress)
        except Exception:
            # A closed terminal is no reason to drop the answers in flight.
            _log.debug("progress could not be shown", exc_info=True)

    def _on_error(self, quota: Quota, error: Exception) -> None:
        if isinstance(error, TeacherUnavailableError):
            self._stop_all(Stop("teacher", f"the teacher is unavailable: {error}"))
        elif isinstance(error, ProofsetError | OSError):
            self._fatal = self._fatal or error
            self._stop_all(Stop("error", str(error)))
        elif not quota.breakers.stop or quota.breakers.stop.kind != "error":
            # A fault in one family's own code: the others can finish.
            _log.error("%s failed", quota.progress.family, exc_info=error)
            quota.breakers.stop = None
            quota.breakers.open(Stop("error", f"its code raised {error!r}"))

    def _on_interrupt(self) -> None:
        if self._interrupted:
            self._work.cancel()
            return
        self._interrupted, self._fatal = True, KeyboardInterrupt()
        _log.warning("Stopping once the answers in flight are saved. Ctrl-C again gives them up.")
        self._stop_all(Stop("interrupted", "it was interrupted"))

    def _stop_all(self, stop: Stop) -> None:
        for quota in self._quotas:
            quota.breakers.open(stop)


@contextmanager
def _on_signals(handle: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    in_main = threading.current_thread() is threading.main_thread()
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(handle))
        for number in ((signal.SIGINT, signal.SIGTERM) if in_main else ())
    }
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
