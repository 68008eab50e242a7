"""One alert."""

import os

import msgspec

from resources.fingerprints import fingerprint
from resources.settings import Settings

# Set by `proofset dev`, which knows its port.
UI_VARIABLE = "PROOFSET_UI_URL"


class Alert(msgspec.Struct, frozen=True):
    # Equal for every report of one cause, so that it is sent once.
    id: str
    # failed_check, failed_run, breaker, budget, shortfall or quality
    kind: str
    asset: str
    partition: str
    check: str
    # Offending rows, or an error message. This is users' and models' text.
    samples: list[str]
    link: str

    @property
    def title(self) -> str:
        what = _TITLES[self.kind] + (f" ({self.check})" if self.check else "")
        return f"Proofset: {what} at {self.asset}" + (
            f"[{self.partition}]" if self.partition else ""
        )


def alert_id(*cause: str) -> str:
    return fingerprint(cause)


def run_link(settings: Settings, run_id: str | None) -> str:
    ui = settings.alerts.ui_url or os.environ.get(UI_VARIABLE, "http://127.0.0.1:3000")
    return f"{ui.rstrip('/')}/runs/{run_id or ''}"


_TITLES = {
    "failed_check": "a check failed",
    "failed_run": "a run failed",
    "breaker": "a breaker is open",
    "budget": "the budget is spent",
    "shortfall": "rows are missing",
    "quality": "quality is outside its band",
}
