"""Assembling the release folder from every family's partitions."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from checks.ds4 import SPLITS
from ds4_assets.corpus import Corpus
from ds4_assets.curation.acceptance import DUPLICATE, OK, PRIVACY
from ds4_assets.curation.splits import split_of
from ds4_assets.freshness import progress_of
from ds4_assets.generation.orders import shortfalls
from ds4_assets.generation.teachers import REFERENCE_PROVIDER
from ds4_assets.release import gym
from ds4_assets.release.report import report
from ds4_assets.release.statistics import describe
from ds4_assets.views import VIEWS
from ds4_assets.views.view import RowView, View
from resources.errors import ProofsetError
from resources.releases.card import render
from resources.releases.dataset import ConfigWriter, front_matter, raw_path, raw_records
from resources.releases.lines import json_lines

_OF_REJECTED = ("id", "row_id", "family", "bucket", "difficulty", "group_id", "seed", "attempt")
# The address, the key's name and `extra_body` may all say more than a public file should.
_PUBLIC_TEACHER = {
    *("model", "temperature", "top_p", "max_tokens", "long_context_max_tokens"),
    *("reasoning_effort", "require_reasoning", "usd_per_million"),
}


def corpus_shortfalls(corpus: Corpus) -> dict[str, str]:
    return shortfalls(progress_of(corpus, family) for family in corpus.families)


def require_complete(corpus: Corpus, *, allow_partial: bool) -> None:
    rows = {family: progress_of(corpus, family).tally.rows for family in corpus.families}
    whole = [name for name, view in VIEWS.items() if isinstance(view, RowView) and view.one_to_one]
    for family, accepted in rows.items():
        if any(corpus.warehouse.require(name, family).rows != accepted for name in whole):
            raise ProofsetError(f"{family} accepted {accepted:,} rows, but a later table differs")
    if (short := corpus_shortfalls(corpus)) and not (allow_partial and any(rows.values())):
        hint = "`proofset build --allow-partial` releases what there is."
        lines = ["The corpus is incomplete, so no release was made.", *short]
        raise ProofsetError("\n  ".join(lines) + f"\n{hint}" * any(rows.values()))


def write_release(corpus: Corpus, folder: Path) -> dict[str, Any]:
    """Write the data and the card, and return the manifest's body."""
    # Reading, compressing and writing all let other threads run.
    with ThreadPoolExecutor(2) as threads:
        written = threads.map(partial(_write_config, corpus, folder), VIEWS.values())
        rollouts = (batch for name in gym.CONFIGS for batch in batches(corpus, name))
        others = [
            threads.submit(gym.write_gym, folder / "gym", rollouts),
            threads.submit(_write_rejected, corpus, folder),
        ]
        statistics = threads.submit(describe, batches(corpus, "canonical"))
        configs = dict(zip(VIEWS, written, strict=True))
        for other in others:
            other.result()
    for family in corpus.families.keys() & corpus.family_files.keys():
        # Without its verifier, a family's rows could not be checked from the release alone.
        (folder / "families").mkdir(exist_ok=True)
        shutil.copyfile(corpus.family_files[family], folder / "families" / f"{family}.py")
    body = {
        "partial": bool(corpus_shortfalls(corpus)),
        "teacher": _teacher(corpus),
        "configs": configs,
        "statistics": statistics.result(),
        "generation": {family: _generation(corpus, family) for family in corpus.families},
        "settings": _settings(corpus),
    }
    (folder / "README.md").write_text(_card(corpus, folder, body), encoding="utf-8")
    (folder / "report.html").write_text(report(corpus, body), encoding="utf-8")
    return body


def batches(corpus: Corpus, stage: str) -> Iterator[pa.Table]:
    for family in corpus.families:
        yield from corpus.warehouse.table(stage, family).batches()


def _write_config(corpus: Corpus, folder: Path, view: View) -> dict[str, int]:
    with ConfigWriter(folder, view.name, view.columns) as config:
        for batch in batches(corpus, view.name):
            config.write(batch, raw_records(batch, view.columns, view.to_raw))
    return {split: rows for split in SPLITS if (rows := config.rows_by_split[split])}


def _write_rejected(corpus: Corpus, folder: Path) -> None:
    path = raw_path(folder, "rejected")
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        for family in corpus.families:
            file.writelines(json_lines([attempt]) for attempt in _rejected(corpus, family))


def _rejected(corpus: Corpus, family: str) -> Iterator[dict[str, Any]]:
    verified, kept = (corpus.warehouse.table(stage, family) for stage in ("verified", "deduped"))
    if verified.rows == kept.rows:
        return
    accepted = {row["id"] for row in kept.records("SELECT id FROM rows")}
    for attempt in verified.records():
        if attempt["reason"] == PRIVACY:
            yield {"id": attempt["id"], "reason": PRIVACY}
        elif attempt["id"] not in accepted:
            yield {name: attempt[name] for name in _OF_REJECTED} | {
                "split": split_of(family, attempt["group_id"]),
                "reason": DUPLICATE if attempt["reason"] == OK else attempt["reason"],
                # A server's error message may name its hosts or the account.
                "detail": "" if attempt["fault"] else attempt["detail"],
                "messages": [msgspec.Raw(message) for message in attempt["messages"]],
                "tools": [msgspec.Raw(tool) for tool in attempt["tools"]],
                "reward_contract_json": attempt["contract"],
                "usage": attempt["usage"],
            }


def _teacher(corpus: Corpus) -> dict[str, str]:
    provider = corpus.settings.teacher.dialect if corpus.settings.teacher else REFERENCE_PROVIDER
    return {"id": corpus.teacher_id, "model": corpus.teacher_model, "provider": provider}


def _generation(corpus: Corpus, family: str) -> dict[str, Any]:
    progress = progress_of(corpus, family)
    kept = ("rows", "tasks", "attempts", "rejected", "input_tokens", "output_tokens", "answered_by")
    stopped = {"stopped_by": progress.stop.kind} if progress.stop else {}
    counts = {name: getattr(progress.tally, name) for name in kept}
    return {"target": progress.target} | counts | stopped


def _settings(corpus: Corpus) -> dict[str, Any]:
    ds4, teacher = corpus.settings.ds4, corpus.settings.teacher
    public = ds4.model_dump(mode="json") | {
        "rows": {name: order.rows for name, order in corpus.orders.items()},
        "family_files": [path.name for path in ds4.family_files],
        "tokenizer": ds4.tokenizer and Path(ds4.tokenizer).name,
        "exclude": [path.name for path in ds4.exclude],
    }
    if teacher is None:
        return {"ds4": public}
    sent = {
        name: value for name, value in teacher.sampling.items() if name not in teacher.extra_body
    }
    extra = {"extra_body_fields": sorted(teacher.extra_body)}
    return {"ds4": public, "teacher": teacher.model_dump(include=_PUBLIC_TEACHER) | sent | extra}


def _card(corpus: Corpus, folder: Path, body: dict[str, Any]) -> str:
    licence = corpus.settings.ds4.license
    header = front_matter(
        folder,
        {name: list(splits) for name, splits in body["configs"].items()},
        default="sft_openai",
        license=licence.lower(),
        task_categories=["text-generation"],
        tags=["synthetic", "agentic", "verifiable-rewards", "proofset"],
    )
    known = {"licence": licence, "views": VIEWS, "families": corpus.families}
    reference = {"reference": corpus.settings.teacher is None}
    return header + render(__package__, "card.md.jinja", body | known | reference)
