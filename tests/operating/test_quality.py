import pytest
from msgspec.structs import replace

from ds4_assets.curation.quality import corpus_warnings, family_warnings
from ds4_assets.curation.tally import Tally
from resources.settings import Settings
from tests.support.projects import MATH, TOOLS, failed_checks

BY_SOLVER = Settings()
BY_MODEL = Settings(
    teacher={"model": "m", "base_url": "http://127.0.0.1", "free": True}, ds4={"rows": {MATH: 1}}
)
HEALTHY = Tally(
    tasks=100,
    attempts=120,
    rows=100,
    tasks_by_cell={"a/easy": 50, "b/hard": 50},
    rows_by_cell={"a/easy": 50, "b/hard": 50},
    tool_rows=100,
    recovered=24,
    parallel=82,
    with_reasoning=100,
    reasoning_characters=200_000,
)


@pytest.mark.parametrize(
    ("changes", "warned"),
    [
        ({}, []),
        ({"recovered": 0}, ["recovery_share"]),
        ({"parallel": 10}, ["parallel_share"]),
        ({"with_reasoning": 60}, ["reasoning_present"]),
        ({"reasoning_characters": 900}, ["reasoning_length"]),
        ({"attempts": 900}, ["yield"]),
        ({"rows_by_cell": {"a/easy": 80, "b/hard": 20}}, ["mix_drift"]),
    ],
)
def test_each_band_warns_alone(changes, warned):
    assert list(family_warnings(TOOLS, replace(HEALTHY, **changes), BY_MODEL)) == warned


def test_bands_that_do_not_apply_do_not_warn():
    bare = replace(HEALTHY, with_reasoning=0, reasoning_characters=0, recovered=0, parallel=0)
    assert family_warnings(MATH, bare, BY_SOLVER) == {}


def test_the_corpus_warns_of_thin_long_context_and_a_lopsided_blend():
    rows = {"grounded_long_context": 26, "a": 243, "b": 243, "c": 244, "d": 244}
    statistics = {
        "rows": 1000,
        "rows_by_family": rows,
        "token_blend": dict.fromkeys(rows, 0.05) | {"a": 0.8},
    }
    assert list(corpus_warnings(statistics, BY_MODEL)) == [
        "family_shares",
        "token_blend",
    ]
    assert list(corpus_warnings(statistics, BY_SOLVER)) == ["family_shares"]


def test_a_warning_is_a_failed_check_that_holds_nothing_back(built):
    built.configure({MATH: 60, TOOLS: 20}, quality={"min_family_share": {TOOLS: 0.5}})
    result = built.materialize("ds4_release")
    assert result.success
    assert failed_checks(result) == {("release", "family_shares")}
    assert "has 25.0% of the rows" in (built.release / "report.html").read_text()
