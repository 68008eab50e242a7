"""Counting words, lines, paragraphs, list items and headings."""

import pytest

from ds4_assets.grading import text


@pytest.mark.parametrize(
    ("phrase", "count"),
    [("cat", 3), ("CAT", 3), ("at", 0), ("c++", 1), ("c.t", 0), ("the cat", 1), ("été", 1)],
)
def test_a_phrase_counts_as_whole_words_in_any_case(phrase, count):
    assert text.count_phrase("Cat, cats; the cat's C++ cat-flap in ÉTÉ", phrase) == count


def test_a_phrase_is_found_past_a_longer_word_that_holds_it():
    assert [text.find_phrase("Scat, cat", phrase) for phrase in ("CAT", "dog")] == [6, -1]


def test_contractions_and_compounds_are_one_word():
    assert text.words("Don’t over-think it - ok?") == ["Don’t", "over-think", "it", "ok"]


def test_rules_and_blank_lines_are_neither_paragraphs_nor_lines():
    page = "one\ntwo\r\n \r\n---\n\n\n three "
    assert text.paragraphs(page) == ["one\ntwo", "three"]
    assert text.lines(page) == ["one", "two", "three"]


def test_list_items_and_headings_are_told_from_their_lookalikes():
    page = "## Plan ##\n#tag\n- a\n  * b\n•c\n-5 degrees\n*note*\n---\n1. d\n**2)** e\n3.5 kg"
    assert text.headings(page) == [(2, "Plan")]
    assert text.bullets(page) == ["a", "b", "c"]
    assert text.numbered_items(page) == [(1, "d"), (2, "e")]
    assert text.without_list_numbers(page).endswith("\nd\ne\n3.5 kg")
