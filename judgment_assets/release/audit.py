"""Handing a written release and its originals to the independent audit."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from checks import judgment
from checks.gate import Outcome, run_checks
from checks.judgment_audit.compare import Comparison
from checks.judgment_audit.facts import Fact
from checks.judgment_audit.public_sources import REVIEW_COLUMNS, public_facts, review_fact
from checks.judgment_audit.user_tables import table_facts
from judgment_assets.release.writer import SOURCE_MANIFEST, jev_path
from judgment_assets.sample import write_sample
from judgment_assets.views import DECISIONS, PROMPTS, as_jev_request, as_prompt, prompt
from resources.errors import ProofsetError, UsageError
from resources.fingerprints import sha256
from resources.releases.dataset import raw_path
from resources.releases.lines import json_lines
from resources.releases.reader import Folder
from resources.tables.cells import read_cells
from resources.tables.records import read_records

Entry = Mapping[str, Any]
# Finds a file of a source, by the source's name and entry and the file's name.
Locate = Callable[[str, Entry, str], Path]

# No chat template adds more tokens than this to a prompt.
_TEMPLATE_TOKENS = 1024


def against_originals(path: Path, manifest: Entry, locate: Locate) -> list[Outcome]:
    sources = _read_sources(path)
    facts = {
        name: list(
            _facts(name, entry, {file: locate(name, entry, file) for file in entry["files"]})
        )
        for name, entry in sources.items()
    }
    tables = {name: entry["table"] for name, entry in sources.items() if "table" in entry}
    rows = (row for batch in _batches(Folder(path), "decisions") for row in batch.to_pylist())
    return Comparison(facts, tables).run(rows, _too_long(path, manifest), manifest["accounts"])


def audit(path: Path, manifest: Entry, folders: Sequence[Path]) -> Iterator[Outcome]:
    """`folders` may hold the originals. Those of public sources are otherwise downloaded."""
    folder, columns = Folder(path), {"decisions": DECISIONS, "prompts": PROMPTS}
    layout = folder.check_layout(columns, manifest.get("configs", {}))
    yield Outcome.of("layout", layout)
    if layout:
        return
    checks = [judgment.schema(DECISIONS), judgment.targets(), judgment.leakage()]
    yield from (outcomes := run_checks(checks, _batches(folder, "decisions")))
    if not all(outcome.passed for outcome in outcomes):
        return
    for config, schema in columns.items():
        yield Outcome.of(f"{config}: raw agrees with parquet", folder.check_raw(config, schema))
    yield Outcome.of("views agree with decisions", dict(_view_differences(folder)))
    with TemporaryDirectory(prefix="proofset-audit-") as spare:
        yield from against_originals(path, manifest, _Search(folders, Path(spare)).locate)


class _Search:
    def __init__(self, folders: Sequence[Path], spare: Path) -> None:
        self._folders, self._spare = folders, spare

    def locate(self, source: str, entry: Entry, name: str) -> Path:
        file = entry["files"][name]
        for path in self._candidates(entry, name):
            if (
                path.is_file()
                and path.stat().st_size == file["bytes"]
                and sha256(path) == file["sha256"]
            ):
                return path
        raise UsageError(
            f"The audit needs the original {file.get('name', name)} of {source}, with the SHA-256 "
            f"{file['sha256']}. Name a folder that holds it with `--originals`."
        )

    def _candidates(self, entry: Entry, name: str) -> Iterator[Path]:
        for folder in self._folders:
            yield from folder.rglob("*")
        if entry["came_from"] == "sample":
            write_sample(self._spare)
            yield from self._spare.rglob("*")
        elif entry.get("revision"):
            from resources import hub

            yield hub.download(entry["repo"], entry["revision"], name, self._spare / "hub")


def _read_sources(path: Path) -> dict[str, Entry]:
    try:
        return dict(json.loads((path / SOURCE_MANIFEST).read_bytes()))
    except ValueError as error:
        raise ProofsetError(f"{path / SOURCE_MANIFEST} is not valid JSON: {error}") from None


def _facts(source: str, entry: Entry, files: Mapping[str, Path]) -> Iterator[Fact]:
    def rows(columns: Sequence[str]) -> Iterator[tuple[str, Entry]]:
        for key, path in files.items():
            for _, cells in read_cells(path, entry["files"][key].get("name", key), columns):
                yield key, cells

    if table := entry.get("table"):
        return table_facts(table, rows(table["columns"]))
    if source == "uareviews":
        return (review_fact(cells) for _, cells in rows(REVIEW_COLUMNS))
    return public_facts(source, files)


def _batches(folder: Folder, config: str) -> Iterator[pa.Table]:
    for split in judgment.SPLITS:
        yield from folder.read(config, split)


def _too_long(path: Path, manifest: Entry) -> Iterator[Entry]:
    """Rows said to be too long. One that cannot be, at a token a byte, is treated as missing."""
    limit = (manifest["tokens"] or {}).get("max_prompt_tokens", float("inf"))
    for _, row in read_records(raw_path(path, "too_long"), "raw/too_long.jsonl"):
        if limit < row["tokens"] <= len(prompt(row)[0]["content"].encode()) + _TEMPLATE_TOKENS:
            yield row


def _view_differences(folder: Folder) -> Iterator[tuple[str, str]]:
    remade = (as_prompt(row) for b in _batches(folder, "decisions") for row in b.to_pylist())
    found = (row for batch in _batches(folder, "prompts") for row in batch.to_pylist())
    for due, row in zip_longest(remade, found):
        if due != row:
            yield (due or row)["id"], "differs in `prompts`"
    for split in judgment.SPLITS:
        path = jev_path(folder.path, split)
        rows = (row for batch in folder.read("decisions", split) for row in batch.to_pylist())
        with ExitStack() as stack:
            lines = stack.enter_context(path.open("rb")) if path.exists() else ()
            for number, (row, line) in enumerate(zip_longest(rows, lines), 1):
                if row is None or json_lines([as_jev_request(row)]) != line:
                    yield f"jev/{path.name}, line {number}", "differs from its decision"
