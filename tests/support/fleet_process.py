"""Fleets in processes of their own, forked warm so that a test can start and kill dozens."""

import multiprocessing
import resource
import time

from resources.errors import ProofsetError

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["tests.support.projects", "ds4_assets.generation.model_teacher", "resources.teacher.endpoint"]
)


def start_fleet(project, largest_file=None):
    process = _CONTEXT.Process(target=_generate, args=(project, largest_file), daemon=True)
    process.start()
    return process


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002 if seconds <= 120 else 0.3)
    return found


def _generate(project, largest_file):
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    try:
        project.generate()
    except ProofsetError as error:
        (project.folder / "error.txt").write_text(str(error))
