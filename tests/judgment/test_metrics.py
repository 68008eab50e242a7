import json
import math
from random import Random

import pytest

from judgment_assets.metrics.evaluation import evaluate
from judgment_assets.metrics.predictions import Scored
from judgment_assets.metrics.scores import METRICS, Sample, measure
from resources.errors import UsageError


def test_the_metrics_of_a_worked_example():
    rows = [
        Scored("s", "noul", "a", [0, 1], [0.2, 0.8]),
        Scored("s", "choice", "b", [0.5, 0.5, 0], [0.1, 0.3, 0.6]),
    ]
    result = measure(Sample.of(rows), 1.0)
    log_loss = -(math.log(0.8) + (math.log(0.1) + math.log(0.3)) / 2) / 2
    expected = [0.5, log_loss, (0.08 + 0.56) / 2, (0.2 + 0.6) / 2]
    assert [result[name]["value"] for name in METRICS] == pytest.approx(expected)
    assert (result["accuracy"]["low"], result["accuracy"]["high"]) == (0, 1)
    assert measure(Sample.of(rows[:1]), 1.0)["accuracy"] == {"value": 1, "low": None, "high": None}


def test_a_model_that_knows_nothing_gets_chance_accuracy():
    rows = [Scored("s", "choice", str(n), [1, 0, 0, 0], [0.25] * 4) for n in range(5)]
    assert measure(Sample.of(rows), 1.0)["accuracy"]["value"] == 0.25


def test_the_temperature_comes_from_the_calibration_split_alone(project):
    rng, splits = Random(0), ["calibration", "test"]
    chances = [rng.random() for _ in range(3000)]
    lines = [f"{n},{rng.random() < p},{splits[n % 2]}" for n, p in enumerate(chances)]
    (project.folder / "a.csv").write_text("\n".join(["text,label,part", *lines]))
    table = {"name": "coins", "type": "noul", "instructions": "Heads?", "file": "a.csv"}
    columns = {"state": "text", "label": "label", "split_column": "part"}
    rows = project.configure(judgment={"tables": [table | columns]}).build_judgment()
    path = project.folder / "model.jsonl"

    def predict(powers, skip=0):
        def sharpened(row):
            p, power = chances[int(row["state"])], powers[row["split"]]
            return {"id": row["id"], "probabilities": p**power / (p**power + (1 - p) ** power)}

        path.write_text("\n".join(json.dumps(sharpened(row)) for row in rows[skip:]))
        return evaluate(path, project.judgment_release, "test")

    overconfident = predict({"calibration": 3, "test": 3})
    assert overconfident["temperature"] == pytest.approx(3, rel=0.15)
    before, after = (
        overconfident["slices"]["source coins"][stage] for stage in ("before", "after")
    )
    assert after["calibration_error"]["high"] < before["calibration_error"]["low"]
    assert predict({"calibration": 3, "test": 1})["temperature"] == overconfident["temperature"]

    assert "type noul" in project.run("eval", "judgment", "--predictions", path, "--out", "out")
    assert (project.folder / "out" / "reliability.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(UsageError, match="lacks 1 of the 1,500"):
        predict({"calibration": 1, "test": 1}, skip=1)
