"""The verdict on each way of stating a number, and every gold value against a second route."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.verifiable_math import FAMILY
from tests.families.second_routes import pure_math, word_problems
from tests.support.episodes import score_reply
from tests.support.outside_data import outside_lines
from tests.support.second_routes import givens, problems, unstated


def reason(gold, reply, **fields):
    return score_reply({"family": "verifiable_math", "answer": gold, **fields}, reply).reason


def framed(text):
    return [text, f"The answer is {text}.", f"Answer: {text}", f"So it is $\\boxed{{{text}}}$."]


RIGHT = {
    "1234": ["1,234", "1{,}234", r"1\,234", "$1,234", "€1,234.00", "1234 dollars"],
    "-5": ["−5", "x = -5", "a_{10} = -5"],
    "42": ["４２", "**42**", "42 apples", r"42 \text{ square feet}", r"42^\circ", "42.0"],
    "1500": ["1.5e3", r"1.5 \times 10^3"],
    "3/4": ["0.75", "6/8", r"\frac{3}{4}", "3/4 = 0.75", "3/4 (75%)", "3/4 or 0.75"],
    "1/3": [r"\frac{1}{3} \approx 0.333", "1/3 (about 0.33)", r"0.\overline{3}"],
    "9.8": ["9.8 m/s^2", "9.8 m/s²", r"9.8\ \mathrm{m\,s^{-2}}"],
}
WRONG = {
    "42": [
        *("Maybe 40, 41, 42", "not 42", "42 or 43", "41 or 42", "42 (or 43)", "42?", "42 or more"),
        *(r"6 \times 7", "x = 41 or x = 42", "x != 42", r"x \le 42", "x >= 42", "42 is wrong"),
        *("-42", "42 perhaps", "42 = 43", "42 m or 43 m"),
    ],
    "1": ["21", "1.5", "1/2"],
    "3": ["2, 3", "2 and 3", r"\pm 3", "3!"],
    "0.0000001": ["0.0000002", "0"],
    "81": ["81.9"],
    "7.19": ["7.19 or 7.20", "7.19 (7.2)"],
    "5": [r"5 \text{ million}", "5k", "5M", "5 dozen eggs", "5 thirds", r"5\pi", "5x", "5^2"],
    "25": [r"25\%", "25 percent"],
    "0.25": [r"25\%"],
    "1/3": ["0.333333"],
}


@pytest.mark.parametrize("gold", RIGHT)
def test_a_right_answer_passes_in_any_form_and_frame(gold):
    replies = [reply for text in RIGHT[gold] for reply in framed(text)]
    assert [reply for reply in replies if reason(gold, reply) != "ok"] == []


@pytest.mark.parametrize("gold", WRONG)
def test_a_wrong_answer_fails_in_any_frame(gold):
    replies = [reply for text in WRONG[gold] for reply in framed(text)]
    assert [reply for reply in replies if reason(gold, reply) == "ok"] == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (r"\boxed{42}, that is, \boxed{42}", "ok"),
        ("We had 12 at first.\nTherefore, the final answer is **42**.", "ok"),
        ("Six sevens. Answer: 42", "ok"),
        ("**Answer:**\n\\[\n42\n\\]", "ok"),
        ("\\boxed{41}\nThat dropped a term. With it we get \\boxed{42}.", "ok"),
        ("\\boxed{42}\nSo the answer is unique.", "ok"),
        (r"\boxed{\boxed{42}}", "ok"),
        (r"That is \frac{84}{2} or \boxed{42}.", "ok"),
        (r"The terms are 14, 28, \boxed{42}.", "ok"),
        (r"$\boxed{42}$ is wrong.", "not_a_number"),
        (r"<think>\boxed{42}</think> I do not know.", "no_answer"),
        (r"\boxed{42} no wait \boxed{", "no_answer"),
        ("\\boxed{\nThe answer is 42", "no_answer"),
        ("What is 42 divided by 1?", "no_answer"),
        ("I doubt the answer is 42.", "no_answer"),
        ("The answer is 42.\nOr it might be 43.", "no_answer"),
        (r"\boxed{42} million", "not_a_number"),
        (r"\boxed{42} or 43", "not_a_number"),
        (r"Maybe 40, 41, \boxed{42}", "not_a_number"),
        (r"The answer is not \boxed{42}", "not_a_number"),
        ("\\boxed{41}\n\\boxed{42}", "several_answers"),
        ("Answer: 41\nAnswer: 42", "several_answers"),
        ("The answer is 41.\nThe answer is 42.", "several_answers"),
        ("\\boxed{42}\nOn reflection, the answer is 43.", "several_answers"),
    ],
)
def test_a_reply_must_commit_to_one_answer(reply, expected):
    assert reason("42", reply) == expected


def test_a_stated_format_is_insisted_on():
    reasons = [reason("42", reply, require_format=True) for reply in framed("42")]
    assert reasons == ["no_answer", "no_answer", "ok", "ok"]


@pytest.mark.parametrize(
    ("unit", "reply", "expected"),
    [
        ("%", r"\boxed{25\%}", "ok"),
        ("%", "Answer: 25", "ok"),
        ("%", "Answer: 0.25", "wrong_answer"),
        ("minutes", "Answer: 25 min", "ok"),
        ("minutes", "Answer: 25 hours", "wrong_unit"),
        ("minutes", r"It takes \(\boxed{25}\) hours.", "wrong_unit"),
        ("minutes", "\\[\n\\boxed{25}\n\\] hours", "wrong_unit"),
        ("minutes", r"\boxed{25} minutes, or 1500 seconds", "ok"),
        ("dollars", "Answer: 25 cents", "wrong_unit"),
    ],
)
def test_only_the_unit_asked_for_may_follow(unit, reply, expected):
    assert reason("25", reply, unit=unit) == expected


@pytest.mark.parametrize(("gold", "unit"), [("", ""), ("1/0", ""), ("2, 3", ""), ("2", "blorps")])
def test_a_senseless_contract_is_an_error(gold, unit):
    with pytest.raises(ContractError):
        reason(gold, "Answer: 2", unit=unit)


def test_worker_threads_give_the_same_verdicts():
    with ThreadPoolExecutor(4) as pool:
        reasons = list(pool.map(lambda n: reason("1", f"Answer: {n % 2} km"), range(40)))
    assert reasons == ["wrong_answer", "ok"] * 20


def test_every_published_verdict_on_a_numeric_answer_is_matched():
    rows = [r for r in outside_lines("verifiers/math_qwen_boxed.jsonl") if r["numeric_gold"]]
    assert len(rows) == 696
    assert [r for r in rows if (reason(r["gold"], r["response"]) == "ok") != r["correct"]] == []


@pytest.mark.parametrize("name", [bucket.name for bucket in FAMILY.buckets])
def test_a_second_route_reaches_the_gold_from_what_the_prompt_states(name):
    route = (vars(word_problems) | vars(pure_math))[name]
    for problem in problems(FAMILY.name, name):
        answer = problem.contract.answer
        assert route(**givens(problem.identity)) == Fraction(answer), problem.prompt
        assert unstated(problem) == [], problem.prompt
        assert "|" not in problem.prompt
        assert reason(answer, f"Answer: {answer}", unit=problem.contract.unit) == "ok"
