"""`proofset eval ds4` and `proofset eval compare`."""

import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from ds4_assets.corpus import load_family_files, model_session
from ds4_assets.curation.acceptance import TEACHER_ERROR
from ds4_assets.evaluation.exam import exam_orders
from ds4_assets.evaluation.results import Results, collect, compare
from ds4_assets.generation.fleet import run_fleet
from ds4_assets.generation.spool import Harvest
from proofset.display import fleet_progress
from proofset.terminal import out, table
from resources.errors import ProofsetError, UsageError
from resources.fingerprints import fingerprint
from resources.releases.lines import json_lines
from resources.releases.manifest import read_manifest, write_json
from resources.scratch import scratch
from resources.settings import Settings

_RESULTS = "results.json"
_RATE = "{value:.1%} ({low:.1%}-{high:.1%})"


def eval_ds4(
    settings: Settings, name: str, release: Path, split: str, samples: int, folder: Path
) -> None:
    models = ({"teacher": settings.teacher} if settings.teacher else {}) | settings.models
    if name not in models:
        known = f"they have {', '.join(models)}" if models else "add one as `[models.NAME]`"
        raise UsageError(f"`--model`: the settings have no model `{name}`; {known}")
    if read_manifest(release).get("corpus") != "ds4":
        raise UsageError(f"{release} is not a ds4 release")
    load_family_files(settings.ds4.family_files)
    model, orders = models[name], exam_orders(release, split, samples)
    # A purpose of its own in the ledger, so that no reply of it can ever become a training row.
    campaign = fingerprint("evaluation", name, model.identity)[:16]
    with scratch(settings.data_dir / "evals") as spools:
        with fleet_progress(settings, model) as show:
            session = model_session(settings, model, campaign, str(uuid.uuid4()))
            harvests = run_fleet(orders, session, spools, show)
        if stops := {h.progress.stop.message for h in harvests.values() if h.progress.stop}:
            raise ProofsetError(
                f"The evaluation is unfinished, and its replies are saved: {min(stops)}"
            )
        results = collect(model.model, split, samples, _attempts(harvests))
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "attempts.jsonl").open("wb") as file:
            file.writelines(json_lines([_transcript(attempt)]) for attempt in _attempts(harvests))
    write_json(folder / _RESULTS, msgspec.to_builtins(results))
    _print(results)
    out.print(f"\nFigures by bucket and by task, and every transcript, are in {folder}")
    if unanswered := results.summary["all"]["failures"].get(TEACHER_ERROR):
        raise ProofsetError(
            f"The server refused or never answered {unanswered:,} sample(s), which count as "
            "failures above. Run it again to ask for only those."
        )


def compare_results(first: Path, second: Path) -> None:
    before, after = _read(first), _read(second)
    found = compare(before, after)
    if not found["shared"]:
        raise UsageError("The two results have no task in common")
    rows = (
        [name, before.tasks[name].bucket, *(f"{r.tasks[name].rate:.0%}" for r in (before, after))]
        for name in found["worse"] + found["better"]
    )
    out.print(table(["task", "bucket", first.name, second.name], rows, text=(0, 1)))
    out.print(
        f"\nOn {found['shared']:,} shared task(s), {second.name} is better on "
        f"{len(found['better']):,} and worse on {len(found['worse']):,}: "
        f"pass@1 {found['difference']:+.1%}, p = {found['p_value']:.3g} by the sign test."
    )


def _attempts(harvests: Mapping[str, Harvest]) -> Iterator[dict[str, Any]]:
    return (attempt for harvest in harvests.values() for attempt in harvest.records())


def _transcript(attempt: Mapping[str, Any]) -> dict[str, Any]:
    """In the form that `proofset score` reads."""
    return {key: attempt[key] for key in ("family", "bucket", "reason", "detail")} | {
        "id": attempt["row_id"],
        "reward_contract_json": attempt["contract"],
        "messages": [msgspec.Raw(message) for message in attempt["messages"]],
    }


def _print(results: Results) -> None:
    # With one sample, the two are one column.
    columns = {"pass@1": "pass@1", f"pass@{results.samples}": "pass@k"}

    def line(name: str, figures: Mapping[str, Any]) -> list[object]:
        top = ", ".join(f"{reason} {n:,}" for reason, n in list(figures["failures"].items())[:3])
        rates = [_RATE.format(**figures[key]) for key in columns.values()]
        return [name, figures["tasks"], *rates, top]

    out.print(f"{results.model} on {results.split}, with 95% intervals")
    headers = ["", "tasks", *columns, "top failures"]
    rows = (
        line(n, figures) for n, figures in results.summary.items() if not n.startswith("bucket")
    )
    out.print(table(headers, rows, text=(0, len(headers) - 1)))


def _read(path: Path) -> Results:
    try:
        return msgspec.json.decode((path / _RESULTS).read_bytes(), type=Results)
    except (FileNotFoundError, ValueError):
        raise UsageError(f"{path} holds no {_RESULTS} of `proofset eval ds4`") from None
