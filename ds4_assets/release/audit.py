"""Checking a ds4 release again from its files alone."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa
from msgspec.json import decode

from checks import ds4
from checks.gate import Outcome, plain, run_checks
from ds4_assets import families
from ds4_assets.episode.messages import prompt_digest
from ds4_assets.examiner import Examiner
from ds4_assets.release.statistics import describe
from ds4_assets.views import VIEWS
from ds4_assets.views.canonical import CANONICAL
from ds4_assets.views.view import Row, View
from resources.errors import UsageError
from resources.releases.reader import Folder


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
        if view is not CANONICAL:
            yield Outcome.of(f"{view.name}: agrees with canonical", _differences(folder, view))
        raw = folder.check_raw(view.name, view.columns, view.to_raw)
        yield Outcome.of(f"{view.name}: raw agrees with parquet", raw)
    figures = describe(_rows(folder, CANONICAL))
    claimed = manifest.get("statistics", {})
    wrong = {
        name: f"should be {value}" for name, value in figures.items() if claimed.get(name) != value
    }
    yield Outcome.of("manifest figures", wrong)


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


def _differences(folder: Folder, view: View) -> dict[str, str]:
    def records(batches: Iterable[pa.Table]) -> Iterator[Row]:
        return (row for batch in batches for row in batch.to_pylist())

    remade = records(map(view.make, _rows(folder, CANONICAL)))
    return {
        (found or due)["id"]: "differs from its canonical row" if found else "is missing"
        for found, due in zip_longest(records(_rows(folder, view)), remade)
        if found != due
    }
