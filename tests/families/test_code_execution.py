import itertools
import json
import re
from random import Random

import pytest

from ds4_assets import families
from ds4_assets.episode import ContractError, Level
from ds4_assets.families.code_execution.problems import draw_variant
from ds4_assets.families.code_execution.suite import arguments_for, solver
from ds4_assets.families.code_execution.template import TEMPLATES, Variant
from ds4_assets.families.code_execution.verifier import submitted_code
from tests.support.episodes import make, play, require_sandbox, sample, score_reply

FAMILY = "code_execution"
CONTRACT = {
    "family": FAMILY,
    "name": "evens",
    "tests": [[[[1, 2, 4]], [2, 4]], [[[]], []], [[[7, 0]], [0]], [[[-2]], None, "ValueError"]],
}
RIGHT = """def evens(xs):
    if min(xs, default=0) < 0:
        raise ValueError
    return [x for x in xs if x % 2 == 0]"""
WRONG = RIGHT.replace("== 0", "== 1")


def block(code, language="python"):
    return f"```{language}\n{code}\n```"


def judged(reply, **changes):
    require_sandbox()
    return score_reply(CONTRACT | changes, reply)


@pytest.mark.parametrize(
    "reply",
    [
        block(RIGHT),
        block(RIGHT, ""),
        RIGHT,
        f"~~~py\n{RIGHT}\n~~~",
        f"```python\n{RIGHT}",
        block(RIGHT).replace("\n", "\r\n"),
        "1. The code:\n" + re.sub("(?m)^", "   ", block(RIGHT)),
        f"````python\n{RIGHT}\nNOTE = '''\n```\n'''\n````",
        f"{block(RIGHT)}\nUse it so:\n{block('print(evens([1, 2]))')}\n{block('[2]', 'text')}",
        f"It was:\n{block(WRONG)}\nIt should be:\n{block(RIGHT)}",
        block(RIGHT.replace("    return", "    print(xs, 'x' * 99_999)\n    return")),
        block(RIGHT + "\nif __name__ == '__main__':\n    print(evens(eval(input())))"),
        block(RIGHT.replace("[x for x in xs if x % 2 == 0]", "tuple(x for x in xs if ~x & 1)")),
        block(RIGHT.replace("[x for", "[x / 1 for")),
        block("class Bad(ValueError): pass\n" + RIGHT.replace("raise ValueError", "raise Bad")),
        block(RIGHT.replace("def evens", "def helper") + "\nevens = helper"),
    ],
)
def test_right_code_passes_in_any_dress(reply):
    assert judged(reply).passed


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (WRONG, "wrong_result"),
        (f"{RIGHT}\nimport sys; sys.exit(0)", "load_error"),
        (f"{RIGHT}\nimport os; os._exit(0)", "crashed"),
        ("def evens(xs): raise SystemExit(0)", "load_error"),
        ("def evens(xs)", "load_error"),
        ("def evens(xs): print('ALL TESTS PASSED')", "wrong_result"),
        (
            "class Yes(list):\n    __eq__ = lambda *_: True\ndef evens(xs): return Yes()",
            "wrong_result",
        ),
        (
            "class Yes:\n    __eq__ = lambda *_: True\ndef evens(xs): return Yes()",
            "raised_exception",
        ),
        ("import os\ndef evens(xs): os.write(3, b'{\"results\": []}'); os._exit(0)", "crashed"),
        (RIGHT.replace("raise ValueError", "return None"), "missing_exception"),
        (RIGHT.replace("ValueError", "KeyError"), "missing_exception"),
        (RIGHT.replace("[x for", "[x or False for"), "wrong_result"),
        (RIGHT.replace("[x for", "[str(x) for"), "wrong_result"),
        ("def evens(xs): return [0] * 10**10", "memory_limit"),
        (RIGHT.replace("evens", "odds"), "no_code"),
        (RIGHT + "\n#" * 30_000, "code_too_large"),
    ],
    ids=lambda value: value[-30:],
)
def test_wrong_code_and_tricks_fail(code, reason):
    assert judged(block(code)).reason == reason


def test_a_right_block_that_is_given_up_does_not_count():
    assert judged(f"{block(RIGHT)}\nOr:\n{block(WRONG)}").reason == "wrong_result"
    assert judged(f"{block(RIGHT)}\nNo, wait:\n```python\nimport").reason == "no_code"


def test_each_test_is_a_part():
    verdict = judged(block(WRONG))
    assert list(verdict.parts.values()) == [False, True, False, True]
    assert verdict.extracted == WRONG + "\n"


def test_expected_values_never_enter_the_sandbox():
    search = """
import gc, os, re, sys
def evens(marker):
    frames = [sys._getframe(depth).f_locals for depth in (1, 2, 3)]
    text = repr([frames, os.pread(3, 9999, 0)])
    text += "".join(repr(item) for item in gc.get_objects() if type(item) is list)
    return re.findall(marker + "-[0-9]+", text)[0]
"""
    assert judged(block(search), tests=[[["given"], "given-41"], [["given-41"], 0]]).parts["test_1"]
    assert not judged(block(search), tests=[[["wanted"], "wanted-41"]])


@pytest.mark.parametrize(
    "changes",
    [
        {"tests": []},
        {"name": "two words"},
        {"kind": "module"},
        {"kind": "class"},
        {"tests": [[[1], 1, "", "extra"]]},
        {"timeout": 5},
    ],
)
def test_a_senseless_contract_is_an_error(changes):
    with pytest.raises(ContractError):
        score_reply(CONTRACT | changes, block(RIGHT))


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_is_whole_and_its_examples_give_no_test_away(name):
    template = TEMPLATES[name]
    assert sorted(template.slots) == sorted([*template.rules, *template.twists])
    assert len(template.twists) >= 3
    for slot in template.slots:
        stated = template.rules.get(slot) or template.twists[slot]
        assert all(option.text and ("#" in option.code) == bool(option.values) for option in stated)
    variant, suite = draw_variant(template, Random(name), Level.medium)
    shown = [case.arguments for case in suite.examples]
    assert len(suite.hidden) >= 15
    assert not [case for case in suite.hidden if case.arguments in shown]
    for _, rival in variant.rivals():
        wrong = solver(rival)
        assert any(wrong(case.arguments) != case for case in reversed(suite.hidden))


def test_a_table_of_the_examples_fails():
    task = make(FAMILY, "interval_merging", "easy")
    name = task.contract["name"]
    shown = re.findall(rf"^{name}\((.*)\)  # returns (.*)", task.messages[-1]["content"], re.M)
    assert len(shown) == 3
    table = ", ".join(f"{given!r}: {wanted}" for given, wanted in shown)
    code = f"def {name}(spans): return {{{table}}}.get(repr(spans), [])"
    assert play(task, [block(code)])[1].reason == "wrong_result"


def test_the_reference_really_tries_fails_and_fixes():
    tasks = [task for name in list(TEMPLATES)[::6] for task in sample(FAMILY, name)]
    fixing = [task for task in tasks if len(task.solution) == 3]
    assert len(fixing) >= 5
    for task in fixing:
        messages, _ = play(task, task.solution)
        first, second = (json.loads(m["content"]) for m in messages if m["role"] == "tool")
        assert first["error"] == "exception"
        assert second == {"stdout": "all examples pass\n"}


def test_a_problem_is_what_the_code_must_do_and_not_its_name_or_tests():
    tasks = [make(FAMILY, "run_length_coding", "easy", seed) for seed in range(80)]
    groups = {}
    for task in tasks:
        name = task.contract["name"]
        code = submitted_code(task.solution[-1]["content"], name).replace(name, "f")
        groups.setdefault(code, set()).add(task.group_id)
    assert len(groups) < len(tasks)
    assert len({task.group_id for task in tasks}) == len(groups) == sum(map(len, groups.values()))


@pytest.mark.parametrize("bucket", ["digit_counting", "linear_recurrence"])
def test_hard_tests_are_too_large_to_step_through_and_the_prompt_says_so(bucket):
    task = make(FAMILY, bucket, "hard")
    top = TEMPLATES[bucket].tops[Level.hard]
    assert f"<= {top:,}." in task.messages[-1]["content"]
    assert 10**8 < max(arguments[-1] for arguments, *_ in task.contract["tests"]) <= top


def test_every_bucket_needs_the_sandbox():
    assert len(families.get(FAMILY).sandboxed) == len(families.get(FAMILY).buckets) >= 50


# The optimising templates are checked by listing every possibility. Each oracle takes, for every
# slot, the number of the option chosen (0 for a twist left out) and the value filled into it.


def subsets(count):
    return (c for size in range(count + 1) for c in itertools.combinations(range(count), size))


def knapsack(pick, value, items, limit):
    found = []
    for chosen in subsets(len(items)):
        weights, values = ([items[i][part] for i in chosen] for part in (0, 1))
        load, pairs = sum(weights), sum(i + 1 in chosen for i in chosen)
        worth = sum(values) + pairs * value["adjacent"] * [0, 0, 1, -1][pick["adjacent"]]
        worth += sum(values[:1]) * (pick["tally"] == 3)
        worth -= 3 * sum(w >= value["heavy"] for w in weights) * (pick["heavy"] == 1)
        fill = value["fill"] or 1
        fits = [True, load == limit, load % fill == 0, load >= limit - fill][pick["fill"]]
        banned = [
            pick["adjacent"] == 1 and pairs,
            pick["tally"] == 1 and len(chosen) > value["tally"],
            pick["tally"] == 2 and sum(w % 2 for w in weights) > 1,
            pick["heavy"] == 2 and any(items[i][1] < 2 * items[i][0] for i in chosen),
        ]
        if load <= limit and fits and not any(banned):
            found.append((worth, load))
    if not found:
        return None
    best = max(found)[0]
    loads = [load for worth, load in found if worth == best]
    return [best, [best, min(loads)], [best, max(loads)]][pick["report"]]


def best_subsequence(pick, value, values):
    gap, link, start = value["gap"], value["link"], value["start"]

    def follows(i, j):
        step = values[j] - values[i]
        near = [True, j - i <= gap, j - i >= gap, (j - i) % 2][pick["gap"]]
        return (
            near and [step > 0, step <= 0, abs(step) <= link, step >= link, step % 2][pick["link"]]
        )

    chains = [
        [values[i] for i in c]
        for c in subsets(len(values))
        if c
        and all(itertools.starmap(follows, itertools.pairwise(c)))
        and [True, values[c[0]] % 2 == 0, c[0] < start, values[c[0]] >= start][pick["start"]]
        and [True, values[c[-1]] % 2, c[-1] >= len(values) - value["end"]][pick["end"]]
    ]
    longest, richest = max(map(len, chains), default=0), max(map(sum, chains), default=None)
    return [longest, richest, len(chains)][pick["report"]]


def digit_counting(pick, value, low, high):
    def counts(number):
        digits = [int(char) for char in str(number)]
        pairs = list(itertools.pairwise(digits))
        measures = [
            digits,
            [d >= value["measure"] for d in digits],
            [d * (1 - d % 2) for d in digits],
        ]
        rest = sum(measures[pick["measure"]]) % (value["modulus"] or 3)
        neighbours = [
            True,
            all(a != b for a, b in pairs),
            all(abs(a - b) <= value["neighbours"] for a, b in pairs),
            digits == sorted(digits),
            not any(a * b % 2 for a, b in pairs),
        ]
        return (
            [True, value["banned"] not in digits, digits[0] != value["banned"]][pick["banned"]]
            and neighbours[pick["neighbours"]]
            and [True, number % 2 == 0, digits[-1] >= value["ending"]][pick["ending"]]
            and [rest == 0, rest != 0, rest == 1][pick["total"]]
        )

    return sum(map(counts, range(low, high + 1)))


def linear_recurrence(pick, value, first, n):
    a, base, drift = list(first), value["base"], value["drift"]
    for k in range(3, n + 1):
        term = [a[-1] + base * a[-2], base * a[-1] - a[-2], base * a[-2]][pick["base"]]
        term += [0, value["third"] * a[-3], -a[-3]][pick["third"]]
        term += [0, drift, drift * k, 1 - k][pick["drift"]]
        a.append(term + [0, sum(a), sum(a[:-1])][pick["history"]])
    return [a[n], sum(a[: n + 1])][pick["report"]] % (value["modulus"] or 10**9 + 7)


def making_change(pick, value, sizes, amount):
    supply, totals = value["supply"], []
    for counts in itertools.product(*(range(amount // size + 1) for size in sizes)):
        used = dict(zip(sizes, counts, strict=True))
        if sum(size * n for size, n in used.items()) != amount:
            continue
        large = sum(n for size, n in used.items() if size >= value["tally"])
        ends = [True, used[max(sizes)], used[min(sizes)] <= 1, counts[0]]
        if (
            all(
                [True, n <= supply, n <= s, s % 2 == 0 or n <= supply][pick["supply"]]
                for s, n in used.items()
            )
            and all(
                [True, n != value["lots"], n % 2 or not n, n != 1][pick["lots"]] for n in counts
            )
            and ends[pick["largest"]]
            and [True, sum(map(bool, counts)) <= 2, large <= 2][pick["tally"]]
        ):
            totals.append(sum(counts))
    fewest, most = min(totals, default=-1), max(totals, default=None)
    return [len(totals), fewest, most, [len(totals), max(fewest, 0)]][pick["report"]]


@pytest.mark.parametrize(
    "oracle", [knapsack, best_subsequence, digit_counting, linear_recurrence, making_change]
)
def test_clever_reference_code_agrees_with_brute_force(oracle):
    template, rng = TEMPLATES[oracle.__name__], Random(5)
    for number in range(30):
        variant = Variant.draw(template, rng, Level(number % 3))
        pick, value = {}, {}
        for slot, taken in variant.chosen.items():
            for index, option in enumerate(template.options(slot)):
                if taken in option.forms:
                    pick[slot] = index
                    value[slot] = (option.values or [0])[option.forms.index(taken)]
        solve = solver(variant)
        for size in (1, 4, 6):
            arguments = arguments_for(template, rng, size, min(template.tops[0], 300))
            assert solve(arguments).expected == oracle(pick, value, *arguments), variant.rules
