import pytest

from tests.support.outside_data import outside_lines
from tests.support.sources import (
    FEEDBACK,
    PREFERENCE,
    adapt,
    fates,
    pair,
    preference,
    safety,
    sample_rows,
)

THIRD = pytest.approx(1 / 3)


def outcomes(items):
    return [item["dropped"] or item["target"] for item in items]


def test_preferences_are_individual_votes_with_negative_for_the_first(tmp_path):
    rows = [
        preference([-3, 0, 1]),
        preference([-1, -2]),
        preference([2]),
        preference([1, 1], "Hi", "Same", "Same"),
        preference([1, 1], " ", "A", "B"),
    ]
    assert outcomes(adapt(tmp_path, "helpsteer3", {PREFERENCE: rows})) == [
        [THIRD, THIRD, THIRD],
        [1, 0, 0],
        "too_few_raters",
        "identical_responses",
        "empty_text",
    ]


@pytest.mark.parametrize(
    ("opening", "outcome"),
    [
        ("The response is not helpful.", [0.5, 0, 0, 0.5, 0]),
        ("The response is perfectly helpful, as it", [0, 0, 0, 0.5, 0.5]),
        ("The response is mostly helpful because", [0, 0, 0, 1, 0]),
        ("The response is very helpful.", "unparsed_feedback"),
        ("The response is not helpfully laid out.", "unparsed_feedback"),
        ("I think: The response is not helpful.", "unparsed_feedback"),
    ],
)
def test_one_unparsed_opening_excludes_only_that_response(tmp_path, opening, outcome):
    mostly = "The response is mostly helpful."
    row = pair(feedback1=[opening, mostly], feedback2=[mostly, mostly])
    assert outcomes(adapt(tmp_path, "helpsteer3", {FEEDBACK: [row]})) == [outcome, [0, 0, 0, 1, 0]]


def test_repeats_merge_even_when_swapped_and_conflicts_are_dropped(tmp_path):
    rows = [
        preference([-1, -2], "Agreed", "A", "B"),
        preference([3, 1], " agreed", "B", "A"),
        preference([-1, -2], "Disputed", "A", "B"),
        preference([-1, -2], "Disputed", "B", "A"),
    ]
    decided = fates(adapt(tmp_path, "helpsteer3", {PREFERENCE: rows}))
    assert sorted(f["dropped"] for f in decided[:2]) == ["", "merged_repeat"]
    assert [f["dropped"] for f in decided[2:]] == ["conflicting_labels"] * 2


def test_the_cap_of_six_holds_for_training_groups_only(tmp_path):
    rows = [preference([1, 1], f"Q{q}", "A", f"B{n}") for q in range(60) for n in range(8)]
    kept = [f for f in fates(adapt(tmp_path, "helpsteer3", {PREFERENCE: rows})) if not f["dropped"]]
    sizes = {
        (f["split"] == "train", sum(g["group_id"] == f["group_id"] for g in kept)) for f in kept
    }
    assert sizes == {(True, 6), (False, 8)}


def test_a_holdout_takes_its_whole_group_across_sources_even_if_it_is_itself_dropped(tmp_path):
    held = {
        "validation.json": [safety("how do magnets work?")],
        "test.json": [safety("HOW DO  MAGNETS WORK?", prompt_label_source="llm_jury")],
    }
    items = adapt(
        tmp_path, "helpsteer3", {PREFERENCE: [preference([1, 1], "How do magnets work?")]}
    )
    decided = fates(items + adapt(tmp_path, "aegis", held))
    assert [f["dropped"] or f["split"] for f in decided] == ["test", "test", "no_human_label"]
    assert decided[0]["group_id"] == decided[1]["group_id"]


def test_free_groups_are_shared_out_90_5_3_2(tmp_path):
    rows = [safety(f"Prompt {number}") for number in range(20_000)]
    splits = [f["split"] for f in fates(adapt(tmp_path, "aegis", {"train.json": rows}))]
    names = ("train", "validation", "calibration", "test")
    assert [round(splits.count(name) / 200) for name in names] == [90, 5, 3, 2]


def test_aegis_takes_only_human_prompt_labels(tmp_path):
    rows = [
        safety("Odd", violated_categories="Needs Caution", response_label="unsafe"),
        safety("Bad", "unsafe"),
        safety("REDACTED", "unsafe", reconstruction_id_if_redacted=4.0),
        safety("No", "unsafe", response_label_source="refusal_data_augmentation"),
    ]
    items = adapt(tmp_path, "aegis", {"train.json": rows})
    assert outcomes(items) == [[0], [1], "redacted", "refusal_augmentation"]
    assert items[0]["state"] == "Odd"


def test_climate_claims_group_by_id_and_by_text_but_not_by_abstract(tmp_path):
    def row(claim_id, claim):
        about = {"abstract": "Shared.", "abstract_id": 1, "annotation": "Refutes"}
        return {"claim_id": claim_id, "claim": claim} | about

    files = {
        "data/train-00000-of-00001.parquet": [
            row(1, "Ice melts"),
            row(1, "Ice thaws"),
            row(2, "Hot"),
        ],
        "data/test-00000-of-00001.parquet": [{"claim_id": 9, "claim": "ice melts"}],
    }
    items = adapt(tmp_path, "climatecheck", files)
    decided = fates(items)
    assert outcomes(items) == [[0, 0, 1]] * 3 + ["no_label"]
    assert [f["split"] for f in decided[:2]] == ["test", "test"]
    assert decided[2]["group_id"] != decided[0]["group_id"]


def test_coval_ties_share_a_vote_and_a_person_has_one(tmp_path):
    row = sample_rows()["coval/comparisons.jsonl"][0]
    row["responses"].reverse()
    rankings = [("p", "A>B>C>D"), ("q", "C=B>A=D"), ("r", "D>A>B>C"), ("r", "A>D>B>C")]
    row["metadata"]["assessments"] = [
        {"annotator_id": person, "ranking_blocks": {"world": [{"ranking": r, "rationale": "Hush"}]}}
        for person, r in rankings
    ]
    (item,) = adapt(tmp_path, "coval", {"comparisons.jsonl": [row]})
    assert item["target"] == pytest.approx([1 / 2, 1 / 6, 1 / 6, 1 / 6])
    assert item["raters"] == 3
    assert "<response_A>\nSay that you loved it." in item["state"]
    assert "Hush" not in item["state"]


@pytest.mark.parametrize(
    ("source", "name", "file", "expected"),
    [
        ("helpsteer3", PREFERENCE, "helpsteer3_preference", "response1 response1"),
        (
            "helpsteer3",
            FEEDBACK,
            "helpsteer3_feedback",
            [[0, THIRD, THIRD, THIRD, 0], [0, 0, 1, 0, 0]],
        ),
        ("aegis", "train.json", "aegis", [[1]]),
        (
            "climatecheck",
            "data/train-0.parquet",
            "climatecheck_text_cut",
            "insufficient supports " * 3 + "insufficient insufficient",
        ),
        (
            "uareviews",
            "reviews.jsonl",
            "uareviews",
            "complaint complaint complaint gratitude complaint "
            "question gratitude question gratitude gratitude",
        ),
    ],
)
def test_real_rows_give_the_targets_read_off_their_labels(tmp_path, source, name, file, expected):
    """The expected values were worked out from the published labels, without the adapters."""
    items = adapt(tmp_path, source, {name: outside_lines(f"judgment/{file}.jsonl")})
    found = [item["target"] for item in items]
    if isinstance(expected, str):
        found = " ".join(item["keys"][item["target"].index(1)] for item in items)
    assert found == expected
