"""Accuracy, log loss, Brier score and calibration error against soft targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from judgment_assets.metrics.predictions import Scored

Array = NDArray[np.float64]

METRICS = ("accuracy", "log_loss", "brier", "calibration_error")
BINS, RESAMPLES = 10, 1000
# A probability of 0 would make the log loss infinite.
FLOOR = 1e-12
_TEMPERATURES = (0.05, 20.0)


@dataclass(frozen=True)
class Sample:
    """One row a decision, padded with options that are never chosen."""

    target: Array
    log_predicted: Array
    groups: NDArray[np.intp]

    @classmethod
    def of(cls, rows: Sequence[Scored]) -> Self:
        shape = len(rows), max(len(row.target) for row in rows)
        target, logs = np.zeros(shape), np.full(shape, -np.inf)
        for index, row in enumerate(rows):
            target[index, : len(row.target)] = row.target
            logs[index, : len(row.target)] = np.log(np.maximum(row.predicted, FLOOR))
        return cls(target, logs, np.unique([row.group_id for row in rows], return_inverse=True)[1])

    def log_probabilities(self, temperature: float) -> Array:
        scaled = self.log_predicted / temperature
        return np.asarray(scaled - np.logaddexp.reduce(scaled, axis=1, keepdims=True))

    def log_losses(self, temperature: float) -> Array:
        logs = np.where(self.target > 0, self.log_probabilities(temperature), 0)
        return np.asarray(-(self.target * logs).sum(axis=1))


def fit_temperature(calibration: Sample) -> float:
    """The temperature of least log loss, which has a single minimum, by ternary search."""
    low, high = np.log(_TEMPERATURES)
    for _ in range(40):
        left, right = low + (high - low) / 3, high - (high - low) / 3
        losses = [calibration.log_losses(np.exp(point)).sum() for point in (left, right)]
        low, high = (low, right) if losses[0] < losses[1] else (left, high)
    return float(np.exp((low + high) / 2))


def measure(sample: Sample, temperature: float) -> dict[str, Any]:
    """Each metric with its 95% interval, and the bins of a reliability plot."""
    predicted = np.exp(sample.log_probabilities(temperature))
    confidence = predicted.max(axis=1)
    # A prediction that ties is credited as a fair guess among the tied options.
    chosen = np.isclose(predicted, confidence[:, None], rtol=1e-9, atol=0)
    guess = chosen / chosen.sum(axis=1, keepdims=True)
    most_voted = np.isclose(sample.target, sample.target.max(axis=1, keepdims=True))
    agreement = (guess * sample.target).sum(axis=1)
    in_bin = np.eye(BINS)[np.minimum((confidence * BINS + 1e-9).astype(int), BINS - 1)]
    per_row = np.column_stack(
        [
            np.ones(len(confidence)),
            (guess * most_voted).sum(axis=1),
            sample.log_losses(temperature),
            ((predicted - sample.target) ** 2).sum(axis=1),
            in_bin * (confidence - agreement)[:, None],
        ]
    )
    # Decisions on one prompt are not independent, so whole groups are resampled.
    per_group = np.zeros((sample.groups.max() + 1, per_row.shape[1]))
    np.add.at(per_group, sample.groups, per_row)
    values = zip(
        METRICS, _metrics(per_group.sum(axis=0)).tolist(), _intervals(per_group), strict=True
    )
    bins = zip(in_bin.sum(axis=0), confidence @ in_bin, agreement @ in_bin, strict=True)
    return {
        **{name: {"value": v, "low": low, "high": high} for name, v, (low, high) in values},
        "reliability": [
            {"decisions": int(n), "confidence": float(sure / n), "agreement": float(right / n)}
            for n, sure, right in bins
            if n
        ],
    }


def _intervals(per_group: Array) -> Sequence[Sequence[float | None]]:
    rng, size = np.random.default_rng(0), len(per_group)
    # Resampling one group would give an interval of no width.
    if size == 1:
        return [(None, None)] * len(METRICS)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES))
    ends = np.percentile([_metrics(draw @ per_group) for draw in draws], [2.5, 97.5], axis=0)
    return list(ends.T.tolist())


def _metrics(sums: NDArray[Any]) -> Array:
    return np.asarray(np.append(sums[1:4], np.abs(sums[4:]).sum()) / sums[0])
