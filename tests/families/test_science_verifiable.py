"""Units and rounding in the verdict, and every gold value against a second route."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.science_verifiable import FAMILY
from ds4_assets.families.science_verifiable.substances import REACTIONS
from tests.families.second_routes import life_and_chemistry, physics
from tests.support.episodes import score_reply
from tests.support.second_routes import givens, problems, unstated

ROUTES = vars(physics) | vars(life_and_chemistry)
each_bucket = pytest.mark.parametrize("name", [bucket.name for bucket in FAMILY.buckets])


def verdict(reply, answer="9.81", unit="m/s²", figures=3):
    contract = {"family": FAMILY.name, "answer": answer, "unit": unit, "figures": figures}
    return score_reply(contract, reply)


@each_bucket
def test_a_second_route_rounds_to_the_gold_with_room_to_spare(name):
    for problem in problems(FAMILY.name, name):
        value, contract = ROUTES[name](**givens(problem.identity)), problem.contract
        if contract.figures:
            last = 10.0 ** (Decimal(contract.answer).adjusted() - contract.figures + 1)
            assert abs(value - float(contract.answer)) < 0.36 * last, problem.prompt
        else:
            assert value == Fraction(contract.answer), problem.prompt


@each_bucket
def test_the_prompt_states_every_given_and_constant_the_unit_and_the_rounding(name):
    for problem in problems(FAMILY.name, name):
        prompt, contract = problem.prompt, problem.contract
        assert unstated(problem) == [], prompt
        unit = {"%": "percent", "min": "minutes"}.get(contract.unit, contract.unit)
        assert not unit or f" in {unit}," in prompt
        assert (f"{contract.figures} significant" if contract.figures else "exact") in prompt
        assert "|" not in prompt


@pytest.mark.parametrize("reaction", REACTIONS)
def test_reactions_balance(reaction):
    left, right = (
        Counter(atom for n, formula in side for atom in life_and_chemistry.elements(formula) * n)
        for side in life_and_chemistry.sides(reaction)
    )
    assert left == right


@pytest.mark.parametrize(
    ("answer", "unit", "texts"),
    [
        ("9.81", "m/s²", ["9.81", "9.8134", "9.81 m/s^2", "a ≈ 9.81 m s⁻²", "9.81 N/kg"]),
        (
            "9.81",
            "m/s²",
            [r"9.81\,\frac{\text{m}}{\text{s}^{2}}", "9.81 metres per second squared"],
        ),
        ("9.81", "m/s²", ["9.81 m/s² (3 s.f.)", "9.81 m/s² downward", "9.812 ≈ 9.81 m/s²"]),
        ("1.50e+3", "J", ["1,500 J", r"1.50 \times 10^{3}\ \mathrm{J}", "1500 N·m", "1500 Joules"]),
        ("1.50e+3", "J", ["1500 J (1.5 kJ)", "１５００ J"]),
        ("-21.0", "°C", [r"-21.0\,^{\circ}\text{C}", "−21 °C", "-21 degrees Celsius", "-21℃"]),
        ("0.250", "mol/L", ["0.25 M", r"0.250~\text{mol L}^{-1}", "1/4 mol/dm³", "[A] = 0.250 M"]),
        ("12.5", "μmol/min", [r"12.5\ \mu\text{mol/min}", "12.5 µmol min^-1", "12.5 umol/min"]),
        ("12.5", "g", ["12.5 g of Ca3(PO4)2", r"12.5\text{ g NH}_{3}", "12.5 g Fe"]),
        ("4.20e+23", "", ["4.2 × 10²³ N atoms", "4.20e23 atoms", "4.2e23 cells/mL"]),
        ("2.87", "", ["pH = 2.87", "pH 2.87", r"\text{pH} \approx 2.87"]),
        ("25.0", "%", [r"25.0\%", "25 percent", "25"]),
    ],
)
def test_a_right_answer_passes_however_it_is_typeset(answer, unit, texts):
    replies = [reply for text in texts for reply in (f"**Answer:** {text}", f"$\\boxed{{{text}}}$")]
    assert [reply for reply in replies if not verdict(reply, answer, unit)] == []


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Answer: 9.8 m/s²", "wrong_answer"),
        ("Answer: 9.816", "wrong_answer"),
        ("Answer: 19.81", "wrong_answer"),
        ("Answer: 9.81 m/s", "wrong_unit"),
        ("Answer: 981 cm/s²", "wrong_unit"),
        (r"$\boxed{9.81}\ \text{km/s}^2$", "wrong_unit"),
        ("Answer: 9.81 m/s² or 9.79 m/s²", "not_a_number"),
        ("Answer: 9.81 ± 5", "not_a_number"),
        ("Answer: 9.81 million m/s²", "not_a_number"),
        ("Answer: not 9.81", "not_a_number"),
        ("Answer: 3 × 3.27", "not_a_number"),
        (r"\boxed{9.81} or \boxed{9.79}", "several_answers"),
        (r"\boxed{9.81 m/s} or \boxed{9.81 m/s²}", "several_answers"),
        (r"\boxed{9.81} no wait \boxed{", "no_answer"),
        ("It is 9.81 m/s².", "no_answer"),
    ],
)
def test_a_wrong_answer_fails_for_its_reason(reply, reason):
    assert verdict(reply).reason == reason


def test_the_tolerance_is_relative():
    assert not verdict("Answer: 0.0000002", "1.00e-7", "")
    assert not verdict("Answer: 99.6", "100", "")
    assert verdict("Answer: 99.96", "100", "")


def test_an_exact_answer_may_not_be_rounded():
    assert verdict("Answer: 0.5625", "9/16", "", None)
    assert not verdict("Answer: 0.563", "9/16", "", None)
    assert not verdict("Answer: 56.25%", "9/16", "", None)


def test_the_value_and_the_unit_earn_credit_apart():
    assert verdict("Answer: 9.81 kg").parts == {"unit": False, "value": True}


@pytest.mark.parametrize("change", [{"answer": "9.812"}, {"unit": "zorks"}, {"figures": 0}])
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        verdict("Answer: 9.81", **change)
