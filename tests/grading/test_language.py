from concurrent.futures import ThreadPoolExecutor

import pytest

from ds4_assets.grading.language import LANGUAGES, is_in_language
from tests.support.outside_data import outside_lines

TEXTS = [
    ("en", "Good morning, how are you?"),
    ("en", "THE TRAIN LEAVES EARLY, SO PLEASE BE ON TIME (ok)."),
    ("de", "DER ZUG FÄHRT HEUTE FRÜHER AB."),
    ("zh", "今天下雨。"),
    ("zh", "我用 Python 写代码。"),
    ("ja", "今日は雨です。"),
    ("ar", "وصل القطار إلى المحطة في الصباح."),
    ("fa", "قطار امروز صبح به ایستگاه رسید."),
    ("ru", "Поезд прибыл на станцию рано утром."),
    ("th", "วันนี้ฝนตก"),
    (None, "De trein vertrekt vandaag een uur later dan gewoonlijk."),
    (None, "12345"),
    (None, ""),
]


@pytest.mark.parametrize(("code", "text"), TEXTS)
def test_a_text_passes_for_its_own_language_alone(code, text):
    assert [other for other in LANGUAGES if is_in_language(text, other)] == [code] * bool(code)


def test_a_native_opening_does_not_carry_a_foreign_text():
    english = "The rest of this reply is written in plain English. "
    assert not is_in_language("你好。" + english, "zh")
    assert not is_in_language("Der Zug fährt heute früher ab. " * 200 + english * 9000, "de")


def test_rivals_can_be_limited():
    text = "Já contei todas as peças da lista."
    assert not is_in_language(text, "es")
    assert is_in_language(text, "es", among=["en"])


def test_an_unknown_code_is_an_error():
    with pytest.raises(ValueError, match="unknown language"):
        is_in_language("Hello", "xx")


def test_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_in_language, ["Nous partons demain matin."] * 16, ["fr"] * 16))


def test_tatoeba_sentences():
    rows = outside_lines("verifiers/language_tatoeba.jsonl")
    codes = {row["language"] for row in rows}
    right = sum(is_in_language(row["text"], row["language"]) for row in rows)
    wrong = sum(is_in_language(row["text"], c) for row in rows for c in codes - {row["language"]})
    print(f"{right} of {len(rows)} right; {wrong} of {len(rows) * (len(codes) - 1)} wrongly pass")
    assert right >= 0.99 * len(rows)
    assert wrong <= 0.02 * len(rows)
