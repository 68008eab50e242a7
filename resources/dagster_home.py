"""The Dagster instance that `proofset build` and `proofset dev` share."""

import os
from pathlib import Path

import yaml

from resources.settings import Settings

_DEFAULTS = {
    "telemetry": {"enabled": False},
    "nux": {"enabled": False},
    # Capturing output starts helper processes for every step, and the steps print nothing.
    "compute_logs": {
        "module": "dagster._core.storage.noop_compute_log_manager",
        "class": "NoOpComputeLogManager",
    },
    # Each run is a process of some hundred megabytes.
    "concurrency": {"runs": {"max_concurrent_runs": 4}},
}


def dagster_home(settings: Settings) -> Path:
    """`DAGSTER_HOME` where it is set, or else a folder in the data folder."""
    home = Path(os.environ.get("DAGSTER_HOME") or settings.data_dir / "dagster")
    home.mkdir(parents=True, exist_ok=True)
    config = home / "dagster.yaml"
    if not config.exists() and home.is_relative_to(settings.data_dir):
        config.write_text(yaml.safe_dump(_DEFAULTS), encoding="utf-8")
    return home
