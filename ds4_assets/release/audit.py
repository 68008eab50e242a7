"""Checking a ds4 release again from its files alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa
from msgspec.json import decode
from xxhash import xxh3_128

from checks import ds4
from checks.gate import Outcome, plain, run_checks
from ds4_assets import families
from ds4_assets.curation.privacy import find_private
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.messages import prompt_digest
from ds4_assets.examiner import Examiner
from ds4_assets.release import gym
from ds4_assets.release.statistics import describe
from ds4_assets.views import VIEWS
from ds4_assets.views.canonical import CANONICAL
from ds4_assets.views.view import LENGTH, Row, RowView, View
from resources.errors import UsageError
from resources.fingerprints import checksum
from resources.releases.dataset import raw_path
from resources.releases.reader import Folder
from resources.tables.records import read_records


def check_across_families(path: Path) -> list[Outcome]:
    """What no single partition can show. The rows have all been replayed already."""

    def place(row: Row) -> ds4.Finding:
        prompt = prompt_digest(map(decode, row["messages"]))
        return ds4.Finding(row["domain"], row["group_id"], prompt)

    checks = [c for c in ds4.table_checks(plain(CANONICAL.columns), place) if c.name != "replay"]
    return run_checks(checks, _rows(Folder(path), CANONICAL))


def audit(path: Path, manifest: Mapping[str, Any]) -> Iterator[Outcome]:
    folder, examiner = Folder(path), Examiner()
    _require_verifiers(path, manifest)
    configs = manifest.get("configs", {})
    views = [view for name, view in VIEWS.items() if name in configs or view is CANONICAL]
    layout = folder.check_layout({view.name: view.columns for view in views}, configs)
    yield Outcome.of("layout", layout)
    if layout:
        return
    for view in views:
        examine = examiner.view(view, _rows(folder, CANONICAL))
        checks = [*ds4.table_checks(plain(view.columns), examine), *view.own_checks]
        outcomes = run_checks(checks, _rows(folder, view))
        for outcome in outcomes:
            outcome.name = f"{view.name}: {outcome.name}"
            yield outcome
        if view is CANONICAL and not all(outcome.passed for outcome in outcomes):
            # Everything else is judged against the canonical rows.
            return
        if isinstance(view, RowView) and view is not CANONICAL:
            yield Outcome.of(f"{view.name}: agrees with canonical", _differences(folder, view))
        raw = folder.check_raw(view.name, view.columns, view.to_raw)
        yield Outcome.of(f"{view.name}: raw agrees with parquet", raw)
    yield Outcome.of("gym: agrees with the RL rows", _gym_differences(folder))
    figures = describe(_rows(folder, CANONICAL))
    claimed = manifest.get("statistics", {})
    wrong = {
        name: f"should be {value}" for name, value in figures.items() if claimed.get(name) != value
    }
    asked = {name: made.get("target") for name, made in manifest.get("generation", {}).items()}
    if manifest.get("partial") != (asked != figures["rows_by_family"]):
        wrong["partial"] = "does not agree with the rows and their targets"
    yield Outcome.of("manifest figures", wrong)
    yield Outcome.of("rejected attempts", dict(_faults_in_rejected(path)))


def _require_verifiers(path: Path, manifest: Mapping[str, Any]) -> None:
    """Rows that cannot be replayed here are neither passed nor failed."""
    if unknown := sorted(set(manifest.get("generation", ())) - set(families.names())):
        name = unknown[0]
        raise UsageError(
            f"{name} is not a built-in family. Its code is never run unasked: read it, and then "
            f"add `--family {path / 'families' / name}.py`."
        )


def _rows(folder: Folder, view: View) -> Iterator[pa.Table]:
    for split in ds4.SPLITS:
        for batch in folder.read(view.name, split):
            yield batch.cast(plain(view.columns))


def _faults_in_rejected(path: Path) -> Iterator[tuple[str, str]]:
    try:
        for place, attempt in read_records(raw_path(path, "rejected"), "raw/rejected.jsonl"):
            if kind := find_private(map(to_json, attempt.get("messages", ()))):
                yield place, f"holds private data: {kind}"
    except UsageError as error:
        yield str(error), "cannot be read"


def _gym_differences(folder: Folder) -> dict[str, str]:
    due: defaultdict[str, xxh3_128] = defaultdict(xxh3_128)
    for name, line in gym.rollouts(b for c in gym.CONFIGS for b in _rows(folder, VIEWS[c])):
        due[name].update(line)
    root = folder.path / "gym"
    found = {path.relative_to(root).as_posix(): checksum(path) for path in root.glob("data/*/*")}
    names = sorted(due.keys() | found.keys())
    return {f"gym/{name}": "differs" for name in names if found.get(name) != due[name].hexdigest()}


def _differences(folder: Folder, view: RowView) -> dict[str, str]:
    def records(batches: Iterable[pa.Table]) -> Iterator[Row]:
        # Lengths cannot be counted again without the tokenizer.
        return (row | {LENGTH: 0} for batch in batches for row in batch.to_pylist())

    remade = records(map(view.make, _rows(folder, CANONICAL)))
    return {
        (found or due)["id"]: "differs from its canonical row" if found else "is missing"
        for found, due in zip_longest(records(_rows(folder, view)), remade)
        if found != due
    }
