"""The Python API, the server and the TRL helpers."""

import asyncio
import json
import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import datasets
import httpx2
import pytest
from transformers.utils import get_json_schema

import proofset
import proofset.trl
from ds4_assets import families
from tests.support.episodes import play, with_reply
from tests.support.fleet_process import wait_until
from tests.support.inboxes import free_port
from tests.support.projects import MATH, TOOLS

SUM = {"reward_contract_json": {"family": MATH, "answer": "4"}}


@pytest.fixture(scope="module")
def transcripts():
    """A right and a wrong one for each family."""
    tasks = [families.get(name).make(1) for name in families.BUILT_IN]
    return [
        {"reward_contract_json": json.dumps(task.contract), "messages": play(task, turns)[0]}
        for task in tasks
        for turns in (task.solution, with_reply(task, "No."))
    ]


def verdict_of(row):
    return proofset.score(*row.values()).as_dict()


@contextmanager
def serving(project, *options, env=None):
    port = free_port()
    server = project.start("serve", "--port", port, *options, env=env)
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:

        def is_up():
            with suppress(httpx2.TransportError):
                return client.get("/health")

        try:
            wait_until(is_up)
            yield client
        finally:
            server.terminate()
            server.communicate()


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_threads_async_code_and_forked_workers_all_get_the_same_verdicts(transcripts):
    async def in_a_loop():
        return await asyncio.gather(*(asyncio.to_thread(verdict_of, row) for row in transcripts))

    expected = list(map(verdict_of, transcripts))
    assert [verdict["passed"] for verdict in expected] == [True, False] * len(families.BUILT_IN)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(verdict_of, transcripts * 4)) == expected * 4
    assert asyncio.run(in_a_loop()) == expected

    context = multiprocessing.get_context("fork")
    worker = context.Process(
        target=lambda: os._exit(list(map(verdict_of, transcripts)) != expected)
    )
    worker.start()
    worker.join(60)
    worker.kill()
    assert worker.exitcode == 0


def test_the_command_the_api_and_the_server_agree(project, transcripts):
    expected = list(map(verdict_of, transcripts))
    (project.folder / "rows.jsonl").write_text("\n".join(map(json.dumps, transcripts)))
    assert list(map(json.loads, project.run("score", "rows.jsonl").splitlines())) == expected
    with serving(project) as client:
        for row, verdict in zip(transcripts, expected, strict=True):
            assert client.post("/score", json=row).json() == verdict
            episode = client.post("/reset", json=row).json()
            for message in (m for m in row["messages"] if m["role"] == "assistant"):
                stepped = client.post("/step", json=episode | {"message": message}).json()
            assert stepped["verdict"] == verdict
        assert client.get("/health").json() == {"live_episodes": 0}
        assert {"/reset", "/step", "/score"} <= client.get("/openapi.json").json()["paths"].keys()


def test_the_server_is_bounded_and_forgets_abandoned_episodes(project):
    with serving(project, "--max-episodes", 2, "--idle-seconds", 2) as client:
        started = [client.post("/reset", json=SUM) for _ in range(3)]
        assert [response.status_code for response in started] == [200, 200, 503]
        time.sleep(2.1)
        assert client.post("/reset", json=SUM).status_code == 200
        assert client.post("/step", json=started[0].json() | {"message": {}}).status_code == 404

        broken = client.post(
            "/score", json={"reward_contract_json": {"family": MATH}, "messages": []}
        )
        assert (broken.status_code, "answer" in broken.text) == (422, True)
        assert client.post("/score", content=b" " * (17 << 20)).status_code == 413
        assert client.post("/score", content=iter([b" " * (1 << 20)] * 17)).status_code == 413
        assert "Content-Type" in client.post("/reset", content=json.dumps(SUM)).text
        for command in ("serve", "dev"):
            assert "in use" in project.run(command, "--port", client.base_url.port, code=2)
        for header in ({"Host": "example.com"}, {"Host": "["}, {"Origin": "https://example.com"}):
            assert client.get("/health", headers=header).status_code == 403


def test_another_address_needs_a_token_and_a_token_is_enforced(project):
    assert "PROOFSET_SERVE_TOKEN" in project.run("serve", "--host", "not-loopback.invalid", code=2)
    with serving(project, env={"PROOFSET_SERVE_TOKEN": "open sesame"}) as client:
        tokens = ({}, {"Authorization": "Bearer open"}, {"Authorization": "Bearer open sesame"})
        assert [client.get("/health", headers=t).status_code for t in tokens] == [401, 401, 200]


def test_trls_tools_carry_the_frozen_schemas_and_earn_the_reward(taught, tmp_path):
    everything = datasets.load_dataset(str(taught.release), "rl_tool_prompts", cache_dir=tmp_path)
    with pytest.raises(ValueError, match="later turns"):
        proofset.trl.environments(everything["train"])
    rows = proofset.trl.supported(everything["train"])
    factories = proofset.trl.environments(rows)
    traces = {row["id"]: row["messages"] for row in taught.lines("sft_trl")}
    for row in (row for row in rows if row["family"] == TOOLS):
        tools = factories[row["environment"]]()
        tools.reset(**row)
        for frozen in (tool["function"] for tool in json.loads(row["tools_json"])):
            derived = get_json_schema(getattr(tools, frozen["name"]))["function"]["parameters"]
            assert derived["properties"].keys() == frozen["parameters"]["properties"].keys()
            assert derived.get("required", []) == frozen["parameters"]["required"]
        completion = []
        for message in (m for m in traces[row["id"]] if m["role"] == "assistant"):
            calls = [call["function"] for call in message.get("tool_calls", ())]
            results = [getattr(tools, call["name"])(**call["arguments"]) for call in calls]
            completion += [message, *({"role": "tool", "content": text} for text in results)]
        contracts = [row["reward_contract_json"]] * 2
        assert proofset.trl.reward([completion, "No."], contracts, prompts=[]) == [1, 0]


def test_the_api_loads_nothing_that_only_a_build_needs(project):
    program = "import sys, proofset.trl; print({'dagster', 'pyarrow', 'numpy'} & set(sys.modules))"
    assert project.start("-c", program, program=[sys.executable]).communicate()[0] == "set()\n"
