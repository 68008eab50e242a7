"""TRL and NeMo Gym themselves, straight from a release of all the families."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import proofset
from ds4_assets import families
from ds4_assets.views.responses_items import from_items
from tests.support.fake_teacher import FakeTeacher
from tests.support.inboxes import free_port
from tests.support.projects import MATH, PROOFSET, TOOLS, Project

pytestmark = [pytest.mark.trainers, pytest.mark.timeout(1800)]

ROOT, INSIDE = Path(__file__).parents[2], Path(__file__).with_name("inside")
TRL, GYM = ROOT / ".venv-trl" / "bin" / "python", ROOT / ".venv-gym"
ROWS = dict.fromkeys(families.BUILT_IN, 70) | {TOOLS: 300}
OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "WANDB_MODE": "disabled",
    "MLFLOW_DISABLE_TELEMETRY": "true",
}
QUICK = ["--max_steps=2", "--use_cpu", "--bf16=false", "--report_to=none", "--save_strategy=no"]


def run(folder, *command, **env):
    paths = [Path(PROOFSET).parent, GYM / "bin", os.environ["PATH"]]
    own = {"PATH": os.pathsep.join(map(str, paths)), "HF_HOME": str(folder / "cache")}
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | OFFLINE | own | env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-6000:]
    return done.stdout


def build(folder, rows):
    with FakeTeacher() as teacher:
        teacher.behave = lambda asked: (
            asked.answer_wrongly()
            if asked.closing and (asked.task.seed % 3, asked.times) == (0, 1)
            else None
        )
        project = Project(folder).configure(rows, teacher)
        project.run("build")
    return project


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return build(tmp_path_factory.mktemp("everything"), ROWS)


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """Without the long prompts, whose attention would not fit a test machine."""
    project = build(tmp_path_factory.mktemp("short"), {MATH: 20, TOOLS: 40})
    run(project.folder, TRL, INSIDE / "tiny_model.py", project.release, "tiny")
    return project


@pytest.mark.parametrize(
    ("recipe", "options"),
    [("sft", []), ("dpo", []), ("grpo", ["--max_completion_length=16", "--num_generations=2"])],
)
def test_each_recipe_takes_real_steps(short, recipe, options):
    script, batch = ROOT / "examples" / f"{recipe}.py", "--per_device_train_batch_size=2"
    printed = run(
        short.folder,
        TRL,
        script,
        short.release,
        "tiny",
        *QUICK,
        batch,
        "--logging_steps=1",
        *options,
    )
    assert printed.count("'grad_norm'") == 2


def test_grpo_runs_the_tools_and_rewards_a_right_rollout(short):
    printed = run(short.folder, TRL, INSIDE / "tool_loop.py", short.release, "tiny")
    step = json.loads(printed.splitlines()[-1])
    assert step["tools/call_frequency"] >= 1
    assert step["reward"] == 1


def test_every_row_renders_under_the_main_templates(everything, short):
    names = ["qwen3_5_think", "qwen2_5", "glm4moe", "glm5", "nemotron_3_nano"]
    printed = run(short.folder, TRL, INSIDE / "templates.py", everything.release, "tiny", *names)
    assert int(printed) == sum(ROWS.values()) * len(names)


def rollout_files(release, *splits):
    return [path for split in splits for path in (release / "gym" / "data" / split).glob("*.jsonl")]


def count_lines(paths):
    return sum(len(path.read_bytes().splitlines()) for path in paths)


def test_gym_keeps_every_row_as_it_is_and_collates_them_all(everything, tmp_path):
    release = everything.release
    files = [
        *rollout_files(release, "train", "validation", "test"),
        release / "raw" / "responses_api.jsonl",
    ]
    assert int(
        run(tmp_path, GYM / "bin" / "python", INSIDE / "gym_rows.py", *files)
    ) == count_lines(files)

    work = shutil.copytree(release / "gym", tmp_path / "gym")
    run(
        work,
        "gym",
        "dataset",
        "collate",
        "--config",
        "config.yaml",
        "--mode",
        "train_preparation",
        "--output-dir",
        "out",
    )
    for split in ("train", "validation"):
        metrics = json.loads((work / "out" / f"{split}_metrics.json").read_text())
        assert metrics["Number of examples"] == count_lines(rollout_files(release, split))


@pytest.mark.parametrize("reward", [1, 0])
def test_a_real_gym_rollout_over_every_family(everything, teacher, tmp_path, reward):
    for family, rows in ROWS.items():
        teacher.learn(family, 6 * rows + 40)
    teacher.behave = lambda asked: None if reward else asked.answer_wrongly()
    # Gym would otherwise download an environment for each server.
    servers = ["resources_servers/proofset", "responses_api_agents/gymnasium_agent"]
    for server in [*servers, "responses_api_models/vllm_model", "environment_servers/legacy_agent"]:
        (tmp_path / "venvs" / server).mkdir(parents=True)
        (tmp_path / "venvs" / server / ".venv").symlink_to(GYM.resolve())
    options = ["+skip_venv_if_present=true", f"+uv_venv_dir={tmp_path / 'venvs'}"]
    recipe = ROOT / "examples" / "gym.sh"
    run(
        tmp_path,
        recipe,
        everything.release,
        "fake",
        teacher.url,
        "work",
        *options,
        PORT=str(free_port()),
    )

    lines = (
        (tmp_path / "work" / "results" / "rollouts.jsonl").read_text(encoding="utf-8").splitlines()
    )
    rollouts = list(map(json.loads, lines))
    assert len(rollouts) == count_lines(rollout_files(everything.release, "validation"))
    assert {rollout["reward"] for rollout in rollouts} == {reward}
    agents = {re.sub("^ds4_|_simple_agent$", "", r["agent_ref"]["name"]) for r in rollouts}
    assert agents == set(families.BUILT_IN)

    contracts = {
        row["prompt"][-1]["content"]: row["reward_contract_json"]
        for row in everything.lines("rl_tool_prompts")
    }
    for rollout in rollouts:
        items = rollout["response"]["output"]
        for item in items:
            if item.get("type") == "message":
                parts = item.pop("content")
                item["content"] = (
                    parts if isinstance(parts, str) else "".join(p["text"] for p in parts)
                )
                del item["type"]
        contract = contracts[rollout["responses_create_params"]["input"][-1]["content"]]
        assert proofset.score(contract, from_items(items)).as_dict() == rollout["info"]["verdict"]
