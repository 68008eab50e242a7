"""python -m benchmarks [NAME ...]: print a row for each figure. Run it on a quiet machine."""

import os
import platform
import sys
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import builds, commands, cost, judgments, rewards

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(builds.per_row, builds.slots, builds.full_size, builds.ten_times, builds.backfill),
        *(rewards.checkers, rewards.sandbox, rewards.interfaces, commands.commands),
        *(judgments.judgment, judgments.tokens, cost.cost),
    )
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(f"The benchmarks are {', '.join(BENCHMARKS)}")
    # New seeds each time, so that nothing can be tuned to them.
    seeds = uuid.uuid4().hex
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names:
        with TemporaryDirectory(prefix="proofset-benchmark-") as folder:
            BENCHMARKS[name](Path(folder), seeds)
