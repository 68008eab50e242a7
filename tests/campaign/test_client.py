"""How each known server is spoken to, and what becomes of its odd replies."""

import json
import socket
import time

import pytest
from aiohttp import web

from resources.settings import TeacherSettings
from resources.teacher.replies import read_reply
from tests.support.fake_teacher import FakeTeacher, error
from tests.support.outside_data import outside
from tests.support.projects import DIALOGUE, MATH, TOOLS, snapshot

KEY = "key-that-must-not-leak"
BUDGET = {"budget_usd": 100.0}


def first_time(fault):
    return lambda asked: fault(asked) if asked.times == 1 else None


def finishing(reason):
    return lambda asked: setattr(asked, "finish_reason", reason)


def sent_fields(teacher):
    return {k: v for k, v in teacher.requests[-1].body.items() if k not in ("messages", "model")}


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        ({}, {"max_tokens": 8192}),
        (
            {"provider": "deepseek", "reasoning_effort": "max"},
            {"max_tokens": 8192, "temperature": 0.7, "top_p": 0.95, "reasoning_effort": "max"}
            | {"thinking": {"type": "enabled"}},
        ),
        (
            {"provider": "openrouter", "reasoning_effort": "low"},
            {"max_tokens": 8192, "reasoning": {"effort": "low"}},
        ),
        ({"provider": "openai"}, {"max_completion_tokens": 8192}),
        ({"extra_body": {"top_k": 20}, "max_tokens": 99}, {"max_tokens": 99, "top_k": 20}),
    ],
)
def test_each_provider_gets_its_own_fields(project, teacher, model, fields):
    project.configure({MATH: 1}, teacher, model=model).generate()
    assert sent_fields(teacher) == fields


def test_deepseek_is_known_by_its_address():
    settings = TeacherSettings(model="m", base_url="https://api.deepseek.com", budget_tokens=1)
    assert settings.sampling["thinking"] == {"type": "enabled"}


def test_long_context_gets_the_larger_cap(project, teacher):
    project.configure({"grounded_long_context": 1}, teacher).generate()
    assert sent_fields(teacher) == {"max_tokens": 16384}


@pytest.mark.parametrize(
    ("message", "switches"),
    [
        ("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", True),
        ("'max_tokens' or 'max_completion_tokens' is too large: 8192.", False),
    ],
)
def test_the_cap_is_renamed_only_when_the_server_asks(project, teacher, message, switches):
    teacher.behave = lambda a: (
        error(400, message) if not a.task.seed and "max_tokens" in a.body else None
    )
    assert len(project.configure({MATH: 1}, teacher).generate()[MATH].rows) == 1
    assert ("max_completion_tokens" in sent_fields(teacher)) == switches


DETAILS = [{"type": "reasoning.text", "text": "Hmm."}, {"type": "reasoning.encrypted", "data": "x"}]


@pytest.mark.parametrize(
    ("fields", "prefix"),
    [
        ({"reasoning_content": "Hmm."}, ""),
        ({"reasoning": "Hmm."}, ""),
        ({"reasoning_details": DETAILS}, ""),
        ({}, "<think>Hmm.</think>\n"),
        ({}, "Hmm.\n</think>\n\n"),
        ({"reasoning_content": "Hmm."}, "<think>Hmm.</think>"),
    ],
)
def test_reasoning_is_read_from_anywhere_and_goes_back_as_it_came(project, teacher, fields, prefix):
    def behave(asked):
        asked.message = {"role": "assistant", "content": prefix + asked.message["content"]} | fields

    teacher.behave = behave
    (row,) = project.configure({DIALOGUE: 1}, teacher).generate()[DIALOGUE].rows
    said = [m for m in map(json.loads, row["messages"]) if m["role"] == "assistant"]
    first, last = teacher.requests[0], teacher.requests[-1]
    assert said == [turn | {"reasoning_content": "Hmm."} for turn in first.task.solution]
    assert first.message in last.body["messages"]


def test_deepseek_gets_reasoning_and_content_back_even_where_there_were_none(project, teacher):
    def behave(asked):
        del asked.message["reasoning_content"]
        asked.message["content"] = asked.message["content"] or None

    teacher.behave = behave
    project.configure({TOOLS: 3}, teacher, model={"provider": "deepseek"}).generate()
    calls = [m for asked in teacher.requests for m in asked.body["messages"] if "tool_calls" in m]
    assert calls
    assert all(m["reasoning_content"] == "" and isinstance(m["content"], str) for m in calls)


@pytest.mark.parametrize(
    ("required", "reasons"), [(False, ["ok"]), (True, ["missing_reasoning", "ok"])]
)
def test_reasoning_can_be_required(project, teacher, required, reasons):
    teacher.behave = first_time(lambda asked: asked.message.update(reasoning_content=None))
    project.configure({MATH: 1}, teacher, model={"require_reasoning": required})
    assert project.generate()[MATH].reasons(0) == reasons


def broken_arguments(asked):
    call = {"id": "1", "function": {"name": asked.task.contract["tools"][0], "arguments": '{"a'}}
    asked.message["tool_calls"] = [call]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (finishing("length"), "cut_off"),
        (finishing("content_filter"), "content_filter"),
        (broken_arguments, "invalid_call"),
        (lambda asked: asked.message.update(reasoning_content="\ud83d"), "malformed_message"),
        (lambda asked: asked.message.update(content="", tool_calls=None), "empty_reply"),
    ],
)
def test_a_spoiled_turn_ends_its_attempt_and_is_never_sent_back(project, teacher, spoil, reason):
    teacher.behave = lambda asked: spoil(asked) if (asked.turn, asked.times) == (0, 1) else None
    spoiled, good = project.configure({TOOLS: 1}, teacher).generate()[TOOLS].attempts
    assert (spoiled["reason"], spoiled["n_tool_calls"], good["reason"]) == (reason, 0, "ok")
    assert [asked.turn for asked in teacher.requests[:2]] == [0, 0]


@pytest.mark.parametrize(
    "fault",
    [
        *[lambda asked, status=status: error(status) for status in (408, 429, 500, 503)],
        lambda asked: error(402, Retry_After="0"),
        lambda asked: error(200),
        lambda asked: web.Response(text="\n\n"),
        *map(finishing, ("insufficient_system_resource", "aborted", "abort", "error")),
    ],
)
def test_a_transport_fault_uses_up_no_attempt_and_costs_only_what_was_billed(
    project, teacher, fault
):
    teacher.behave = first_time(fault)
    assert project.configure({MATH: 1}, teacher, model=BUDGET).generate()[MATH].reasons(0) == ["ok"]
    spend = project.spend()
    assert (
        spend.counted.tokens
        == spend.settled.tokens
        == teacher.usage["input"] + teacher.usage["output"]
    )
    project.generate()
    assert len(teacher.requests) == 2


@pytest.mark.parametrize(
    "fault", [lambda asked: setattr(asked, "delay", 5), lambda asked: web.Response(text='{"choi')]
)
def test_a_request_of_unknown_fate_stays_counted(project, teacher, fault):
    teacher.behave = first_time(fault)
    project.configure({MATH: 1}, teacher, model=BUDGET | {"deadline_s": 1.0})
    assert project.generate()[MATH].reasons(0) == ["ok"]
    assert project.spend().unknown.tokens > 8192


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 0, "completion_tokens": 0}, "?"])
def test_an_answer_without_usage_is_kept_and_is_not_free(project, teacher, usage):
    teacher.behave = lambda asked: asked.extra.update(usage=usage)
    assert project.configure({MATH: 1}, teacher, model=BUDGET).generate()[MATH].rows
    assert project.spend().settled.usd > 8192 * 4 / 1e6


def test_cached_input_has_its_own_price_and_reasoning_is_not_added_twice(project, teacher):
    project.configure({MATH: 5}, teacher, model=BUDGET).generate()
    sent, cached, made = (teacher.usage[kind] for kind in ("input", "cached", "output"))
    assert project.spend().settled.usd == pytest.approx(
        (sent - cached + cached / 10 + made * 4) / 1e6
    )


@pytest.mark.parametrize("status", [401, 402])
def test_a_bad_key_or_no_balance_stops_every_family_at_once(project, teacher, status):
    teacher.behave = lambda asked: error(status, "Insufficient Balance")
    made = project.configure({MATH: 50, DIALOGUE: 50}, teacher, model={"concurrency": 4}).generate()
    assert all(
        f"HTTP {status}: Insufficient" in item.progress.shortfall() for item in made.values()
    )
    assert len(teacher.requests) <= 8


def test_a_server_that_is_not_there_is_named_quickly_and_costs_nothing(project, teacher):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {"base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        made = project.configure({MATH: 3}, teacher, model=BUDGET | address).generate()
    assert "cannot connect" in made[MATH].progress.shortfall()
    assert project.spend().counted.usd == 0


def test_retry_after_pauses_every_request(project, teacher):
    times = []

    def behave(asked):
        times.append(time.monotonic())
        return error(429, Retry_After="0.5") if len(times) == 1 else None

    teacher.behave = behave
    project.configure({MATH: 4}, teacher, model={"concurrency": 1}).generate()
    assert times[1] - times[0] >= 0.5


def test_it_backs_off_under_429s_and_then_recovers(project, teacher):
    loads = []

    def behave(asked):
        loads.append(teacher.in_flight)
        if teacher.billed.total() < 120 and teacher.in_flight > 8:
            return error(429)
        asked.delay = 0.1
        return None

    teacher.behave = behave
    project.configure({MATH: 450}, teacher, model={"concurrency": 32, "retries": 50})
    assert len(project.generate()[MATH].rows) == 450
    assert len(loads) < 450 + 120
    assert max(loads[-150:]) > 24


def test_no_key_or_header_of_openais_goes_to_another_server(project, teacher, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway: {KEY}\nAuthorization: Bearer {KEY}")
    project.configure({MATH: 1}, teacher).generate()
    assert KEY not in str(teacher.requests[0].headers)
    assert "Authorization" not in teacher.requests[0].headers


def test_the_key_reaches_its_own_endpoint_and_nothing_else(project, teacher):
    with FakeTeacher() as elsewhere:
        faults = {
            0: lambda asked: error(400, f"Bad key {KEY}"),
            1: lambda asked: error(200, f"Bad key {KEY}") if asked.times == 1 else None,
            2: lambda asked: asked.message.update(reasoning_content=f"I was sent {KEY}"),
            3: lambda asked: error(307, Location=f"{elsewhere.url}/chat/completions"),
        }
        teacher.behave = lambda asked: faults.get(asked.task.seed, lambda _: None)(asked)
        elsewhere.known = teacher.known
        project.configure({MATH: 3}, teacher, model={"api_key_env": "TEACHER_KEY"})
        printed = project.run("build", env={"TEACHER_KEY": f"{KEY}\n"}) + project.run("status")
        assert not elsewhere.requests
    assert {asked.headers["Authorization"] for asked in teacher.requests} == {f"Bearer {KEY}"}
    assert KEY not in printed
    assert [path for path, data in snapshot(project.folder).items() if KEY.encode() in data] == []
    assert sorted(row["seed"] for row in project.lines()) == [1, 4, 5]


def test_real_replies_of_llama_cpp_are_read():
    def read(name):
        return read_reply(outside(f"teacher-replies/{name}.json").read_bytes())

    assert (read("01_math_stop").content, read("01_math_stop").usage.input) == ("17 + 25 = 42", 49)
    assert read("06_tool_call").tool_calls[0]["function"]["name"] == "fs_read"
    assert read("07_tool_call_truncated").finish_reason == "length"
    assert read("07_tool_call_truncated").usage.cached == 207
    assert read("09_reasoning").reasoning.startswith("17 + 25")
    assert "context size" in read("05_error_400_context").message
