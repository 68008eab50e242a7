"""A real disk that fills: a small tmpfs, mounted where only the test's own processes see it."""

import re
import shutil
import subprocess

import pytest

from tests.support.projects import MATH, PROOFSET, Project

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
# Each folder is a disk of its own, and in each build another of them is too small.
BUILDS = """
for disk in data data/dagster data/warehouse data/releases; do
    mkdir $disk && mount -t tmpfs -o size=100m none $disk || exit
done
for full in data data/dagster data/warehouse data/releases; do
    mount -o remount,size=900k $full
    "$0" build 2>&1 | tail -n 30 > ${full#*/}.log
    mount -o remount,size=100m $full
done
"$0" build && cp -r data/releases/ds4 release
"""


def can_mount():
    probe = [*OWN_MOUNTS, "mount", "-t", "tmpfs", "none", "/mnt"]
    return shutil.which("unshare") and not subprocess.run(probe, capture_output=True).returncode


@pytest.mark.skipif(not can_mount(), reason="this system allows no private mounts")
def test_a_disk_that_fills_at_any_stage_is_named_and_loses_no_saved_reply(project, teacher):
    rows, model = {MATH: 300}, {"concurrency": 4}
    calm = Project(project.folder / "calm").configure(rows, teacher, model=model).generate()
    teacher.forget_history()
    project.configure(rows, teacher, model=model)
    builds = project.start(BUILDS, PROOFSET, program=[*OWN_MOUNTS, "sh", "-c"])
    printed = builds.communicate()
    assert builds.returncode == 0, printed
    for stage in ("data", "dagster", "warehouse", "releases"):
        log = (project.folder / f"{stage}.log").read_text()
        assert re.search("Error: .*(disk is full|No space left on device)", log), log
        assert "Traceback" not in log
        assert "fault in the code" not in log
    released = project.lines(release=project.folder / "release")
    assert {row["id"] for row in released} == {row["row_id"] for row in calm[MATH].rows}
    # Only the answers that arrived when the ledger had no room for them.
    assert teacher.billed.total() - len(teacher.billed) <= 2 * model["concurrency"]
