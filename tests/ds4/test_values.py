"""Labelled values are read in every equal form, and never from a hedge."""

import pytest

from ds4_assets.grading.values import Expected, labelled_lines, parse_money, read_value

GUESTS = Expected("Guests", "number", "6", "people")
COST = Expected("Cost", "money", "€1200.50", "€")
START = Expected("Start", "time", "19:00")
DAY = Expected("Day", "date", "2027-03-14")
ROOM = Expected("Room", "name", "Garden Room")
ORDER = Expected("Order", "list", "Olga, Omar, Lars")
TEAM = Expected("Team", "set", "Olga, Omar")
NOBODY = Expected("Team", "set", "none")


def outcome(expected, reply):
    return expected.check(labelled_lines(reply))[0]


@pytest.mark.parametrize(
    "reply",
    [
        *("**Guests:** 6", "**Guests**: **6**.", "- guests: `6`", "* _Guests_: 6", "2. GUESTS : 6"),
        *("### Guests: 6", "> **Guests: 6**", "Guests：６", "Note: hi\r\nGuests: 6\r\nBye."),
        *("Guests: 6\nguests: six", "Guests:\n\nSee below.\nGuests: 6", "Now:\n- Guests: 6"),
    ],
)
def test_a_label_is_found_under_any_markup(reply):
    assert outcome(GUESTS, reply) == "ok"


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (
            GUESTS,
            ["six", "6.0", "6 guests", "6 people", "6people", "4 + 2 = 6", "6 (was 4)"],
            [
                "4 or 6",
                "6 (or 4)",
                "16",
                "6 million",
                "6k",
                "not 6",
                "4-6",
                "4 + 2",
                "6 or more",
                "6?",
            ],
        ),
        (
            COST,
            [
                "€1,200.50",
                "1200.5",
                "1,200.50 euros",
                "EUR 1200.50",
                "€1,000 + €200.50 = €1,200.50",
            ],
            ["$1200.50", "£1200.50", "€1200", "-€1200.50", "about €1200.50", "€12 €00.50"],
        ),
        (START, ["7 pm", "7:00 P.M.", "7pm", "19.00"], ["7:00", "7 am", "19", "19 pm", "7-8 pm"]),
        (Expected("Start", "time", "12:00"), ["noon", "12 pm"], ["12 am", "midnight"]),
        (
            DAY,
            ["14 March 2027", "March 14th, 2027", "Sun, Mar 14", "Sunday the 14th of March"],
            [
                "Monday 14 March",
                "14 March 2026",
                "14 May",
                "03/14",
                "31 February",
                "14 or 15 March",
            ],
        ),
        (ROOM, ['the "garden room"'], ["Garden", "Garden Room or Loft", "not the Garden Room"]),
        (
            ORDER,
            ["Olga → Omar → Lars", "Olga, Omar, and Lars.", "\n1. Olga\n2. **Omar**\n3. Lars"],
            ["Omar, Olga, Lars", "Olga, Omar", "Olga, Omar, Lars, Elif", "Olga, Omar or Lars"],
        ),
        (TEAM, ["Omar and Olga", "\n- Omar\n- Olga"], ["Olga, Omar, Omar", "none"]),
        (NOBODY, ["Nobody."], ["Olga"]),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
def test_equal_forms_pass_and_others_fail(expected, right, wrong):
    for text in right:
        assert outcome(expected, f"{expected.key}: {text}") == "ok", text
    for text in wrong:
        assert outcome(expected, f"{expected.key}: {text}") == "wrong_answer", text


@pytest.mark.parametrize("reply", ["Cost: 4\nCost: 1200.5", "Cost: 1200.5\nCost: or so"])
def test_a_key_given_twice_with_different_values_is_no_answer(reply):
    assert read_value(labelled_lines(reply), "Cost", parse_money) is None
    assert outcome(COST, reply) == "conflicting_answers"


@pytest.mark.parametrize("reply", ["6", "Old guests: 6", "Guests:"])
def test_another_label_is_not_this_one(reply):
    assert outcome(GUESTS, reply) == "no_answer"


@pytest.mark.parametrize(
    "fields",
    [
        ("At", "time", "soon"),
        ("On", "date", "14 March"),
        ("", "name", "x"),
        ("A", "money", "1", "¥"),
    ],
)
def test_a_senseless_expectation_is_refused(fields):
    with pytest.raises(ValueError, match=r"needs a name|currencies"):
        Expected(*fields)
