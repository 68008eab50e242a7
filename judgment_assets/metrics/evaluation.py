"""A model's results on one split: in total, for each source and for each type."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from judgment_assets.metrics.predictions import Predictions, Scored
from judgment_assets.metrics.scores import Sample, fit_temperature, measure
from resources.errors import UsageError

_PANELS_ACROSS = 3


def evaluate(predictions: Path, release: Path, split: str) -> dict[str, Any]:
    given = Predictions(predictions, release)
    rows, calibration = given.on(split), given.on("calibration")
    if not rows:
        raise UsageError(f"{predictions} predicts no decision of the {split} split of {release}")
    temperature = fit_temperature(Sample.of(calibration)) if calibration else None
    slices: defaultdict[str, list[Scored]] = defaultdict(list)
    for row in rows:
        for name in ("all", f"source {row.source}", f"type {row.type}"):
            slices[name].append(row)
    results = {}
    for name in sorted(slices):
        sample = Sample.of(slices[name])
        after = {"after": measure(sample, temperature)} if temperature else {}
        results[name] = {"decisions": len(slices[name]), "before": measure(sample, 1.0)} | after
    return {"split": split, "temperature": temperature, "slices": results}


def plot_reliability(evaluation: dict[str, Any], path: Path) -> None:
    slices = evaluation["slices"]
    down = -(-len(slices) // _PANELS_ACROSS)
    figure = Figure(figsize=(3.4 * _PANELS_ACROSS, 3.4 * down), layout="constrained")
    for position, (name, result) in enumerate(slices.items(), 1):
        axes = figure.add_subplot(down, _PANELS_ACROSS, position, xlim=(0, 1.02), ylim=(0, 1.02))
        axes.plot([0, 1], [0, 1], color="lightgrey", linestyle="--")
        for stage in filter(result.__contains__, ("before", "after")):
            bins = result[stage]["reliability"]
            points = [[item[key] for item in bins] for key in ("confidence", "agreement")]
            axes.plot(*points, marker="o", markersize=4, label=f"{stage} temperature")
        axes.set(title=f"{name} ({result['decisions']:,})", xlabel="confidence")
        axes.set_ylabel("share of raters who agree")
        if position == 1:
            axes.legend()
    figure.savefig(path, dpi=110)
