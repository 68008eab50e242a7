"""The quality monitor during generation, so that a bad campaign is noticed early."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from ds4_assets.curation.quality import family_warnings
from ds4_assets.generation.orders import Progress
from resources.alerts.alert import Alert, alert_id, run_link
from resources.settings import Settings

_log = logging.getLogger("proofset")


class Monitor:
    def __init__(self, settings: Settings, batch: str, run_id: str | None = None) -> None:
        """`batch` is the build or backfill, within which each family warns once."""
        self._settings, self._batch, self._link = settings, batch, run_link(settings, run_id)
        self._warned: set[str] = set()
        # A slow mail server must not hold up the fleet.
        self._sender = ThreadPoolExecutor(1)

    def watch(self, progress: Sequence[Progress]) -> None:
        for item in progress:
            found = family_warnings(item.family, item.tally, self._settings)
            if found and not item.finished and item.family not in self._warned:
                from resources.alerts.outbox import send

                self._warned.add(item.family)
                samples = list(found.values())
                _log.warning("Warning: %s: %s", item.family, "; ".join(samples))
                place = "ds4/generated", item.family
                name = alert_id(self._batch, "quality", *place)
                alert = Alert(name, "quality", *place, ", ".join(found), samples, self._link)
                self._sender.submit(send, self._settings, [alert])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sender.shutdown()
