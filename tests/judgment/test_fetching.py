"""The real download code, against a stand-in for the hub."""

import json
import shutil
from dataclasses import replace
from hashlib import sha256

import pytest

from judgment_assets.sources import SOURCES
from tests.support.projects import failure_text, snapshot
from tests.support.sources import sample_rows, write_sources

AEGIS, REVIEWS = SOURCES["aegis"], SOURCES["uareviews"]


def files_of(tmp_path, source, change=lambda row: row):
    rows = {name: list(map(change, rows)) for name, rows in sample_rows().items() if source in name}
    write_sources(tmp_path, rows)
    return {path.as_posix(): content for path, content in snapshot(tmp_path / source).items()}


@pytest.fixture
def fetched(project, hub, tmp_path, monkeypatch):
    files = files_of(tmp_path, "aegis")
    pins = {name: sha256(content).hexdigest() for name, content in files.items()}
    monkeypatch.setitem(SOURCES, "aegis", replace(AEGIS, files=pins))
    extra = {"README.md": b"Terms.", "refusals_train.json": b"[]"}
    hub.repos[AEGIS.repo] = {AEGIS.revision: files | extra, "f" * 40: {}}
    hub.repos[REVIEWS.repo] = {"a" * 40: files_of(tmp_path, "uareviews")}
    project.configure(judgment={"sources": ["aegis", "uareviews"]}).build_judgment()
    return project


def lose_the_copies(project):
    for path in (project.folder / "data" / "sources").glob("?" * 64):
        path.unlink()


def test_pins_hold_and_an_unknown_one_is_recorded_by_the_first_fetch(fetched, hub):
    release = fetched.judgment_release
    sources = json.loads((release / "source_manifest.json").read_text())
    assert {name: s["revision"] for name, s in sources.items()} == {
        "aegis": AEGIS.revision,
        "uareviews": "a" * 40,
    }
    assert sources["uareviews"]["committed_at"] == "2026-03-04"
    assert (release / "notices" / "aegis" / "README.md").read_text() == "Terms."
    assert not any("refusals" in path for *_, path in hub.downloads)

    hub.repos[REVIEWS.repo]["b" * 40] = {"reviews.parquet": b"A later commit."}
    lose_the_copies(fetched)
    assert fetched.materialize("judgment_source", "uareviews").success
    assert hub.downloads[-1] == (REVIEWS.repo, "a" * 40, "reviews.parquet")


def test_each_fault_of_the_hub_is_named_and_leaves_the_release_whole(fetched, hub, tmp_path):
    before = snapshot(fetched.judgment_release)

    def failure(source):
        lose_the_copies(fetched)
        return failure_text(fetched.materialize("judgment_source", source))

    hub.cut_off.add("train.json")
    assert "train.json of nvidia/Aegis" in (text := failure("aegis"))
    assert "Consistency check failed" in text
    hub.cut_off.clear()

    hub.repos[AEGIS.repo][AEGIS.revision]["test.json"] += b" "
    assert f"should have {SOURCES['aegis'].files['test.json']}" in failure("aegis")

    def renamed(row):
        return {{"prompt_label": "label", "content": "text"}.get(k, k): v for k, v in row.items()}

    for source in (AEGIS, REVIEWS):
        hub.repos[source.repo]["c" * 40] = files_of(tmp_path, source.name, renamed)
    revisions = dict.fromkeys(["aegis", "uareviews"], "c" * 40)
    fetched.configure(judgment={"sources": list(revisions), "revisions": revisions})
    assert "train.json, row 1: Object missing required field `prompt_label`" in failure("aegis")
    assert "no column `content`" in failure("uareviews")

    hub.__exit__()
    lose_the_copies(fetched)
    assert "the hub cannot be reached" in fetched.run("build", code=1)
    assert snapshot(fetched.judgment_release) == before


def test_a_damaged_local_file_is_named(project):
    write_sources(project.folder, sample_rows())
    path = project.folder / "helpsteer3" / "feedback" / "train.jsonl.gz"
    whole = path.read_bytes()
    project.configure(judgment={"sources": ["helpsteer3"], "folder": "."})
    for damaged in (whole[:-40], whole[:22] + b"\xff" * 40 + whole[62:]):
        path.write_bytes(damaged)
        text = failure_text(project.try_judgment())
        assert "feedback/train.jsonl.gz is cut off or damaged" in text
    shutil.rmtree(path.parent)
    assert "has no feedback/train.jsonl.gz" in failure_text(project.try_judgment())
