"""Constraint checks on replies that are easy to misjudge, and the tasks that are generated."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.verified_constraint_instruction import FAMILY
from ds4_assets.families.verified_constraint_instruction.checks import CHECKS, NOT
from ds4_assets.families.verified_constraint_instruction.rules import RULES
from tests.families.near_misses.verified_constraint_instruction import near_misses
from tests.support.episodes import sample, score_reply, verdict_on


def contract(*constraints, **more):
    kinds, kwargs = zip(*constraints, strict=True)
    return {
        "family": FAMILY.name,
        "instruction_id_list": list(kinds),
        "kwargs": list(kwargs),
        **more,
    }


def words(relation, count):
    return "length_constraints:number_words", {"relation": relation, "num_words": count}


def sentences(count):
    return "length_constraints:number_sentences", {"relation": "exactly", "num_sentences": count}


NO_COMMA = "punctuation:no_comma", {}
# A constraint, replies that meet it, and replies that do not.
CASES = [
    (NO_COMMA, ["Fine.", "<think>Well, hm</think>Fine."], ["a, b", "你好，世界", "نعم، لا"]),
    (
        ("keywords:existence", {"keywords": ["cat"]}),
        ["A CAT.", "_cat_", "the cat's"],
        ["Education matters.", "cats", "<think>cat</think>Dog."],
    ),
    (("keywords:existence", {"keywords": ["don't"]}), ["Don’t go."], ["Do not go."]),
    (
        ("keywords:forbidden_words", {"forbidden_words": ["C++"]}),
        ["I use C daily"],
        ["I use c++ daily", "**C++**"],
    ),
    (
        (
            "keywords:letter_frequency",
            {"letter": "#", "let_frequency": 2, "let_relation": "at least"},
        ),
        ["#a #b"],
        ["#a eeee tttt"],
    ),
    (
        ("keywords:in_order", {"keywords": ["sun", "moon"]}),
        ["Sun, moon, sun."],
        ["Moon, sun, moon.", "Moon.", "Sunday moon sun"],
    ),
    (("keywords:more_often", {"keyword": "a", "other": "b"}), ["a b a"], ["a b", "a a"]),
    (
        ("keywords:word_position", {"keyword": "it", "position": 2}),
        ["1. Mix it."],
        ["It", "Mix all of it."],
    ),
    (("letters:forbidden", {"letter": "e"}), ["A fox ran."], ["A café.", "Elk"]),
    (
        ("letters:alliteration", {"letter": "s", "num_words": 3}),
        ["Six shy, sad cats"],
        ["so so so", "six shy and sad"],
    ),
    (
        ("letters:acrostic", {"word": "HI"}),
        ["**Hello** there. It works."],
        ["Hello. It works. Yes."],
    ),
    (
        words("exactly", 3),
        ["Don't over-think it", "1. Mix it\n2. Bake", "मैं ठीक हूँ"],
        ["Do not over think"],
    ),
    (sentences(1), ["Use fruit, e.g. apples.", "<p>\nOne line.\n</p>"], ["One. Two."]),
    (sentences(2), ["1. Mix it.\n2. Bake it.", "今天下雨。明天晴。"], ["Mix it and bake it."]),
    (
        ("length_constraints:number_paragraphs", {"num_paragraphs": 2}),
        ["a\n***\nb", "***a*** b *** c"],
        ["a\n\nb", "a\n***\n***\nb"],
    ),
    (
        (
            "length_constraints:nth_paragraph_first_word",
            {"num_paragraphs": 2, "nth_paragraph": 2, "first_word": "elm"},
        ),
        ["Oak.\r\n\r\n**Elm**, too.", "Oak.\n\n---\n\nElm."],
        ["Elm.\n\nOak.", "Oak.\n\nElms.", "Oak.\n\nElm.\n\nAsh."],
    ),
    (
        ("detectable_format:number_bullet_lists", {"num_bullets": 2}),
        ["- a\n- b\n---", "*Note*\n• a\n• b", "* a\n* b\n* * *"],
        ["- a\n-", "- a\n- b\n  - c"],
    ),
    (
        ("detectable_format:numbered_list", {"num_items": 2}),
        ["1) a\n2) b", "**1.** a\n**2.** b"],
        ["1. a\n1. b", "2. a\n1. b"],
    ),
    (
        ("detectable_format:number_highlighted_sections", {"num_highlights": 2}),
        ["*a* and **b**"],
        ["* a\n* b\n* c", "**a**", "2 * 3 * 4 * 5 * 6"],
    ),
    (
        ("detectable_format:multiple_sections", {"section_spliter": "Day", "num_sections": 2}),
        ["**Day 1** a\n## Day 2\nb"],
        ["Day 1 a Day 1 b", "Day 1 Day 2 text"],
    ),
    (
        ("detectable_format:named_headings", {"titles": ["A", "B"]}),
        ["# **A**\nx\n# B:\ny"],
        ["# A\n# B\ntext", "# A\nx\n# B", "# B\nx\n# A\ny"],
    ),
    (
        ("detectable_format:table", {"columns": ["A", "B"], "num_rows": 1}),
        ["**A** | B\n:-- | --:\n1 | 2"],
        ["A | B\n1 | 2\n3 | 4", "|A|B|\n|-|-|\n|1|2|3|"],
    ),
    (
        ("detectable_format:dialogue", {"speakers": ["Al", "Bo"], "num_turns": 2}),
        ["**Al:** Hi.\n\n**Bo**: Hey."],
        ["Bo: Hi.\nAl: Hey.", "Al: Hi.\nBo:"],
    ),
    (
        ("detectable_format:json_format", {}),
        ['```JSON\n{"a": 1}\n```', "[1]"],
        ['{"a": NaN}', '{"a": 1, "a": 2}', 'Sure: {"a": 1}'],
    ),
    (("detectable_format:title", {}), ["<<Joy>>"], ["<< >> text"]),
    (
        ("detectable_format:constrained_response", {}),
        ["**My answer is no.**"],
        ["My answer is yes. My answer is no.", "My answer is yes. Or my answer is no", "No."],
    ),
    (
        ("detectable_content:number_placeholders", {"num_placeholders": 1}),
        ["Dear [name]"],
        ["[] [ ]", "[link](page)"],
    ),
    (
        ("detectable_content:postscript", {"postscript_marker": "P.S."}),
        ["Hi.\n**P.S.** Bye", "hi. p. s. bye"],
        ["A trip. S. Korea", "Hi. P.S.", "Hi. P.P.S. Bye", "P.S. Bye"],
    ),
    (
        ("detectable_content:number_numerals", {"num_numerals": 2, "relation": "exactly"}),
        ["2.5 of 1,000"],
        ["1, 2, 3"],
    ),
    (
        ("startend:first_word", {"first_word": "hello"}),
        ["**Hello** there", '"Hello," I said'],
        ["Hellos", "Oh hello"],
    ),
    (
        ("startend:last_word", {"last_word": "home"}),
        ["We went **home**.", "We went _home_", 'She said, "Home!"'],
        ["We went **homeward**.", "**Home** at last"],
    ),
    (
        ("startend:end_checker", {"end_phrase": "Any questions?"}),
        ["Done. **Any questions?**", '"any questions?"'],
        ["Any questions? Bye.", "Many questions?"],
    ),
    (("startend:quotation", {}), ['"Hi"', "“Hi”"], ['"', '""', '"Hi" I said']),
    (
        ("combination:repeat_prompt", {"prompt_to_repeat": "Name a fish."}),
        ["Name a fish.\nCod.", '"Name a fish." Cod.'],
        ["Name a fish.", "Sure. Name a fish. Cod."],
    ),
    (
        ("combination:two_responses", {}),
        ["Cod.\n******\nEel."],
        ["Cod.\n******\ncod", "a ****** b ****** c"],
    ),
    (
        ("language:response_language", {"language": "de"}),
        ["Guten Morgen, wie geht es dir?"],
        ["12345", "Good morning, how are you?"],
    ),
    (
        ("change_case:english_capital", {}),
        ["HELLO WORLD"],
        ["HELLO World", "123", "ICH HABE HEUTE KEINE ZEIT"],
    ),
    (("not:keywords:existence", {"keywords": ["cat"]}), ["Education."], ["A cat."]),
]


@pytest.mark.parametrize(
    ("constraint", "right", "wrong"), CASES, ids=[case[0][0] for case in CASES]
)
def test_replies_that_are_easy_to_misjudge(constraint, right, wrong):
    reasons = {reply: score_reply(contract(constraint), reply).reason for reply in right + wrong}
    assert reasons == dict.fromkeys(right, "ok") | dict.fromkeys(wrong, "constraint_broken")


def test_an_empty_reply_does_not_meet_a_ban():
    assert score_reply(contract(NO_COMMA), "").reason == "empty_reply"


def test_one_id_used_twice_is_checked_twice():
    verdict = score_reply(contract(words("at least", 20), words("at least", 2)), "Just three words")
    assert (verdict.passed, list(verdict.parts.values()), verdict.extracted) == (
        False,
        [False, True],
        "3",
    )


def test_null_arguments_are_ignored_and_whole_floats_are_counts():
    padded = {"relation": "at least", "num_words": 2.0, "keywords": None, "language": None}
    assert score_reply(contract((words("", 0)[0], padded), (NO_COMMA[0], {"letter": None})), "a b")


@pytest.mark.parametrize(
    "constraint",
    [
        ("keyword:cont", {}),
        ("not:not:punctuation:no_comma", {}),
        ("punctuation:no_comma", {"keyword": "a"}),
        ("length_constraints:word_range", {}),
        ("length_constraints:word_range", {"min_words": 9, "max_words": 3}),
        ("keywords:existence", {"keywords": []}),
        ("keywords:existence", {"keywords": [" "]}),
        ("keywords:existence", {"keywords": "cat"}),
        ("language:response_language", {"language": "xx"}),
        ("letters:forbidden", {"letter": "ab"}),
        ("detectable_format:checklist", {"num_items": 2, "num_checked": 3}),
        words("roughly", 5),
        words("at least", -1),
        words("at least", 2.5),
        words("at least", None),
    ],
)
def test_a_senseless_constraint_is_a_contract_error(constraint):
    with pytest.raises(ContractError):
        score_reply(contract(constraint), "Hello.")


TIDE = "keywords:frequency", {"keyword": "tide", "frequency": 3, "relation": "at least"}
SUBSTANCE = {
    "min_words": 20,
    "terms": ["moon"],
    "prompt_pieces": ["write about the sea", "use the word tide"],
}
GOOD = (
    "The moon drags each tide up the beach. When the tide turns, the sand lies bare again, and "
    "the birds feed until the next tide comes in."
)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (GOOD, "ok"),
        ("tide tide tide", "too_short"),
        (GOOD.replace("moon", "wind"), "off_topic"),
        ("The moon pulls the tide in. " * 4, "repetitive"),
        (f"{GOOD} Tide, tide, tide.", "repetitive"),
        (f"{GOOD} Zzzzzzzz.", "repetitive"),
        (f"Write about the sea. Use the word tide. {GOOD}", "echoed_prompt"),
        (
            "moon tide " + " ".join(f"x{n} tide" if n < 2 else f"x{n}" for n in range(20)),
            "not_prose",
        ),
    ],
)
def test_meeting_the_letter_is_not_enough(reply, reason):
    assert score_reply(contract(TIDE, substance=SUBSTANCE), reply).reason == reason


def test_a_reply_in_another_language_may_not_lapse_into_english():
    task = sample(FAMILY.name, "other_language")[0]
    mixed = task.solution[0]["content"] + " Wish you were here with me!"
    assert verdict_on(task, [mixed]).reason == "mixed_language"


def test_every_kind_is_generated():
    assert {rule.kind for rule in RULES if not rule.kind.startswith(NOT)} == set(CHECKS)
    assert len(CHECKS) >= 60


def tasks():
    return [task for bucket in FAMILY.buckets for task in sample(FAMILY.name, bucket.name)]


def test_each_near_miss_fails_the_part_that_it_aims_at():
    for task in tasks():
        for part, turns in near_misses(task):
            assert not verdict_on(task, turns).parts[part], (task.bucket, task.seed, part)


def test_the_number_of_constraints_follows_the_level():
    counts = {
        (task.difficulty, len(task.contract["kwargs"])) for task in map(FAMILY.make, range(100))
    }
    wanted = {"easy": [1], "medium": [2, 3, 4], "hard": [5, 6, 7]}
    assert counts == {(level, n) for level, numbers in wanted.items() for n in numbers}


def test_the_prompt_states_every_word_and_number_that_the_contract_holds():
    coded = {
        "relation",
        "let_relation",
        "capital_relation",
        "language",
        "marks",
        "descending",
        "level",
    }
    for task in tasks():
        prompt = task.messages[-1]["content"].replace("twice", "2").replace("once", "1")
        substance = task.contract["substance"]
        stated = [substance["min_words"], *substance["terms"]]
        for kind, arguments in zip(
            task.contract["instruction_id_list"], task.contract["kwargs"], strict=True
        ):
            # These are said in other words: "no digits", "third", or "at most 2" for "under 3".
            if not kind.startswith(NOT) and kind != "keywords:frequency":
                kept = [
                    v for k, v in arguments.items() if k not in coded and not re.match("nth|pos", k)
                ]
                stated += [
                    v for value in kept for v in (value if isinstance(value, list) else [value])
                ]
        assert [value for value in stated if str(value) not in prompt] == [], prompt


def test_pairs_that_would_leave_a_reader_unsure_are_never_drawn():
    unsure = [
        {"detectable_format:title", "startend:first_word"},
        {"detectable_format:title", "length_constraints:number_sentences"},
        {"change_case:english_lowercase", "startend:end_checker"},
        {"detectable_format:json_format", "length_constraints:number_words"},
        {"detectable_format:blockquote", "detectable_content:closing_hashtags"},
        {"detectable_format:blockquote", "startend:start_checker"},
    ]
    for task in (FAMILY.make(seed, levels={"easy": 0, "medium": 0}) for seed in range(1000)):
        assert not any(pair <= set(task.contract["instruction_id_list"]) for pair in unsure)


@pytest.mark.parametrize("bucket", ["include_phrase", "phrase_in_paragraph"])
def test_a_quoted_phrase_never_meets_a_rule_on_letter_case(bucket):
    for task in sample(FAMILY.name, bucket, 30):
        assert not any("change_case" in kind for kind in task.contract["instruction_id_list"])


def test_a_word_that_may_be_left_out_is_not_also_required():
    for task in sample(FAMILY.name, "not_exactly_once", 10):
        assert task.contract["kwargs"][0]["keyword"] not in task.contract["substance"]["terms"]


def test_problems_rarely_repeat():
    assert len({FAMILY.make(seed).group_id for seed in range(1000)}) >= 995


def test_verdicts_are_the_same_in_worker_threads():
    def passes(task):
        return verdict_on(task, task.solution).passed

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(passes, tasks()[::6]))
