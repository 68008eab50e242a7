"""`proofset dev`: the Dagster UI and daemon, on loopback."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from proofset.graph import build_definitions
from resources import settings as settings_file
from resources.alerts.alert import UI_VARIABLE
from resources.dagster_home import dagster_home


def dev(config: Path | None, port: int) -> NoReturn:
    settings = settings_file.load(config)
    # Here a wrong setting is one message; inside Dagster it would be a traceback.
    build_definitions(settings)
    home = dagster_home(settings)
    found = settings_file.find(config)
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        UI_VARIABLE: f"http://127.0.0.1:{port}",
        "DAGSTER_DISABLE_TELEMETRY": "1",
        # Keeps the user's own `resources/` or `checks.py` from hiding Proofset's.
        "PYTHONSAFEPATH": "1",
    }
    if found:
        environment[settings_file.CONFIG_VARIABLE] = str(found)
    command = [sys.executable, "-m", "dagster", "dev", "--module-name", "proofset.definitions"]
    options = ["--working-directory", str(home), "--host", "127.0.0.1", "--port", str(port)]
    print(f"Starting the Dagster UI at http://127.0.0.1:{port}", flush=True)
    os.execve(sys.executable, command + options, environment)
