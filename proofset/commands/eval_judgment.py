"""`proofset eval judgment`: score a file of predictions."""

from pathlib import Path

from judgment_assets.metrics.evaluation import evaluate, plot_reliability
from judgment_assets.metrics.scores import METRICS
from proofset.terminal import out, table
from resources.errors import UsageError
from resources.releases.manifest import read_manifest, write_json


def eval_judgment(predictions: Path, release: Path, split: str, folder: Path) -> None:
    if read_manifest(release).get("corpus") != "judgment":
        raise UsageError(f"{release} is not a judgment release")
    evaluation = evaluate(predictions, release, split)
    temperature = evaluation["temperature"]
    for stage in ("before", "after") if temperature else ("before",):
        fitted = f"At temperature {temperature or 1:.3f}, fitted on the calibration split"
        out.print(f"\n{'As predicted' if stage == 'before' else fitted}; {split}, 95% intervals")
        rows = (
            [name, result["decisions"], *(_cell(**result[stage][key]) for key in METRICS)]
            for name, result in evaluation["slices"].items()
        )
        out.print(table(["", "decisions", *(key.replace("_", " ") for key in METRICS)], rows))
    if not temperature:
        out.print("\nNo temperature was fitted: there are no predictions for a calibration split.")
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / "metrics.json", evaluation)
    plot_reliability(evaluation, folder / "reliability.png")
    out.print(f"\nWrote metrics.json and reliability.png to {folder}")


def _cell(value: float, low: float | None, high: float | None) -> str:
    return f"{value:.3f} ({'one group' if low is None else f'{low:.3f}-{high:.3f}'})"
