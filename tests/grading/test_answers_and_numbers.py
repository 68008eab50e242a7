"""The readers of final answers and numbers that families share."""

from fractions import Fraction

import pytest

from ds4_assets.grading.answers import answer_line, final_answers
from ds4_assets.grading.numbers import parse_number

FORMS = {
    "1234": ["1,234", "1{,}234", r"1\,234", r"1,\!234", "1\u202f234", "１２３４", "١٢٣٤", "1234."],
    "-5": ["−5", "-5.0", r"\(-5\)", "**-5**", r"\mathbf{-5}", r"-\$5", r"\boxed{-5}"],
    "1500": ["1.5e3", "1.5E+3", r"1.5 \times 10^{3}", "1.5×10³", "1.5 * 10^3", "$1,500.00"],
    "5/4": ["10/8", "1 1/4", r"1\frac{1}{4}", "1¼", r"\dfrac54", r"\textbf{\frac{5}{4}}", "1.25"],
    "-1/6": [r"-\frac{1}{6}", r"\frac{-1}{6}", r"-0.1\overline{6}", "- 1 / 6"],
}
NOT_NUMBERS = [
    *("", "4²", "6*7", "6 * 700", "2**300", r"6 \times 7", "1/0", "1/2/3", r"\frac{1+2}{3}"),
    *("5 kg", "25%", "5 million", "1,23", "0,123", "40, 41", "2 3/2", "0.33...", "NaN", "1e9999"),
    *("5!", "1_000", "10^3", r"\boxed{4}\boxed{2}", r"\frac{}{2}", "9" * 5000),
]


@pytest.mark.parametrize("value", FORMS)
def test_each_form_of_a_number_is_read_exactly(value):
    assert {form: parse_number(form) for form in FORMS[value]} == dict.fromkeys(
        FORMS[value], Fraction(value)
    )


def test_anything_but_one_plain_number_is_refused():
    assert [text for text in NOT_NUMBERS if parse_number(text) is not None] == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Work.\n**Final answer:** Lyon.", "Lyon"),
        ("Work.\r\n- **Answer**: `Lyon`\r\n", "Lyon"),
        ("## Answer:\n\nLyon", "Lyon"),
        ("```\nAnswer: Lyon\n```", "Lyon"),
        ("Answer: Lyon\nOr Porto.", None),
        ("My answer: Lyon", None),
    ],
)
def test_an_answer_line_must_close_the_reply(reply, expected):
    assert answer_line(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("\\boxed{1}\nThat slip corrected, we get \\boxed{\\frac{1}{2}}", ["\\frac{1}{2}"]),
        ("\\boxed{1} and also \\boxed{2}", ["1", "2"]),
        ("\\[\n\\boxed{1}\n\\]\nor\n\\[\n\\boxed{2}\n\\]", ["1", "2"]),
        ("Answer: 1\n\nAnswer: 2", ["1", "2"]),
        ("\\boxed{1}\nAnswer: 2", ["2", "1"]),
        ("It is not $\\boxed{1}$.", ["not 1"]),
        ("$\\boxed{1}$, or maybe 2.", ["1 or 2"]),
        ("\\boxed{1}\nNo: \\boxed{", []),
        ("\\boxed{1}\nNo: \\boxed", []),
    ],
)
def test_final_answers_are_all_that_the_reply_closes_on(reply, expected):
    assert final_answers(reply) == expected
