import json
from dataclasses import replace
from random import Random

import pytest

from ds4_assets import families
from ds4_assets.curation.dedup import Deduper
from ds4_assets.curation.near_copies import NearCopies
from ds4_assets.curation.privacy import find_private
from ds4_assets.curation.splits import split_of


def prose(seed, words=250):
    rng = Random(seed)
    return ["".join(rng.choices("etaoinshrdlu", k=5)) for _ in range(words)]


def offer(deduper, prompt, answer, reasoning="", **contract):
    said = {"role": "assistant", "content": answer, "reasoning_content": reasoning}
    return deduper.objection({"prompt_digest": prompt} | contract, [said])


def deduper(rule="answer", completions=1, templated=False):
    family = replace(families.get("verifiable_math"), dedup=rule)
    return Deduper(family, completions, templated=templated)


def test_one_changed_word_in_1500_characters_is_always_a_duplicate():
    index = NearCopies()
    for seed in range(200):
        words = prose(seed)
        assert index.admit(" ".join(words))
        words[seed] = "changed"
        assert not index.admit(" ".join(words))


@pytest.mark.parametrize(
    "texts",
    [
        ["12 + 7", "31 + 5"],
        ["cat", "dog"],
        ["今天下雨我们在家里看书喝茶" * 30, "明天晴天他们去山上骑车野餐" * 30],
        [" ".join(f"| {n * k} | {n + k}.5 |" for n in range(60)) for k in (3, 7)],
    ],
)
def test_different_texts_are_not_taken_for_duplicates(texts):
    index = NearCopies()
    assert all(map(index.admit, texts))


def test_a_chain_of_near_copies_keeps_both_ends():
    a, other = prose(1, 1000), prose(2, 1000)
    chain = [other[:n] + a[n:] for n in range(0, 400, 20)]
    index = NearCopies()
    kept = [index.admit(" ".join(words)) for words in chain]
    assert kept[:2] == [True, False]
    assert any(kept[2:])


def test_near_dedup_applies_only_to_a_models_long_answers_without_tools():
    long = " ".join(prose(3))
    for exempt, answer, contract in [
        (deduper(), long[:299], {}),
        (deduper(), long, {"tools": ["fs_read"]}),
        (deduper(templated=True), long, {}),
        (deduper("solution"), long, {}),
    ]:
        assert [offer(exempt, p, answer, **contract) for p in "ab"] == [None, None]
    checked = deduper()
    assert offer(checked, "a", long) is None
    assert "nearly the same" in offer(checked, "b", long)


def test_a_prompt_gets_at_most_its_completions_and_each_must_differ():
    three = deduper(completions=3)
    offers = [offer(three, "p", "4", reasoning) for reasoning in "aabcd"]
    assert [objection is None for objection in offers] == [True, False, True, True, False]


def test_code_collapses_on_an_equal_solution_whatever_the_reasoning():
    code = deduper("solution", completions=3)
    assert offer(code, "p", "return 1", "one way") is None
    assert offer(code, "p", "return 1", "another way")
    assert offer(code, "p", "return 2 - 1") is None


def test_tool_rows_collapse_on_their_fixture_whatever_the_wording():
    tools = deduper("fixture")
    assert offer(tools, "a", "Done.", files={"x": "1"}) is None
    assert "fixture" in offer(tools, "b", "Finished.", files={"x": "1"})
    assert offer(tools, "c", "Done.", files={"x": "2"}) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Write to jo@example.com or al@mail.example.org or x@shop.test.", None),
        ("Call 415-555-0123 about task-based-planning-for-2027-and-beyond.", None),
        ("sk-learn-based-feature-selection, 2026-01-02, 900-100-2000 = -1200", None),
        ("@functools.cache\n@pytest.mark.skip\ndef f(): return a@b.transpose()", None),
        ("Write to jo@gmail.com.", "e-mail address"),
        ("Write to jo@notexample.com", "e-mail address"),
        ("key:\nsk-" + "a1" * 16, "API key"),
        (json.dumps({"content": "token\nghp_" + "aB3" * 12}), "API key"),
        ("AKIA" + "A1" * 8, "API key"),
        ("-----BEGIN RSA " + "PRIVATE KEY-----", "private key"),
        ("SSN 078-05-1120", "social security number"),
        ("Ring (415) 867-5309", "phone number"),
        ("My card is 4111 1111 1111 1111", "card number"),
        ("Visa 4111111111111111", "card number"),
        ("Card: 4111-1111-1111-1111", "card number"),
        ("Ring +1 415 867 5309", "phone number"),
        ("My card is 4111 1111 1111 1112", None),
    ],
)
def test_privacy(text, kind):
    assert find_private([json.dumps({"content": text})]) == kind
    # A tool's result is JSON inside JSON.
    result = {"role": "tool", "content": json.dumps({"file": f"first line\n{text}"})}
    assert find_private([json.dumps(result)]) == kind


def test_splits_have_the_cards_shares():
    splits = [split_of("family", str(number)) for number in range(20_000)]
    shares = [round(splits.count(name) / 200) for name in ("train", "validation", "test")]
    assert shares == [90, 5, 5]
