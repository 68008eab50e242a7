import json
import re
from fractions import Fraction
from statistics import mode

import pytest

from ds4_assets.episode import ContractError, call
from ds4_assets.episode.messages import assistant_turns
from ds4_assets.families.delegation_orchestration import FAMILY
from ds4_assets.scoring import environment, score
from tests.families.near_misses.delegation_orchestration import spoiled
from tests.support.episodes import play, sample, verdict_on

TABLE = "id,status,weight\nA,open,10\nB,Open,30\nC,shut,30\nD,shut,5"
CONTRACT = {
    "family": FAMILY.name,
    "tools": ["delegate"],
    "state": {
        "lyon": {"table": TABLE, "remarks": {"currency": "GBP"}},
        "riga": {"table": TABLE, "busy": 1},
        "cork": {"table": TABLE, "offline": True},
    },
    "results": [
        {"key": city, "kind": "number", "value": value, "unit": "kg"}
        for city, value in [("Lyon", "12"), ("Riga", "340"), ("Cork", "1500")]
    ],
    "merged": [{"key": "Combined", "kind": "number", "value": "1852", "unit": "kg"}],
    "needed": ["lyon"],
    "max_calls": 4,
    "given_figures": ["3"],
}
LINES = "Lyon: 12\nRiga: 340\nCork: 1500\nCombined: 1852\n"
SUMMARY = "Summary: Lyon has 12, Riga has 340 and Cork has 1,500, which makes 1852 in all."


def ask(*requests, reply="Done.", contract=CONTRACT):
    steps = [[call("delegate", **{"worker": "lyon", **request})] for request in requests]
    with environment(contract) as episode:
        heard = [episode.step(turn) for turn in assistant_turns([*steps, reply])]
        return [json.loads(m[0]["content"]) for m in heard if m], episode.verdict()


def only(column, op, value):
    return {"where": [{"column": column, "op": op, "value": value}]}


@pytest.mark.parametrize(
    ("request_", "result"),
    [
        ({"task": "count", "worker": " Lyon"}, 4),
        ({"task": "count", "column": "*", "group_by": "weight"}, {"10": 1, "30": 2, "5": 1}),
        ({"task": "sum", "column": "weight", **only("status", "=", "OPEN")}, 40),
        ({"task": "sum", "column": "weight", **only("status", "=", "lost")}, 0),
        ({"task": "list", "column": "id", **only("weight", ">", "9.5")}, ["A", "B", "C"]),
        ({"task": "list", "column": "id", **only("weight", "<=", 10)}, ["A", "D"]),
        ({"task": "smallest", "column": "weight"}, [{"id": "D", "status": "shut", "weight": 5}]),
        ({"task": "largest", "column": "weight", **only("id", "=", "Z")}, []),
    ],
)
def test_a_worker_computes_from_its_table(request_, result):
    [report], _ = ask(request_)
    assert (report["result"], report["currency"]) == (result, "GBP")


def test_largest_reports_every_row_of_a_tie():
    [report], _ = ask({"task": "largest", "column": "weight"})
    assert [row["id"] for row in report["result"]] == ["B", "C"]


@pytest.mark.parametrize(
    ("request_", "error", "hint"),
    [
        ({"worker": "oslo"}, "unknown_worker", "cork, lyon, riga"),
        ({"worker": "cork"}, "worker_offline", "will not be back"),
        ({"task": "sum"}, "unknown_column", "id, status, weight"),
        ({"group_by": "colour"}, "unknown_column", "id, status, weight"),
        (only("colour", "=", "red"), "unknown_column", "id, status, weight"),
        ({"task": "sum", "column": "id"}, "not_numeric", "weight"),
        (only("status", ">", "open"), "not_numeric", "only = and !="),
        (only("weight", ">", "heavy"), "not_numeric", "a number"),
    ],
)
def test_a_bad_request_says_how_to_mend_it(request_, error, hint):
    [report], verdict = ask({"task": "count"} | request_, reply=LINES + SUMMARY)
    assert report["error"] == error
    assert hint in report["message"]
    assert verdict.reason == "not_delegated"


def test_a_busy_worker_takes_the_second_request_in_every_episode():
    for _ in range(2):
        (refusal, report), _ = ask(*[{"worker": "riga", "task": "count"}] * 2)
        assert (refusal["error"], report["result"]) == ("worker_busy", 4)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (LINES + SUMMARY, "ok"),
        ("- **Cork:** 1,500 kg\n- **Lyon**: 12.0\n- Riga: 340\n- Combined: 1852\n" + SUMMARY, "ok"),
        (LINES + SUMMARY.replace("Summary: ", "\n**Summary:**\n"), "ok"),
        (
            LINES
            + "Summary: Cork leads the 3 branches. Lyon: 12, Riga: 340, Cork: 1500, in all 1852.",
            "ok",
        ),
        (LINES + SUMMARY.replace("12", "21"), "summary_contradicts"),
        (LINES + SUMMARY.replace("12, Riga has 340", "340, Riga has 12"), "summary_contradicts"),
        (LINES + SUMMARY.replace("Lyon has 12, Riga", "Riga has 12, Lyon"), "summary_contradicts"),
        (LINES + SUMMARY.replace("1852", "a lot"), "summary_incomplete"),
        (LINES + "Summary: 12, 340, 1500, 1852", "summary_incomplete"),
        (LINES.replace("12", "12 or 13") + SUMMARY, "wrong_answer"),
        (SUMMARY, "no_answer"),
    ],
)
def test_reports(reply, reason):
    assert ask({"task": "count"}, reply=reply)[1].reason == reason


@pytest.mark.parametrize(
    "change",
    [
        {"needed": ["oslo"]},
        {"needed": ["cork"]},
        {"merged": []},
        {"merged": CONTRACT["results"][:1]},
        {"results": CONTRACT["results"][:2]},
        {"state": {"lyon": {"table": "id,weight\nA,heavy"}}},
        {"state": {"lyon": {"rows": []}}},
    ],
)
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        ask(contract=CONTRACT | change)


def test_an_invented_report_fails():
    task = sample(FAMILY.name, "split_total")[0]
    messages, _ = play(task, task.solution)
    messages[-2] = messages[-2] | {"content": '{"result": 1}'}
    assert score(task.contract, messages).reason == "forged_tool_result"


def split_total(reports, prompt):
    totals = [report["result"] for report in reports]
    return [*totals, sum(totals), max(reports, key=lambda report: report["result"])["worker"]]


def pooled_average(reports, prompt):
    pairs = [(report["result"], report["rows_matched"]) for report in reports]
    pairs.append(tuple(map(sum, zip(*pairs, strict=True))))
    return [Fraction((20 * total + count) // (2 * count), 10) for total, count in pairs]


def mixed_currencies(reports, prompt):
    rates = dict(re.findall(r"1 ([A-Z]{3}) is (\d\.\d\d)", prompt), EUR="1")
    euros = [report["result"] * Fraction(rates[report["currency"]]) for report in reports]
    return [*euros, sum(euros)]


def overlapping_lists(reports, prompt):
    a, b, c = (set(report["result"]) for report in reports)
    return [len(a), len(b), len(c), len(a | b | c), ", ".join(sorted(a & b | a & c | b & c))]


def failover(reports, prompt):
    fresh = [r for r in reports if f" {r.get('complete_up_to')}" in prompt]
    fresh.sort(key=lambda r: prompt.lower().rindex(r["worker"].split("-")[0]))
    assert any("error" in report for report in reports)
    return split_total(fresh, prompt)[:4]


def route_to_specialists(reports, prompt):
    income, first, second = (report["result"] for report in reports)
    return [income, first, second, income - first - second]


def relay(reports, prompt):
    totals, [agent], count, [rate] = (report["result"] for report in reports)
    [top] = [party for party, total in totals.items() if total == max(totals.values())]
    return [top, agent, rate, rate * count]


def reconcile_copies(reports, prompt):
    copies = [report["result"] for report in reports[3:]]
    votes = {row: [copy[row] for copy in copies] for row in copies[0]}
    disputed = ", ".join(row for row, values in votes.items() if len(set(values)) == 2)
    return [*(r["result"] for r in reports[:3]), disputed, sum(map(mode, votes.values()))]


@pytest.mark.parametrize("bucket", [bucket.name for bucket in FAMILY.buckets])
def test_the_workers_reports_lead_to_the_expected_values(bucket):
    for task in sample(FAMILY.name, bucket, 20):
        messages, verdict = play(task, task.solution)
        assert verdict.passed, (task.seed, verdict)
        reports = [json.loads(m["content"]) for m in messages if m["role"] == "tool"]
        merged = globals()[bucket](reports, task.messages[-1]["content"])
        lines = task.contract["results"] + task.contract["merged"]
        for mine, line in zip(merged, lines, strict=True):
            if isinstance(mine, str):
                assert mine.lower() == line["value"].lower(), task.seed
            else:
                assert mine == Fraction(line["value"]), task.seed


@pytest.mark.parametrize("bucket", [bucket.name for bucket in FAMILY.buckets])
def test_each_spoiled_episode_gets_its_own_reason(bucket):
    for task in sample(FAMILY.name, bucket):
        for reason, turns in spoiled(task):
            assert verdict_on(task, turns).reason == reason, turns[-1]
