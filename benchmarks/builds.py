"""Whole ds4 builds, beside Curator."""

import heapq
import math
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random

import httpx2

from benchmarks.measuring import CURATOR, PROOFSET, TOOLS, Cost, listening, project, report, timed
from proofset.commands.init import FULL_SIZE
from tests.support.live import backfill_everything, dagster_ui, ended_backfills
from tests.support.projects import Project

MATH, SLOTS, CARD_ROWS = "verifiable_math", 400, 21_207


def per_row(folder: Path, seeds: str) -> None:
    """CPU for each row, as the slope from 2,000 to 6,000 math rows."""
    canonical = reference(folder / "script", {MATH: 7000}, seeds)
    cpu: dict[str, list[float]] = {"build": [], "generation": [], "curator": []}
    with playback(canonical) as url:
        for rows in (2000, 6000):
            for name, options in (("build", []), ("generation", ["--sample", rows])):
                place = taught(folder / f"{name}{rows}", {MATH: rows}, seeds, url)
                cpu[name].append(timed(place, PROOFSET, "build", *options).cpu)
            cpu["curator"].append(_curator(folder, canonical, rows, url).cpu)
    build, generation, curator = ((large - small) / 4 for small, large in cpu.values())
    beside = f"ms of CPU a row; Curator {curator:.2f}"
    report("A whole build over HTTP", f"{build:.2f} {beside}", build <= curator)
    report("Generation alone", f"{generation:.2f} {beside}", generation <= curator / 2)


def slots(folder: Path, seeds: str) -> None:
    """All 13 families at half the full size, against a teacher that takes a second."""
    rows = {family: count // 2 for family, count in FULL_SIZE.items()}
    canonical = reference(folder / "script", {f: n * 5 // 4 for f, n in rows.items()}, seeds)
    with playback(canonical, "--latency", 1) as url:
        timed(taught(folder / "run", rows, seeds, url), PROOFSET, "build", "--sample", 10**6)
        stats = httpx2.get(f"{url}/stats").json()
    share = _ideal_span(stats["billed"], stats["busy_s"]) / stats["span_s"]
    figures = f"{share:.0%} of ideal: {stats['billed']:,} requests in {stats['span_s']:.0f} s"
    report(f"Keeping {SLOTS} slots busy", figures, share >= 0.95)


def full_size(folder: Path, seeds: str) -> None:
    """The full-size build and a rebuild."""
    place = project(folder / "full", ds4={"rows": FULL_SIZE, "namespace": seeds})
    first, again = (timed(place, PROOFSET, "build") for _ in range(2))
    canonical = reference(folder / "script", {MATH: CARD_ROWS}, seeds)
    with playback(canonical) as url:
        curator = _curator(folder, canonical, CARD_ROWS, url)
    figures = f"{first.wall:.0f} s and {first.megabytes:,.0f} MB; Curator {curator.wall:.0f} s"
    report(
        f"The full-size build, {sum(FULL_SIZE.values()):,} rows",
        figures,
        first.wall <= curator.wall,
    )
    report("A rebuild with nothing changed", f"{again.wall:.1f} s", again.wall <= first.wall / 10)


def ten_times(folder: Path, seeds: str) -> None:
    """Ten times the full size."""
    once, tenfold = (
        timed(project(folder / str(k), ds4={"rows": rows, "namespace": seeds}), PROOFSET, "build")
        for k in (1, 10)
        for rows in [{family: k * count for family, count in FULL_SIZE.items()}]
    )
    ratio = tenfold.wall / once.wall
    figures = f"{tenfold.wall:.0f} s, {ratio:.1f} times the full size; {tenfold.megabytes:,.0f} MB"
    report("Ten times the full size", figures, ratio <= 11 and tenfold.megabytes < 2000)


def backfill(folder: Path, seeds: str) -> None:
    """Every ds4 asset, launched as the UI's button launches it."""
    for rows in (dict.fromkeys(FULL_SIZE, 20), FULL_SIZE):
        total = sum(rows.values())
        place = project(folder / str(total), ds4={"rows": rows, "namespace": seeds})
        began = time.perf_counter()
        with dagster_ui(Project(place)) as url:
            up = time.perf_counter()
            backfill_everything(url)
            if (status := ended_backfills(url)[0]["status"]) != "COMPLETED_SUCCESS":
                sys.exit(f"The backfill ended as {status}")
            figures = f"{time.perf_counter() - up:.0f} s; the UI starts in {up - began:.0f} s"
        report(f"A backfill of {total:,} rows in the UI", figures)


def reference(folder: Path, rows: dict[str, int], seeds: str) -> Path:
    timed(project(folder, ds4={"rows": rows, "namespace": seeds}), PROOFSET, "build")
    return folder / "data" / "releases" / "ds4" / "raw" / "canonical.jsonl"


def taught(folder: Path, rows: dict[str, int], seeds: str, url: str) -> Path:
    teacher = {"model": "playback", "base_url": f"{url}/v1", "concurrency": SLOTS}
    budget = {"budget_tokens": 10**12}
    return project(folder, teacher=teacher | budget, ds4={"rows": rows, "namespace": seeds})


def playback(canonical: Path, *options: object) -> AbstractContextManager[str]:
    return listening(
        sys.executable, TOOLS / "playback_teacher.py", canonical, *options, probe="/stats"
    )


def _curator(folder: Path, canonical: Path, rows: int, url: str) -> Cost:
    place = project(folder / f"curator{rows}")
    return timed(place, CURATOR, TOOLS / "curator_run.py", canonical, rows, f"{url}/v1", place)


def _ideal_span(requests: int, busy: float) -> float:
    """The mean time of a scheduler that refills each slot at once, on the playback's latencies."""
    spans = []
    for rng in map(Random, range(20)):
        delays = [min(10.0, math.exp(rng.gauss(-0.5, 1.0))) for _ in range(requests)]
        scale, ends = busy / sum(delays), [0.0] * SLOTS
        for delay in delays:
            heapq.heapreplace(ends, ends[0] + delay * scale)
        spans.append(max(ends))
    return sum(spans) / len(spans)
