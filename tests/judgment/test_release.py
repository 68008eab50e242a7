import csv
import json
import shutil
from dataclasses import replace
from random import Random

import datasets
import pytest

from judgment_assets import stages
from judgment_assets.sources import SOURCES
from proofset.commands.audit import audit
from tests.support.projects import Project, failed_checks, failure_text, snapshot
from tests.support.sources import sample_rows, write_sources


def with_sources(project, files, names=tuple(SOURCES)):
    write_sources(project.folder / "mirror", files)
    return project.configure(judgment={"sources": list(names), "folder": "mirror"})


@pytest.fixture(scope="session")
def _released_once(tmp_path_factory):
    project = with_sources(Project(tmp_path_factory.mktemp("judgment")), sample_rows())
    project.build_judgment()
    return project


@pytest.fixture
def released(_released_once, project):
    shutil.copytree(_released_once.folder, project.folder, dirs_exist_ok=True)
    return project


def flipped(item):
    return item | {
        "target": [1 - item["target"][0]] if item["type"] == "noul" else item["target"][::-1]
    }


def swapped(item):
    one, other = ("response_1", "response_2") if item["source"] == "helpsteer3" else ("_A>", "_B>")
    return item | {
        "state": item["state"].replace(one, "\0").replace(other, one).replace("\0", other)
    }


def leaked(item):
    return item | {"state": item["state"] + "\nA model-written note on this rating."}


def plant(monkeypatch, source, fault):
    """Spoil the first usable item that the fault changes."""
    honest = SOURCES[source]

    def adapt(files):
        items = list(honest.adapt(files))
        index = next(
            n for n, item in enumerate(items) if not item["dropped"] and fault(item) != item
        )
        items[index] = fault(items[index])
        return filter(None, items)

    monkeypatch.setitem(SOURCES, source, replace(honest, adapt=adapt))


FAULTS = {
    "flipped": (flipped, "faithful"),
    "leaked": (leaked, "faithful"),
    "lost": (lambda item: None, "complete"),
    "swapped": (swapped, "faithful"),
    "excused": (lambda item: item | {"dropped": "empty_text"}, "complete"),
    "hinted": (lambda item: item | {"instructions": "It is unsafe."}, "faithful"),
    "unlinked": (
        lambda item: item | {"links": ["own"]} if "sky" in item["state"] else item,
        "isolated",
    ),
}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        *[(source, name) for source in SOURCES for name in ("flipped", "leaked", "lost")],
        *[("helpsteer3", "swapped"), ("coval", "swapped"), ("helpsteer3", "unlinked")],
        *[("uareviews", "excused"), ("aegis", "hinted")],
    ],
)
def test_a_fault_in_an_adapter_fails_the_audit_and_holds_the_release(
    released, monkeypatch, source, name
):
    before, (fault, check) = snapshot(released.judgment_release), FAULTS[name]
    plant(monkeypatch, source, fault)
    assert released.materialize("judgment_source", source, ["judgment/adapted"]).success
    assert ("release", check) in failed_checks(released.materialize("judgment_release"))
    assert snapshot(released.judgment_release) == before


def test_the_tables_own_checks_catch_a_bad_target_and_a_leak(released, monkeypatch):
    plant(monkeypatch, "coval", lambda item: item | {"target": [1, 1, 0, 0]})
    assert failed_checks(released.materialize("judgment_source", "coval")) == {
        ("adapted", "targets")
    }
    honest = stages.decide
    monkeypatch.setattr(
        stages, "decide", lambda items: [f | {"split": "train"} for f in honest(items)]
    )
    assert failed_checks(released.materialize("judgment_release")) == {("splits", "leakage")}


def test_the_order_of_the_input_changes_nothing(released):
    files = sample_rows()
    for rows in files.values():
        Random(0).shuffle(rows)
    shuffled = with_sources(Project(released.folder / "shuffled"), files)
    assert shuffled.build_judgment() == released.lines("decisions", released.judgment_release)


def test_reviews_saved_by_a_spreadsheet_give_the_same_rows_and_pass_the_audit(released):
    reviews = sample_rows()["uareviews/reviews.parquet"]
    saved = with_sources(Project(released.folder / "saved"), {}, ["uareviews"])
    path = saved.folder / "mirror" / "uareviews" / "reviews.csv"
    path.parent.mkdir(parents=True)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        header = [column.title() for column in reviews[0]]
        csv.writer(file, delimiter=";").writerows([header, *(row.values() for row in reviews)])
    clean = released.lines("decisions", released.judgment_release)
    assert saved.build_judgment() == [row for row in clean if row["source"] == "uareviews"]


def test_the_views_load_and_show_a_model_no_label(released):
    release = released.judgment_release
    loaded = {
        config: datasets.load_dataset(str(release), config, cache_dir=released.folder / "cache")
        for config in ("decisions", "prompts")
    }
    assert {"train", "validation", "test", "challenge"} <= loaded["decisions"].keys()
    prompts = [row for split in loaded["prompts"].values() for row in split]
    assert all(row["completion"][0]["content"] in row["options"] for row in prompts)
    shown = " ".join(row["prompt"][0]["content"] for row in prompts)
    assert not any(word in shown for word in ("model-written", "Happiness", "0_0", "model-vote"))

    lines = (release / "jev" / "train.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line)["questions"]["decision"] for line in lines]
    forms = {(q["type"], type(q["label"]), type(q["criteria"])) for q in questions}
    assert forms == {("noul", bool, dict), ("choice", str, dict), ("score", int, list)}
    assert all(sum(q["target"].values()) == pytest.approx(1) for q in questions if "target" in q)


def test_the_audit_runs_anywhere_that_it_can_find_the_originals(released, tmp_path):
    assert all(outcome.passed for outcome in audit(released.judgment_release))
    copy = shutil.copytree(released.judgment_release, tmp_path / "a" / "b" / "copy")
    assert "--originals" in released.run("audit", copy, code=2)
    assert all(outcome.passed for outcome in audit(copy, [released.folder / "mirror"]))
    jev = copy / "jev" / "test.jsonl"
    jev.write_bytes(jev.read_bytes().replace(b'"label":true', b'"label":false'))
    failed = [o.name for o in audit(copy, [released.folder / "mirror"]) if not o.passed]
    assert failed == ["hashes", "views agree with decisions"]


def test_the_sample_says_what_it_is_and_never_replaces_real_sources_unasked(released):
    released.configure()
    assert "is of real sources" in failure_text(released.try_judgment())
    shutil.rmtree(released.judgment_release)
    assert released.materialize("judgment_release").success
    rows = released.lines("decisions", released.judgment_release)
    assert {row["label_origin"] for row in rows} == {"model-labelled sample"}
    card = (released.judgment_release / "README.md").read_text()
    assert "model-labelled sample" in card
    assert "NVIDIA" not in card
