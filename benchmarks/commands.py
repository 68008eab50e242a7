"""The commands around a build, on a small project and on one of the full size."""

import json
from pathlib import Path

from benchmarks.builds import playback, reference, taught
from benchmarks.judgments import made_up_sources
from benchmarks.measuring import PROOFSET, report, timed
from proofset.commands.init import FULL_SIZE

QUERY = "SELECT family, avg(len(messages)) FROM ds4.verified GROUP BY 1"


def commands(folder: Path, seeds: str) -> None:
    """At a fiftieth of the full size, and at all of it."""
    small, large = (
        _ds4(place, share, seeds) | _judgment(place, share, seeds)
        for share in (0.02, 1)
        for place in [folder / str(share)]
    )
    for name in small:
        report(f"`proofset {name}`", f"{small[name]:.1f} s small; {large[name]:.1f} s large")


def _ds4(folder: Path, share: float, seeds: str) -> dict[str, float]:
    rows = {family: int(share * count) for family, count in FULL_SIZE.items()}
    canonical = reference(folder / "ds4", rows, seeds)
    release = canonical.parents[1]
    seconds = {
        "audit ds4": timed(folder / "ds4", PROOFSET, "audit", release).wall,
        "sql": timed(folder / "ds4", PROOFSET, "sql", QUERY).wall,
        "tasks": timed(folder, PROOFSET, "tasks", "verifiable_math", "-n", sum(rows.values())).wall,
    }
    with playback(canonical) as url:
        place = taught(folder / "taught", rows, seeds, url)
        seconds["eval ds4"] = timed(place, PROOFSET, "eval", "ds4", "--release", release).wall
        # A pilot, so that the ledger has something to report.
        timed(place, PROOFSET, "build", "--sample", min(rows.values()) // 2)
    return seconds | {name: timed(place, PROOFSET, name).wall for name in ("plan", "status")}


def _judgment(folder: Path, share: float, seeds: str) -> dict[str, float]:
    timed(place := made_up_sources(folder / "judgment", share, seeds), PROOFSET, "build")
    release, guesses = place / "data" / "releases" / "judgment", place / "guesses.jsonl"
    with (release / "raw" / "decisions.jsonl").open("rb") as rows, guesses.open("w") as file:
        for row in map(json.loads, rows):
            given = row["target"][0] if row["type"] == "noul" else row["target"]
            print(json.dumps({"id": row["id"], "probabilities": given}), file=file)
    return {
        "audit judgment": timed(place, PROOFSET, "audit", release, "--originals", "mirror").wall,
        "eval judgment": timed(place, PROOFSET, "eval", "judgment", "--predictions", guesses).wall,
    }
