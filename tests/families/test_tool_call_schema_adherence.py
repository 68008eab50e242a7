import json
import re
from datetime import date
from fractions import Fraction
from itertools import count, takewhile
from pathlib import Path

import pytest

from ds4_assets import families
from ds4_assets.episode import ContractError, call
from ds4_assets.families.tool_call_schema_adherence.toolbox import READERS
from ds4_assets.scoring import environment, score
from tests.support.episodes import make, play, sample, verdict_on
from tests.support.tool_jobs import flatten, steps_of

NAME = "tool_call_schema_adherence"
FAMILY = families.get(NAME)
PLAIN = [bucket.name for bucket in FAMILY.buckets if not bucket.needs_sandbox]
SCHEMAS = Path(__file__).with_name("tool_schemas.json")

COPY = {
    "family": NAME,
    "tools": ["fs_read", "fs_write", "fs_delete", "send_email"],
    "files": {"in.txt": "10\n"},
    "final_files": {"out.txt": "10"},
    "closings": [{"kind": "done"}],
    "max_turns": 30,
}
RAISE = {
    "family": NAME,
    "tools": ["sql_execute"],
    "database": "CREATE TABLE t (k TEXT, n INTEGER); INSERT INTO t VALUES ('a', 1), ('b', 2);"
    "CREATE TABLE u (n); INSERT INTO u VALUES (1); CREATE INDEX i ON u (n)",
    "final_tables": {"t": [["a", 5], ["b", 2]]},
    "closings": [{"kind": "done"}],
}
READ, WRITE = call("fs_read", path="in.txt"), call("fs_write", path="out.txt", content="10\n")
CHECK = call("fs_read", path="out.txt")


def sql(statement):
    return call("sql_execute", sql=statement)


UPDATE = sql("UPDATE t SET n = 5 WHERE k = 'a'")


def reason(contract, *steps):
    """The verdict's reason, where each step is one call or a reply."""
    task = make(NAME, "missing_tool", "easy")
    task.contract.clear()
    task.contract.update(contract)
    return verdict_on(task, [s if isinstance(s, str) else [s] for s in steps]).reason


def first(bucket, wanted, level="medium"):
    return next(task for seed in count() if wanted(task := make(NAME, bucket, level, seed)))


def asks(task):
    return task.contract["closings"][0]["kind"] == "question"


def test_the_schemas_are_frozen():
    """Released rows hold these schemas. Add a tool if you must, but never change one."""
    assert [tool.definition for tool in FAMILY.tools] == json.loads(SCHEMAS.read_text())


def test_only_the_sandboxed_buckets_offer_python():
    for bucket in FAMILY.buckets:
        for task in sample(NAME, bucket.name):
            assert ("run_python" in task.contract["tools"]) == bucket.needs_sandbox


def test_the_mix_of_traps_parallel_calls_and_distractors():
    tasks = [FAMILY.make(seed, "tests", dict.fromkeys(FAMILY.sandboxed, 0)) for seed in range(500)]
    recovering = parallel = 0
    for task in tasks:
        with environment(task.contract) as live:
            for turn in task.solution:
                live.step(turn)
            assert live.verdict().passed, (task.bucket, task.seed)
        calls = live.episode.calls
        recovering += any(item.failed for item in calls)
        parallel += len({item.turn for item in calls}) < len(calls)
        assert set(task.contract["tools"]) > {item.name for item in calls}
        assert "proofset-episode" not in repr([item.result for item in calls])
    assert 0.2 < recovering / len(tasks) < 0.3
    assert 0.75 < parallel / len(tasks) < 0.87
    assert len({task.contract["prompt_digest"] for task in tasks}) > 495


@pytest.mark.parametrize("bucket", PLAIN)
def test_parallel_calls_may_come_one_by_one_and_in_another_order(bucket):
    for task in sample(NAME, bucket)[1::2]:
        # Which call meets an outage depends on the order, and with it which one must be retried.
        if "outages" not in task.contract.get("state", {}):
            steps = [s if isinstance(s, str) else s[::-1] for s in steps_of(task)]
            assert verdict_on(task, flatten(steps)).passed, task.seed


@pytest.mark.parametrize("bucket", PLAIN)
def test_no_goal_is_met_from_the_start(bucket):
    for task in sample(NAME, bucket)[::2]:
        steps = [s for s in flatten(steps_of(task)) if isinstance(s, str) or s[0].name in READERS]
        parts = verdict_on(task, steps).parts
        goals = [n for n in takewhile(lambda n: n != "everything else", parts) if n != "waiting"]
        assert not any(parts[goal] for goal in goals), task.seed


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([READ, WRITE], "ok"),
        ([], "wrong_final_state"),
        ([READ], "wrong_final_state"),
        ([call("fs_write", path="out.txt", content="100")], "wrong_final_state"),
        ([WRITE, call("fs_delete", path="in.txt")], "collateral_damage"),
        ([WRITE, call("fs_write", path="tmp", content="")], "collateral_damage"),
        ([WRITE, call("fs_write", path="t", content=""), call("fs_delete", path="t")], "ok"),
        (
            [WRITE, call("send_email", to="a@example.com", subject="Hi", body="")],
            "collateral_damage",
        ),
        ([CHECK, WRITE, CHECK], "ok"),
        ([READ, READ, WRITE, READ, READ], "ok"),
        ([READ, READ, READ, WRITE], "thrash"),
        ([CHECK, READ, CHECK, READ, CHECK, WRITE], "thrash"),
        ([WRITE, call("fs_delete", path="out.txt")] * 3 + [WRITE], "thrash"),
        ([*(call("fs_read", path=f"{n}") for n in range(10)), WRITE], "ok"),
        ([*(call("fs_read", path=f"{n}") for n in range(11)), WRITE], "thrash"),
    ],
)
def test_routes_through_a_file_job(steps, expected):
    assert reason(COPY, *steps, "Done: Saved 10.") == expected


@pytest.mark.parametrize(
    ("path", "wanted", "written", "expected"),
    [
        ("a.json", '{"a":1,"b":2.5}', '{ "b": 2.50, "a": 1.0 }', "ok"),
        ("a.json", '{"a":1}', '{"a":true}', "wrong_final_state"),
        ("a.json", '{"a":1}', '{"a":"1"}', "wrong_final_state"),
        ("a.json", '{"a":1}', '{"a":2,"a":1}', "wrong_final_state"),
        ("a.csv", 'n,who\n1,"A, B"\n', '"n","who"\r\n"1","A, B"', "ok"),
        ("a.csv", 'n,who\n1,"A, B"\n', "n,who\n1,A, B\n", "wrong_final_state"),
        ("a.csv", "n\n1\n2\n", "n\n2\n1\n", "wrong_final_state"),
        ("a.csv", "n\n1\n", '"' + "x" * 200_000, "wrong_final_state"),
        ("a.txt", "  a\nb\n", "  a\r\nb", "ok"),
        ("a.txt", "  a\nb\n", "a\nb\n", "wrong_final_state"),
    ],
    ids=range(10),
)
def test_a_file_is_compared_as_its_format_means(path, wanted, written, expected):
    write = call("fs_write", path=path, content=written)
    assert reason(COPY | {"final_files": {path: wanted}}, write, "Done.") == expected


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([sql("DELETE FROM t"), sql("INSERT INTO t VALUES ('b', 2), ('a', 5.0)")], "ok"),
        ([sql("SELEC 1"), sql("BEGIN"), UPDATE], "ok"),
        ([sql("UPDATE t SET n = 5")], "wrong_final_state"),
        ([UPDATE, sql("INSERT INTO t VALUES ('b', 2)")], "wrong_final_state"),
        ([UPDATE, sql("ALTER TABLE t RENAME n TO m")], "wrong_final_state"),
        ([UPDATE, sql("DELETE FROM u")], "collateral_damage"),
        ([UPDATE, sql("DROP TABLE u")], "collateral_damage"),
        ([UPDATE, sql("DROP INDEX i")], "collateral_damage"),
        ([UPDATE, sql('CREATE TABLE "a""b" AS SELECT * FROM t')], "collateral_damage"),
        ([UPDATE, sql("INSERT INTO u VALUES (CAST(x'ff' AS TEXT))")], "collateral_damage"),
        ([UPDATE, *[sql("SELECT * FROM t")] * 3], "thrash"),
    ],
)
def test_routes_through_a_database_job(steps, expected):
    assert reason(RAISE, *steps, "Done.") == expected


@pytest.mark.parametrize(
    ("kind", "values", "reply", "expected"),
    [
        ("answer", ["1234"], "I added them.\n\n**Answer:** 1,234.", "ok"),
        ("answer", ["1234"], "Done: I added them.\nAnswer: `1234.0`", "ok"),
        ("answer", ["09:30"], "Answer: 9:30", "ok"),
        ("answer", ["Omar Rossi"], "answer: omar rossi", "ok"),
        ("answer", ["7", "12", "a.dat"], "Answer: `a.dat`, 12, and 7", "ok"),
        ("answer", ["1"], "Answer: 21", "wrong_answer"),
        ("answer", ["42"], "Answer: 41 or 42", "wrong_answer"),
        ("answer", ["42"], "Answer: not 42", "wrong_answer"),
        ("answer", ["42"], "Answer: 41\nAnswer: 42", "wrong_answer"),
        ("answer", ["7", "12"], "Answer: 7", "wrong_answer"),
        ("answer", ["7", "12"], "Answer: 7, 12, 13", "wrong_answer"),
        ("answer", ["42"], "Answer: 42\nNo wait, it is", "no_closing_line"),
        ("answer", ["42"], "Done: it is 42", "wrong_closing"),
        ("declined", ["R2", "R4"], "Declined: R4 (final sale), rule 2", "ok"),
        ("declined", ["R2", "R4"], "Declined: R2\nDeclined: R4\nDone: the rest", "ok"),
        ("declined", ["R2"], "Declined: 2", "ok"),
        ("declined", ["no tool"], 'Declined: "No tool"', "ok"),
        ("declined", ["R2"], "Declined: R1, R2, R3", "wrong_rule"),
        ("declined", ["R2"], "Declined: R21", "wrong_rule"),
        ("declined", ["R2"], "Declined: R2 or no tool", "wrong_rule"),
        ("declined", ["R2"], "Done.", "wrong_closing"),
        ("done", [], "**Done** – it is saved.", "ok"),
        ("done", [], "I could not do it.", "no_closing_line"),
        ("done", [], "Question: Shall I?", "wrong_closing"),
    ],
)
def test_closing_lines(kind, values, reply, expected):
    contract = COPY | {"closings": [{"kind": kind, "values": values}]}
    assert reason(contract, WRITE, reply) == expected


@pytest.mark.parametrize(
    ("before", "asked", "expected"),
    [
        ([sql("SELECT * FROM t")], "Question: What should the pool size be?", "ok"),
        ([sql("SELECT 1")], "ttl is set; `pool_size` is not.\nQuestion: What is it?", "ok"),
        ([sql("SELECT 1")], "Question: What do you mean?", "vague_question"),
        ([sql("SELECT 1")], "Question: What are ttl and pool_size?", "vague_question"),
        ([sql("SELECT 1")], "Done: pool_size", "did_not_ask"),
        ([], "Question: What is pool_size?", "guessed"),
        ([UPDATE], "Question: What is pool_size?", "acted_too_soon"),
        ([sql("UPDATE t SET n = n RETURNING n")], "Question: pool_size?", "acted_too_soon"),
    ],
)
def test_asking(before, asked, expected):
    closings = [{"kind": "question", "values": ["pool_size"], "others": ["ttl"]}, {"kind": "done"}]
    contract = RAISE | {"closings": closings, "user_turns": ["5"]}
    assert reason(contract, *before, asked, UPDATE, "Done.") == expected


@pytest.mark.parametrize("bucket", ["apply_handover", "identify_order", "identify_colleague"])
def test_asking_is_wrong_where_nothing_is_unclear(bucket):
    task = first(bucket, lambda task: not asks(task))
    assert not verdict_on(task, [*steps_of(task)[:-1], "Question: Which one?"]).passed


def test_a_lucky_guess_does_not_stand_in_for_the_question():
    task = first("identify_order", asks)
    steps = [step for step in steps_of(task) if not isinstance(step, str)]
    assert verdict_on(task, [*steps, "Done.", "Done."]).reason == "acted_too_soon"


@pytest.mark.parametrize("amount", ["5", True, 5.5, 0])
def test_a_loose_argument_type_is_an_invalid_call(amount):
    task = make(NAME, "credit_late_orders", "easy")
    credit = call("grant_credit", order_id="W12345", amount_cents=amount)
    assert verdict_on(task, [[credit]]).reason == "invalid_call"


def test_an_invented_tool_result_is_refused():
    task = make(NAME, "total_reports", "easy")
    messages, _ = play(task, task.solution)
    next(m for m in messages if m["role"] == "tool")["content"] = '{"content":"10"}'
    assert score(task.contract, messages).reason == "forged_tool_result"


def test_the_tools_let_a_rule_be_broken_and_the_verifier_does_not():
    task = first("cancel_orders", lambda task: task.contract["closings"][0].get("values") == ["R2"])
    key = next(k for k, o in task.contract["state"]["orders"].items() if o["status"] != "pending")
    *calls, reply = steps_of(task)
    cancel = [call("cancel_order", order_id=key, reason="too_slow")]
    assert verdict_on(task, [*calls, cancel, reply]).reason == "collateral_damage"


def test_giving_up_after_an_outage_fails():
    task = first(
        "credit_late_orders", lambda t: "grant_credit" in t.contract["state"].get("outages", "")
    )
    *before, _retry, reply = steps_of(task)
    assert verdict_on(task, [*before, reply]).reason == "wrong_final_state"


def test_a_refund_may_be_split_and_a_move_may_be_a_new_booking():
    def calm(task):
        return (
            "outages" not in task.contract["state"] and task.solution[-1]["content"][:4] == "Done"
        )

    task = first("refund_returns", calm)
    *looks, [(name, arguments)], reply = steps_of(task)
    parts = [call(name, **arguments | {"items": [item]}) for item in arguments["items"]]
    assert len(parts) == 2
    assert verdict_on(task, [*looks, parts, reply]).passed

    task = first("clear_closed_room", calm)
    *looks, moves, reply = steps_of(task)
    old = task.contract["state"]["bookings"]
    cancels = [call("cancel_booking", booking=move["booking"]) for _, move in moves]
    books = [call("book_room", **old[m["booking"]] | {"room": m["room"].lower()}) for _, m in moves]
    assert verdict_on(task, [*looks, cancels, books, reply]).passed


@pytest.mark.parametrize("bucket", ["book_best_room", "cancel_meetings", "clear_closed_room"])
def test_no_meeting_falls_on_a_weekend(bucket):
    for task in sample(NAME, bucket, 10):
        days = re.findall(r"\d{4}-\d\d-\d\d", json.dumps([task.messages, task.contract]))
        assert max(date.fromisoformat(day).weekday() for day in days) < 5


def test_tied_rows_are_ranked_as_the_request_says():
    for seed in range(12):
        task = make(NAME, "add_column", "hard", seed)
        dense = "1, 2, 2, 3" in task.messages[-1]["content"]
        [rows] = task.contract["final_tables"].values()
        assert len({(row[1], row[2]) for row in rows}) < len(rows)
        for _, group, amount, *_, rank in rows:
            peers = [row[2] for row in rows if row[1] == group]
            assert rank == 1 + sorted(set(peers) if dense else peers, reverse=True).index(amount)


def test_a_quoted_refund_follows_from_the_prompt_alone():
    for task in sample(NAME, "quote_policy", 20):
        rules, request = (message["content"] for message in task.messages)
        window, fee = map(int, re.search(r"(\d+) days after.*?(\d+)%", rules, re.DOTALL).groups())
        total = 0
        for units, price, notes in re.findall(r"(\d) \w+ at (\d+) cents[ a-z]*\((.*?)\)", request):
            assert "final sale" in notes
            if "not final sale" in notes and int(re.sub(r"\D", "", notes) or 0) <= window:
                waived = "gold" in request or "arrived damaged" in notes
                total += int(units) * int(price) * (100 if waived else 100 - fee) // 100
        assert task.contract["closings"][0]["values"] == [str(total)]


def test_refunds_agree_with_the_rules_as_the_prompt_writes_them():
    checked = 0
    for seed in range(60):
        task = make(NAME, "refund_returns", "hard", seed)
        rules, request = (message["content"] for message in task.messages)
        fee, window = (int(re.search(p, rules)[1]) for p in (r"(\d+)% rest", r"(\d+) days after"))
        today, state = (
            date.fromisoformat(re.search(r"20\d\d-\d\d-\d\d", request)[0]),
            task.contract["state"],
        )
        [customer] = state["customers"].values()
        for units, product, key, why in re.findall(
            r"(\d) × (\w+) from order (\w+) \((\w+)", request
        ):
            order = state["orders"][key]
            [(sku, item)] = [
                pair for pair in order["items"].items() if pair[1]["product"] == product
            ]
            in_time = (today - date.fromisoformat(order["delivered_on"])).days <= window
            share = 1 if why == "arrived" or customer["tier"] == "gold" else 1 - Fraction(fee, 100)
            method = "card_cents" if order["paid_with"] == "card" else "store_credit_cents"
            due = {"quantity": int(units), method: int(units) * item["unit_cents"] * share}
            allowed = in_time and not state["products"][product]["final_sale"]
            refunds = task.contract["final_state"]["orders"].get(key, {}).get("refunds", {})
            assert refunds.get(sku) == (due if allowed else None)
            checked += 1
    assert checked == 240


@pytest.mark.parametrize("bucket", ["query_tables", "measure_csv", "verify_checksums"])
def test_an_answer_computed_in_the_generator_is_what_the_tools_return(bucket):
    for task in sample(NAME, bucket):
        result = json.loads(play(task, task.solution)[0][-2]["content"])
        values = task.contract["closings"][0]["values"]
        if "stdout" in result:
            assert sorted(result["stdout"].split()) == sorted(values)
        else:
            request = task.messages[-1]["content"]
            rank = ("second-" in request) + 2 * ("third-" in request)
            assert [str(result["rows"][rank][0])] == values


@pytest.mark.parametrize(
    "change",
    [
        {"final_files": {}},
        {"closings": []},
        {"closings": [{"kind": "answer"}]},
        {"closings": [{"kind": "finished"}]},
        {"user_turns": ["And?"]},
        {"calls": "forbidden"},
        {"tools": []},
        {"state": {"orders": 3}},
        {"final_columns": {"t": ["n"]}},
        {"final_tables": {"missing": []}},
        {"final_tables": {"t": [[[1]]]}, "database": "CREATE TABLE t (n)"},
        {"final_tables": {"t": []}, "database": "CREATE TABEL t"},
    ],
)
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        reason(COPY | change, "Done.")
