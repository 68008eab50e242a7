"""Assembling the judgment release folder."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from checks.judgment import SPLITS
from judgment_assets.corpus import Corpus
from judgment_assets.sources import SOURCES
from judgment_assets.views import DECISIONS, PROMPTS, Row, as_jev_request, as_prompt
from resources.background import Background
from resources.errors import ProofsetError
from resources.releases.card import render
from resources.releases.dataset import ConfigWriter, front_matter, raw_path
from resources.releases.lines import json_lines
from resources.releases.manifest import write_json

SOURCE_MANIFEST = "source_manifest.json"
# Counts of the most voted labels, by question and split.
Labels = dict[str, dict[str, Counter[str]]]


def jev_path(folder: Path, split: str) -> Path:
    return folder / "jev" / f"{split}.jsonl"


def write_release(corpus: Corpus, folder: Path) -> dict[str, Any]:
    """Write the data and the card, and return the manifest's body."""
    too_long, tokens = _token_counts(corpus)
    counts, labels = _write_rows(folder, corpus.warehouse.table("splits").batches(), too_long)
    if not counts:
        raise ProofsetError("Every row was dropped, so there is nothing to release")
    sources = {name: _describe_source(corpus, folder, name) for name in corpus.sources}
    write_json(folder / SOURCE_MANIFEST, sources)
    by_split = {split: counts[split] for split in SPLITS if split in counts}
    body: dict[str, Any] = {
        "sample": corpus.is_sample,
        "configs": dict.fromkeys(("decisions", "prompts"), by_split),
        "accounts": _accounts(corpus, labels),
        "labels": labels,
        "tokens": tokens,
    }
    header = front_matter(
        folder,
        {name: list(by_split) for name in body["configs"]},
        default="decisions",
        license="apache-2.0" if corpus.is_sample else "other",
        task_categories=["text-classification"],
        tags=["typed-decisions", "proofset"],
    )
    card = render(__package__, "card.md.jinja", body | {"sources": sources})
    (folder / "README.md").write_text(header + card, encoding="utf-8")
    (folder / "report.html").write_text(render(__package__, "report.html.jinja", body), "utf-8")
    return body


def _token_counts(corpus: Corpus) -> tuple[dict[str, int], dict[str, Any] | None]:
    """The prompts that are too long, by id, and the totals over the rest."""
    if not corpus.settings.tokenizer:
        return {}, None
    limit, too_long = corpus.settings.max_prompt_tokens, {}
    totals: dict[str, Counter[str]] = {key: Counter() for key in ("split", "source", "type")}
    for row in corpus.warehouse.table("token_stats").records():
        if row["tokens"] > limit:
            too_long[row["id"]] = row["tokens"]
            continue
        for key, total in totals.items():
            total[row[key]] += row["tokens"]
    sums = {f"by_{key}": dict(sorted(total.items())) for key, total in totals.items()}
    head = {"max_prompt_tokens": limit, "total": totals["split"].total()}
    return too_long, corpus.warehouse.require("token_stats").facts | head | sums


def _write_rows(
    folder: Path, batches: Iterable[pa.Table], too_long: Mapping[str, int]
) -> tuple[Counter[str], Labels]:
    """Every form of the decisions, in one pass. Returns the rows by split, and their labels."""
    left_out, tops = pa.array(too_long, pa.string()), Counter[tuple[str, str, str]]()
    (folder / "jev").mkdir()
    with (
        ConfigWriter(folder, "decisions", DECISIONS) as decisions,
        ConfigWriter(folder, "prompts", PROMPTS) as prompts,
        raw_path(folder, "too_long").open("wb") as long,
        Background() as background,
    ):
        for batch in batches:
            if too_long:
                is_long = pc.is_in(batch["id"], left_out)
                rows, batch = batch.filter(is_long).to_pylist(), batch.filter(pc.invert(is_long))
                long.write(json_lines(row | {"tokens": too_long[row["id"]]} for row in rows))
            rows = batch.to_pylist()
            decisions.write(batch, rows)
            shown = [as_prompt(row) for row in rows]
            prompts.write(pa.Table.from_pylist(shown, PROMPTS), shown)
            background.run(_append, _jev_lines(folder, rows))
            tops.update(
                (f"{row['source']}/{row['type']}", row["split"], row["completion"][0]["content"])
                for row in shown
            )
    labels: Labels = {}
    for (question, split, label), count in sorted(tops.items()):
        labels.setdefault(question, {}).setdefault(split, Counter())[label] = count
    return decisions.rows_by_split, labels


def _jev_lines(folder: Path, rows: Sequence[Row]) -> dict[Path, bytes]:
    return {
        jev_path(folder, split): json_lines(as_jev_request(r) for r in rows if r["split"] == split)
        for split in {row["split"] for row in rows}
    }


def _append(lines: Mapping[Path, bytes]) -> None:
    for path, text in lines.items():
        with path.open("ab") as file:
            file.write(text)


def _accounts(corpus: Corpus, labels: Labels) -> dict[str, Any]:
    emitted: Counter[str] = Counter()
    for question, by_split in labels.items():
        emitted[question.partition("/")[0]] += sum(counts.total() for counts in by_split.values())
    accounts = corpus.warehouse.require("splits").facts
    for name, account in accounts.items():
        if long := account["kept"] - emitted[name]:
            account["dropped"]["too_long"] = long
    return {
        name: {"read": account["read"], "emitted": emitted[name], "dropped": account["dropped"]}
        for name, account in accounts.items()
    }


def _describe_source(corpus: Corpus, folder: Path, name: str) -> dict[str, Any]:
    fetched = corpus.fetched(name)
    for notice, file in fetched.notices.items():
        (folder / "notices" / name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(corpus.originals.path(file), folder / "notices" / name / notice)
    entry: dict[str, Any] = msgspec.to_builtins(fetched) | corpus.provenance(name)
    if table := corpus.tables.get(name):
        for split, path in table.paths.items():
            entry["files"][split]["name"] = path.name
        described = table.model_dump(mode="json", exclude={"file", "files", "license"})
        return entry | {"table": described | {"columns": table.columns}}
    if corpus.is_sample:
        return entry
    source = SOURCES[name]
    hashes = {path: file.sha256 for path, file in fetched.files.items()}
    # A local copy is the pinned revision only where every hash says so.
    revision = fetched.revision or (source.revision if hashes == source.files else None)
    facts = {key: getattr(source, key) for key in ("repo", "attribution", "released", "limits")}
    return entry | facts | {"revision": revision}
