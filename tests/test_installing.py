"""Proofset installed as a user would: not as root, outside the checkout, in a path with a space."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.live import backfill_everything, dagster_ui, ended_backfills
from tests.support.projects import MATH, Project

pytestmark = [pytest.mark.installing, pytest.mark.timeout(1800)]

ROOT = Path(__file__).parents[1]
PYTHONS = shlex.split(os.environ.get("INSTALL_PYTHONS", "python3.11 python3.13"))
NOBODY = "65534"
AS_USER = ["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"] * (os.geteuid() == 0)
SCORE = """
import proofset, checks, resources
contract = {"family": "verifiable_math", "answer": "4"}
for answer in "45":
    print(proofset.score(contract, [{"role": "assistant", "content": f"Answer: {answer}"}]).reward)
print(checks.OWN, resources.OWN)
"""


@pytest.fixture
def home(monkeypatch):
    # Other users cannot enter pytest's own folders.
    with TemporaryDirectory(prefix="new user ") as folder:
        if AS_USER:
            shutil.chown(folder, int(NOBODY), int(NOBODY))
        monkeypatch.setenv("HOME", folder)
        yield Path(folder)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    (project := Project(tmp_path_factory.mktemp("starter"))).run("build")
    return project


def conversations(project):
    return [(row["messages"], row["ground_truth_json"]) for row in project.lines()]


def run(folder, *command, user=AS_USER):
    done = subprocess.run([*user, *command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(home):
    run(ROOT, sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", home, ".", user=[])
    return next(home.glob("proofset-*.whl"))


def git_url(home):
    """What has been committed."""
    run(ROOT, "git", "bundle", "create", home / "proofset.bundle", "HEAD", user=[])
    run(home, "git", "clone", "proofset.bundle", "source")
    return f"git+{(home / 'source').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
@pytest.mark.parametrize("python", PYTHONS)
def test_a_new_install_builds_serves_the_ui_and_scores(home, python, source, starter):
    run(home, python, "-m", "venv", "env")
    programs, project = home / "env" / "bin", Project(home / "my corpus")
    run(home, programs / "pip", "install", source(home))

    run(home, "mkdir", project.folder)
    run(project.folder, programs / "proofset", "build")
    for release in (project.release, project.judgment_release):
        run(project.folder, programs / "proofset", "audit", release)
    assert conversations(project) == conversations(starter)

    project.configure({MATH: 7})
    with dagster_ui(project, program=[*AS_USER, programs / "proofset"]) as url:
        backfill_everything(url)
        assert ended_backfills(url)[0]["status"] == "COMPLETED_SUCCESS"
    assert len(project.lines()) == 7

    (project.folder / "resources").mkdir()
    for name in ("resources/__init__.py", "checks.py"):
        (project.folder / name).write_text("OWN = 'mine'")
    printed = run(project.folder, programs / "python", "-c", SCORE)
    assert printed.split() == ["1.0", "0.0", "mine", "mine"]
