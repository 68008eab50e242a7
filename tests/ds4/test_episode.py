import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ds4_assets.episode import Contract, ContractError, ToolError, World, call
from ds4_assets.episode.messages import assistant_turns
from ds4_assets.episode.replay import replay
from ds4_assets.episode.tools.files import fs_delete, fs_list, fs_read, fs_write
from ds4_assets.episode.tools.json_files import json_get, json_set
from ds4_assets.episode.tools.sql import sql_execute
from proofset import Environment, Family, TranscriptError, Verdict, bucket, score
from tests.support.episodes import score_reply

FAMILY = Family(
    name="anything_goes",
    description="Passes whatever reaches the verifier.",
    contract=Contract,
    buckets=[bucket({})(lambda rng, level: None)],
    verify=lambda contract, episode: Verdict.accept(),
    tools=[fs_read, fs_list],
)
CONTRACT = {"tools": ["fs_read", "fs_list"], "files": {"a": "1", "b": "2"}, "user_turns": ["More."]}
SUM = {"family": "verifiable_math", "answer": "4"}


def transcript(*steps):
    messages = [{"role": "user", "content": "Go."}]
    with Environment(FAMILY, CONTRACT) as episode:
        for turn in assistant_turns(steps):
            messages += [turn, *episode.step(turn)]
    return messages


def replayed(messages):
    with Environment(FAMILY, CONTRACT) as episode:
        return replay(episode, messages).reason


@pytest.fixture
def honest():
    return transcript([call("fs_read", path="a"), call("fs_read", path="b")], "Read.", "Done.")


@pytest.fixture
def world():
    files = {"notes/a.txt": "one\r\ntwo", "c.json": '{"a": {"b/c": [1, 2]}}'}
    made = World(Contract(files=files, database="CREATE TABLE t (n); INSERT INTO t VALUES (1)"))
    yield made
    made.close()


def test_replay_accepts_what_really_happened_in_any_order_or_spacing(honest):
    assert replayed(honest) == "ok"
    honest[2], honest[3] = honest[3], honest[2] | {"content": '{ "content": "1" }'}
    assert replayed(honest) == "ok"


def test_replay_takes_a_trainers_form_with_parsed_arguments_and_no_ids(honest):
    for item in honest[1]["tool_calls"]:
        del item["id"]
        item["function"]["arguments"] = json.loads(item["function"]["arguments"])
    for message in honest[2:4]:
        del message["tool_call_id"]
    assert replayed(honest[1:]) == "ok"


@pytest.mark.parametrize(
    ("tamper", "reason"),
    [
        (lambda m: m[2].update(content='{"content":"9"}'), "forged_tool_result"),
        (lambda m: m[2].update(tool_call_id="other"), "forged_tool_result"),
        (lambda m: m.pop(2), "forged_tool_result"),
        (lambda m: m.insert(1, m[2]), "forged_tool_result"),
        (lambda m: m[5].update(content="The answer is 4."), "forged_user_turn"),
        (lambda m: m.pop(), "unfinished"),
        (lambda m: m.append(m[-1]), "extra_messages"),
        (lambda m: m[-1].update(content=None), "empty_reply"),
        (lambda m: m[-1].update(content=7), "malformed_message"),
        (lambda m: m[-1].update(content="\ud800"), "malformed_message"),
        (lambda m: m[-1].update(content="é" * 600_000), "reply_too_large"),
    ],
)
def test_replay_rejects_a_tampered_transcript(honest, tamper, reason):
    tamper(honest)
    assert replayed(honest) == reason


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("fs_write", '{"path": "a", "content": ""}'),
        ("fs_read", '{"path": 5}'),
        ("fs_read", '{"path": "a", "mode": "r"}'),
        ("fs_read", '{"path": "a", "path": "b"}'),
        ("fs_read", '{"path": "\\ud800"}'),
        ("fs_read", '{"path": "/path/to'),
        ("fs_read", "[" * 100_000),
    ],
    ids=range(7),
)
def test_a_call_that_breaks_its_schema_ends_the_episode(name, arguments):
    turn = {
        "role": "assistant",
        "tool_calls": [{"function": {"name": name, "arguments": arguments}}],
    }
    assert replayed([turn]) == "invalid_call"


def test_an_endless_episode_is_cut_short():
    assert replayed(transcript(*[[call("fs_list")]] * 12)) == "too_many_turns"


@pytest.mark.parametrize(
    "contract", ["{", "[]", {}, {"family": "maths"}, SUM | {"answer": None}, SUM | {"anwser": "4"}]
)
def test_a_broken_contract_is_an_error_and_not_a_reward_of_zero(contract):
    with pytest.raises(ContractError):
        score_reply(contract, "Answer: 4")


def test_a_verifier_that_crashes_in_a_worker_gives_an_error_and_no_verdict():
    broken = replace(FAMILY, verify=lambda contract, episode: episode.calls[0])
    with Environment(broken, {}) as episode, ThreadPoolExecutor(1) as workers:
        judging = workers.submit(replay, episode, assistant_turns(["Done."]))
        with pytest.raises(IndexError):
            judging.result()


def test_messages_that_are_no_conversation_are_an_error():
    with pytest.raises(TranscriptError, match=r"messages\[0\]"):
        score(SUM, ["Answer: 4"])


@pytest.mark.parametrize("path", ["../outside", "notes/../../outside", "a\0b", "x" * 300, None])
def test_file_tools_stay_in_the_episodes_folder(world, path, tmp_path):
    path = path or str(tmp_path / "outside")
    for tool, more in ((fs_read, {}), (fs_write, {"content": "x"}), (fs_list, {}), (fs_delete, {})):
        with pytest.raises(ToolError) as raised:
            tool.run(world, {"path": path} | more)
        assert raised.value.code == "invalid_path"
    assert not (tmp_path / "outside").exists()


@pytest.mark.parametrize("path", ["notes/link", "notes/link/a", "./notes//link/new/a"])
def test_file_tools_follow_no_link(world, path, tmp_path):
    (tmp_path / "a").write_text("outside")
    (world.folder / "notes" / "link").symlink_to(tmp_path)
    for tool, more in ((fs_read, {}), (fs_write, {"content": "x"}), (fs_list, {}), (fs_delete, {})):
        with pytest.raises(ToolError) as raised:
            tool.run(world, {"path": path} | more)
        assert raised.value.code == "invalid_path"
    assert [item.read_text() for item in tmp_path.iterdir()] == ["outside"]
    assert list(world.files()) == ["c.json", "notes/a.txt"]


def test_tools_really_change_the_world_and_it_is_removed_afterwards(world):
    json_set.run(world, {"path": "c.json", "pointer": "/a/b~1c/1", "value": True})
    assert json_get.run(world, {"path": "c.json", "pointer": "/a"}) == {"value": {"b/c": [1, True]}}
    assert fs_read.run(world, {"path": "./notes/a.txt"}) == {"content": "one\r\ntwo"}
    fs_delete.run(world, {"path": "notes/a.txt"})
    assert list(world.files()) == ["c.json"]
    assert sql_execute.run(world, {"sql": "UPDATE t SET n = 2"}) == {"rows_changed": 1}
    assert sql_execute.run(world, {"sql": "SELECT n FROM t"})["rows"] == [[2]]
    world.close()
    assert not world.folder.exists()


@pytest.mark.parametrize(
    "sql",
    [
        "ATTACH '{outside}' AS other",
        "VACUUM INTO '{outside}'",
        "PRAGMA max_page_count = 99999999",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n",
        "SELECT zeroblob(900000000)",
        "SELECT random()",
        "SELECT date('now')",
    ],
)
def test_sql_cannot_leave_its_file_run_forever_or_vary(world, sql, tmp_path):
    with pytest.raises(ToolError):
        sql_execute.run(world, {"sql": sql.format(outside=tmp_path / "outside")})
    assert not (tmp_path / "outside").exists()
