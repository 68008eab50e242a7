import math
import re
from fractions import Fraction
from itertools import combinations, pairwise, permutations, product

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.planning_decomposition import FAMILY
from ds4_assets.grading.values import parse_money, parse_time
from tests.support.episodes import make, score_reply, verdict_on

NAME = FAMILY.name
STEPS = ["List what each job needs.", "Fix an order for them.", "Add up all the hours."]
PLAN = "## Plan\n" + "".join(f"{n}. {step}\n" for n, step in enumerate(STEPS, 1))
RESULT = "## Deliverable\nOrder: a1, b1, c1\nHours until b1 is done: 3"
GOAL = {
    "type": "sequencing",
    "hours": {"a1": 1, "b1": 2, "c1": 4},
    "before": [["a1", "b1"]],
    "due": {"c1": 7},
    "watched": "b1",
}
CONTRACT = {"family": NAME, "terms": ["order"], "goal": GOAL}


def tasks(bucket, count=10, levels=("easy", "medium", "hard")):
    for level, seed in product(levels, range(count)):
        task = make(NAME, bucket, level, seed)
        yield task, task.messages[1]["content"]


def passes(task, lines):
    plan = task.solution[0]["content"].partition("## Deliverable")[0]
    body = "\n".join(f"{key}: {value}" for key, value in lines.items())
    return verdict_on(task, [f"{plan}## Deliverable\n{body}"]).passed


def golds(task):
    return [value["value"] for value in task.contract["values"]]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (PLAN + RESULT, "ok"),
        (PLAN + "## Deliverable\nOrder: c1 → a1 → b1\n**Hours until b1 is done:** 7 hours", "ok"),
        (re.sub(r"(?m)^(\d)\.", r"**Step \1:**", PLAN) + RESULT, "ok"),
        (re.sub("## (.*)", r"**\1:**", PLAN + RESULT).replace("\n", "\r\n"), "ok"),
        (PLAN + "   1. first\n   2. second\n   3. third\n" + RESULT, "ok"),
        (PLAN + "## Work\n" + "1. Order: c1, b1\n" * 6 + RESULT, "ok"),
        (PLAN + RESULT.replace(" a1, b1, c1", "\n1. a1\n2. b1\n3. c1"), "ok"),
        (PLAN + "Done.", "no_deliverable"),
        (PLAN + "## Deliverable\nDone.", "no_deliverable"),
        (PLAN + "## Deliverable\nStatus: done", "no_answer"),
        (RESULT, "no_plan"),
        (RESULT + "\n" + PLAN, "no_plan"),
        (
            PLAN + "".join(f"{n}. Check it, pass {n}.\n" for n in (4, 5, 6)) + RESULT,
            "wrong_step_count",
        ),
        (PLAN.replace("3.", "5.") + RESULT, "misnumbered_steps"),
        (PLAN.replace(STEPS[0], STEPS[1].upper()) + RESULT, "repeated_step"),
        (PLAN.replace(STEPS[0], "Start.") + RESULT, "empty_step"),
        (PLAN.replace(STEPS[0], "go go go go") + RESULT, "empty_step"),
        (PLAN.replace("an order", "a border") + RESULT, "plan_off_topic"),
        (PLAN + RESULT.replace("a1, b1", "b1, a1"), "broken_constraint"),
        (PLAN + RESULT.replace("c1", "b1"), "broken_constraint"),
        (PLAN + RESULT.replace("c1", "d1"), "unknown_item"),
        (PLAN + RESULT.replace("a1, b1, c1", "a1, c1, b1"), "wrong_answer"),
        (PLAN + RESULT + "\nOrder: c1, a1, b1", "conflicting_answers"),
    ],
)
def test_verdicts(reply, reason):
    assert score_reply(CONTRACT, reply).reason == reason


@pytest.mark.parametrize(
    "change",
    [{"terms": []}, {"goal": None}, {"goal": GOAL | {"watched": "z"}}, {"goal": {"type": "maze"}}],
)
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        score_reply(CONTRACT | change, PLAN + RESULT)


@pytest.mark.parametrize("bucket", [bucket.name for bucket in FAMILY.buckets])
def test_a_prompt_says_so_exactly_where_any_valid_answer_passes(bucket):
    for task, prompt in tasks(bucket, 2):
        assert bool(re.search(r"\b[Aa]ny [^.]* will do", prompt)) == ("goal" in task.contract)
        assert ("need not be the cheapest" in prompt) == (bucket == "staff_rota")


def test_exactly_the_orders_that_the_prompt_allows_pass():
    for task, prompt in tasks("job_sequence", 4, ["easy"]):
        jobs = {x: (int(n), rest) for x, n, rest in re.findall(r"- (\w+) takes (\d+)(.*)", prompt)}
        watched = re.search(r"until (\w+) is done", prompt)
        for order in permutations(jobs):
            ends, valid = {}, True
            for job in order:
                hours, rest = jobs[job]
                ends[job] = hours + max(ends.values(), default=0)
                valid &= all(other in ends for other in jobs if other in rest)
                valid &= all(ends[job] <= int(due) for due in re.findall(r"by hour (\d+)", rest))
            lines = {"Order": ", ".join(order), f"Hours {watched[0]}": ends[watched[1]]}
            assert passes(task, lines) == valid
            assert not (valid and order == tuple(jobs))


def test_exactly_the_routes_that_the_prompt_allows_pass():
    for task, prompt in tasks("delivery_route", 8, ["easy"]):
        found = re.findall(r"- (\w+) at \((\d+), (\d+)\)", prompt)
        stops = {name: complex(int(x), int(y)) for name, x, y in found}
        parcels = re.findall(r"from the (\w+) must go to the (\w+)", prompt)
        for order in permutations(stops):
            legs = [b - a for a, b in pairwise([0j, *map(stops.get, order), 0j])]
            length = int(sum(abs(leg.real) + abs(leg.imag) for leg in legs))
            valid = length <= int(re.search(r"at most (\d+)", prompt)[1])
            valid &= all(order.index(a) < order.index(b) for a, b in parcels)
            assert passes(task, {"Route": ", ".join(order), "Distance": length}) == valid


def test_exactly_the_packings_that_the_prompt_allows_pass():
    for task, prompt in tasks("load_packing", 5, ["easy"]):
        limits = {van: int(kg) for van, kg in re.findall(r"(\w+ [AB]) takes up to (\d+)", prompt)}
        weights = {item: int(kg) for item, kg in re.findall(r"- (\w+), (\d+) kg", prompt)}
        one, other = re.search(r": the (\w+) and the (\w+)", prompt).groups()
        for vans in product(limits, repeat=len(weights)):
            home = dict(zip(weights, vans, strict=True))
            loads = {van: sum(weights[x] for x in home if home[x] == van) for van in limits}
            lines = {van: ", ".join(x for x in home if home[x] == van) or "none" for van in limits}
            valid = home[one] != home[other] and all(loads[van] <= limits[van] for van in limits)
            assert passes(task, lines | {f"{x} load": kg for x, kg in loads.items()}) == valid


def test_exactly_the_rotas_that_the_prompt_allows_pass():
    for task, prompt in tasks("staff_rota", 3, ["easy"]):
        staff = {
            x: (int(n), free) for x, n, free in re.findall(r"- (\w+) costs .(\d+)(.*)", prompt)
        }
        days = re.findall(r"(\w+day): <", prompt)
        for crew in product(staff, repeat=len(days)):
            rota = dict(zip(days, crew, strict=True))
            valid = all(day in staff[name][1] for day, name in rota.items())
            valid &= all(a != b for a, b in pairwise(crew)) and max(map(crew.count, crew)) <= 2
            assert passes(task, rota | {"Total pay": sum(staff[x][0] for x in crew)}) == valid


def test_exactly_the_best_selections_pass():
    for task, prompt in tasks("best_selection", 3, ["easy", "medium"]):
        budget = parse_money(re.search(r"[$€£][\d,]+", prompt)[0])
        found = re.findall(r"- (\w+), (\S+), score (\d+)", prompt)
        options = {name: (parse_money(cost), int(score)) for name, cost, score in found}
        apart = [set(pair) for pair in re.findall(r"both the (\w+) and the (\w+)", prompt)]
        picks = [x for size in range(1, len(options) + 1) for x in combinations(options, size)]
        totals = {pick: [sum(options[x][n] for x in pick) for n in (0, 1)] for pick in picks}
        legal = [p for p in picks if totals[p][0] <= budget and not any(a <= {*p} for a in apart)]
        best = max(totals[pick][1] for pick in legal)
        for pick, (cost, score) in totals.items():
            lines = {"Chosen": ", ".join(pick), "Total cost": cost, "Total score": score}
            assert passes(task, lines) == (pick in legal and score == best)


def chains(job, needs):
    return [[job], *([job, *rest] for x in needs[job] for rest in chains(x, needs))]


def test_slack_is_the_gap_to_the_longest_chain_through_a_job():
    for task, prompt in tasks("critical_path"):
        found = re.findall(r"- (\w+) takes (\d+) days? and needs (.*)", prompt)
        days = {job: int(count) for job, count, _ in found}
        needs = {job: [x for x in days if x in rest] for job, _, rest in found}
        every = [chain for job in days for chain in chains(job, needs)]
        longest = {job: max(sum(map(days.get, c)) for c in every if job in c) for job in days}
        length, critical, slack = golds(task)
        assert int(length) == max(longest.values())
        assert set(critical.split(", ")) == {job for job in days if longest[job] == int(length)}
        assert int(slack) == int(length) - longest[re.search(r"Slack of (\w+)", prompt)[1]]


def test_a_purchase_follows_from_the_prompt():
    for task, prompt in tasks("purchase_order"):
        spare = Fraction(next(iter(re.findall(r"at least (\d+)%", prompt)), 0)) / 100
        bulk = float(next(iter(re.findall(r"Buying (\d+)", prompt)), "inf"))
        packs, total = [], 0
        for part, stock, price, size in re.findall(
            r"- (\w+), (\d+) in stock, (\S+) .* (\d+)", prompt
        ):
            need = sum(
                int(re.search(rf"(\d+) {name}s", prompt)[1])
                * int(re.search(rf"(\d+) {part}", x)[1])
                for name, x in re.findall(r"Each (\w+) uses (.*?)\.", prompt)
            )
            packs.append(math.ceil((need * (1 + spare) - int(stock)) / int(size)))
            total += packs[-1] * parse_money(price) * Fraction(9 if packs[-1] >= bulk else 10, 10)
        assert list(map(parse_money, golds(task))) == [*packs, total]


def arrival(ready, legs, change):
    for first, every, takes in legs:
        ready = next(t for t in range(first, 3000, every) if t >= ready) + takes + change
    return ready - change


def test_each_departure_is_on_time_and_a_minute_later_is_not():
    for task, prompt in tasks("backward_itinerary", 20):
        due = parse_time(re.search(r"by (\S+)\.", prompt)[1])
        walk, change = (int(re.search(rf"{x} (\d+)", prompt)[1]) for x in ("walk", "at least"))
        found = re.findall(r"leaves at (\S+), then every (\d+) .* takes (\d+)", prompt)
        legs = [(parse_time(first), int(every), int(takes)) for first, every, takes in found]
        home, *departures = map(parse_time, golds(task))
        assert home + walk == departures[0]
        for at, time in enumerate(departures):
            assert arrival(time, legs[at:], change) <= due < arrival(time + 1, legs[at:], change)
