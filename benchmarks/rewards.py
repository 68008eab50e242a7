"""Rewards through each interface, beside the reference checkers."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import httpx2
import psutil

import proofset
from benchmarks.measuring import CHECKERS, DATA, PROOFSET, ROOT, listening, project, report, timed
from ds4_assets import families
from tests.support.episodes import play


def checkers(folder: Path, _: str) -> None:
    """On real replies to IFEval and MATH."""

    def constraints(row: dict[str, Any]) -> dict[str, Any]:
        given = {key: row[key] for key in ("instruction_id_list", "kwargs")}
        return {"family": "verified_constraint_instruction"} | given

    def number(row: dict[str, Any]) -> dict[str, Any]:
        return {"family": "verifiable_math", "answer": row["gold"]}

    for name, file, contract, peer, target in (
        ("ifeval", "ifeval_gpt4", constraints, "lm-eval", 3),
        ("math", "math_qwen_boxed", number, "math-verify", 10),
    ):
        lines = (DATA / "verifiers" / f"{file}.jsonl").read_bytes().splitlines()
        rows = [row for row in map(json.loads, lines) if row.get("numeric_gold", True)]
        (folder / "rows.json").write_text(json.dumps(rows))
        command = [
            CHECKERS,
            ROOT / "benchmarks" / "peers" / "checkers.py",
            name,
            folder / "rows.json",
        ]
        theirs = float(subprocess.check_output(command).splitlines()[-1])
        pairs = [
            (contract(row), [{"role": "assistant", "content": row["response"]}]) for row in rows
        ]
        _score(pairs[:100])
        ours = len(pairs[100:]) / _cpu(lambda rest=pairs[100:]: _score(rest))
        figures = f"{ours:,.0f} a CPU second; {peer} {theirs:,.0f}"
        report(f"Rewards on {file}", figures, ours >= target * theirs)


def sandbox(folder: Path, seeds: str) -> None:
    """One solution's hidden tests, the sandbox's own processes included."""
    tasks = [families.get("code_execution").make(seed, seeds) for seed in range(520)]
    pairs = [(task.contract, task.solution[-1:]) for task in tasks]
    _score(pairs[:20])
    confined = _cpu(lambda: _score(pairs[20:])) / 500
    bare = (
        _cpu(lambda: [subprocess.run([sys.executable, "-I", "-S", "-c", ""]) for _ in range(100)])
        / 100
    )
    figures = f"{1000 * confined:.1f} ms of CPU; starting `python -I -S` {1000 * bare:.1f}"
    report("Hidden tests in the sandbox", figures, confined <= bare / 2)


def interfaces(folder: Path, seeds: str) -> None:
    """Start-up times, and one reward of each family through the API, the command and the server."""
    place = project(folder)
    start = min(_wall(PROOFSET, "--help") for _ in range(5))
    report("`proofset --help`", f"{start:.2f} s", start < 0.3)
    load = min(_wall(sys.executable, "-c", "import proofset") for _ in range(5))
    report("`import proofset`", f"{load:.2f} s", load < 0.5)
    report("The starter build", f"{timed(place, PROOFSET, 'build').wall:.0f} s")

    rows, each = [], {}
    for name in families.BUILT_IN:
        tasks = [families.get(name).make(seed, seeds) for seed in range(110)]
        pairs = [(task.contract, play(task, task.solution)[0]) for task in tasks]
        each[name] = _cpu(lambda own=pairs[10:]: _score(own)) * 10
        rows += [{"reward_contract_json": json.dumps(c), "messages": m} for c, m in pairs]
    slowest = max(each, key=each.__getitem__)
    figures = f"median family {sorted(each.values())[6]:.2f} ms; {slowest} {each[slowest]:.1f} ms"
    report("A reward through the Python API", figures)
    (place / "rows.jsonl").write_text("\n".join(map(json.dumps, rows * 5)))
    seconds = timed(place, PROOFSET, "score", "rows.jsonl").wall
    report("`proofset score`, all families mixed", f"{5 * len(rows) / seconds:,.0f} rows a second")
    with (
        listening(PROOFSET, "serve", probe="/health") as url,
        httpx2.Client(base_url=url) as client,
    ):
        began = time.perf_counter()
        for row in rows:
            client.post("/score", json=row).raise_for_status()
        rate = len(rows) / (time.perf_counter() - began)
    report("`proofset serve`, the same rows from one client", f"{rate:,.0f} rows a second")


def _score(pairs: Sequence[tuple[Any, Any]]) -> None:
    for contract, messages in pairs:
        proofset.score(contract, messages)


def _cpu(work: Callable[[], object]) -> float:
    def used() -> float:
        own = psutil.Process()
        others = sum(sum(child.cpu_times()[:4]) for child in own.children(recursive=True))
        return time.process_time() + sum(own.cpu_times()[2:4]) + others

    before = used()
    work()
    return used() - before


def _wall(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start
