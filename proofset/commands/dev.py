"""`proofset dev`: the Dagster UI and daemon, on loopback."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from proofset.commands.ports import listen
from proofset.graph import build_definitions
from resources import settings as settings_file
from resources.alerts.alert import UI_VARIABLE
from resources.dagster_home import dagster_home

_HOST = "127.0.0.1"
# Dagster recommends `dg dev`, which needs a project layout that a user's folder does not have.
_NO_ADVICE = "-Wignore:Function `dev_command` is superseded"


def dev(config: Path | None, port: int) -> NoReturn:
    settings = settings_file.load(config)
    # Dagster would start a second daemon on the same history, with no UI at this address.
    listen(_HOST, port).close()
    # Here a wrong setting is one message; inside Dagster it would be a traceback.
    build_definitions(settings)
    home = dagster_home(settings)
    found, url = settings_file.find(config), f"http://{_HOST}:{port}"
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        UI_VARIABLE: url,
        "DAGSTER_DISABLE_TELEMETRY": "1",
        # Keeps the user's own `resources/` or `checks.py` from hiding Proofset's.
        "PYTHONSAFEPATH": "1",
    }
    if found:
        environment[settings_file.CONFIG_VARIABLE] = str(found)
    command = [sys.executable, _NO_ADVICE, "-m", "dagster", "dev", "-m", "proofset.definitions"]
    options = ["--working-directory", str(home), "--host", _HOST, "--port", str(port)]
    print(f"Starting the Dagster UI at {url}", flush=True)
    os.execve(sys.executable, command + options, environment)
