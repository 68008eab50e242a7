"""Real data from elsewhere, which the project checks itself against but never holds."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("PROOFSET_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))


def outside(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"{name} is outside data; point PROOFSET_TEST_DATA at its folder")
    return FOLDER / name


def outside_lines(name):
    with outside(name).open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]
