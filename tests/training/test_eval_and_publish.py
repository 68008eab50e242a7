import json
import shutil

import pytest

from ds4_assets.evaluation.results import collect
from proofset.commands.eval_ds4 import compare_results, eval_ds4
from proofset.commands.publish import publish
from resources.errors import ProofsetError, UsageError
from tests.support.projects import DIALOGUE, MATH, TOOLS, snapshot


def test_pass_rates_and_their_interval():
    def attempt(task, reason):
        return {"row_id": f"{task}-0", "reason": reason} | dict.fromkeys(
            ("family", "bucket", "difficulty"), "x"
        )

    attempts = [attempt(n, reason) for n in range(10) for reason in ("ok" if n < 8 else "no", "no")]
    summary = collect("m", "test", 2, attempts).summary["all"]
    assert (summary["pass@1"]["value"], summary["failures"]) == (0.4, {"no": 12})
    assert list(summary["pass@k"].values()) == pytest.approx([0.8, 0.490, 0.943], abs=0.001)


def test_an_evaluation_includes_the_unsolved_is_paid_once_and_makes_no_rows(
    taught, project, teacher, capsys
):
    release = shutil.copytree(taught.release, project.release)
    address = {"base_url": teacher.url, "budget_tokens": 10**8}
    models = {name: address | {"model": name} for name in ("weak", "strong")}
    project.configure({MATH: 160, TOOLS: 16, DIALOGUE: 4}, teacher, models=models)

    def behave(asked):
        if asked.body["model"] == "weak" and asked.closing and asked.times > 1:
            asked.answer_wrongly()

    teacher.behave = behave
    split = next(
        row["split"] for row in taught.lines("unsolved_prompts") if row["split"] != "train"
    )
    held_out = [
        r
        for c in ("rl_tool_prompts", "unsolved_prompts")
        for r in taught.lines(c)
        if r["split"] == split
    ]
    assert "pass@2" in project.run(
        "eval", "ds4", "--model", "weak", "-k", 2, "--split", split, "--out", "weak"
    )
    summary = json.loads((project.folder / "weak" / "results.json").read_text())["summary"]["all"]
    assert (summary["tasks"], summary["pass@1"]["value"], summary["pass@k"]["value"]) == (
        len(held_out),
        0.5,
        1,
    )

    paid = teacher.billed.total()
    eval_ds4(project.settings, "weak", release, split, 2, project.folder / "weak")
    assert teacher.billed.total() == paid
    assert project.spend().settled.tokens == teacher.usage["input"] + teacher.usage["output"]

    eval_ds4(project.settings, "strong", release, split, 1, project.folder / "strong")
    compare_results(project.folder / "weak", project.folder / "strong")
    assert f"better on {len(held_out)} and worse on 0: pass@1 +50.0%" in capsys.readouterr().out

    eval_ds4(project.settings, "teacher", release, split, 1, project.folder / "teacher")
    teacher.forget_history()
    made = project.generate()
    assert teacher.billed.total() == sum(item.progress.tally.requests for item in made.values())


def test_publishing_audits_first_and_is_private_unless_told(built, hub):
    (built.release / ".env").write_text("Not part of the release.")
    hub.repos["me/old"], hub.private["me/old"] = {"0" * 40: {"data/gone/train.parquet": b"x"}}, True
    for repo in ("me/new", "me/old"):
        publish(built.release, repo, [], public=False)
        files = {
            p.as_posix(): data for p, data in snapshot(built.release).items() if p.name != ".env"
        }
        assert (hub.head(repo), hub.private[repo]) == (files, True)

    hub.repos["me/open"] = {"0" * 40: {}}
    with pytest.raises(UsageError, match="exists and is public"):
        publish(built.release, "me/open", [], public=False)
    (built.release / "raw" / "canonical.jsonl").write_text("")
    with pytest.raises(ProofsetError, match="nothing was uploaded"):
        publish(built.release, "me/open", [], public=True)
    assert hub.head("me/open") == {}
