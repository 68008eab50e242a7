"""The release's NeMo Gym folder: rollout files, and the server and config that run them."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import yaml

from ds4_assets.views.responses_api import agent_ref, create_params
from ds4_assets.views.rl_prompts import restore_prompt
from resources.releases.card import render
from resources.releases.lines import json_lines

# The configs whose rows become rollouts.
CONFIGS = ("rl_tool_prompts", "unsolved_prompts")
# No contract may allow more turns.
_MAX_STEPS = 64


def rollouts(batches: Iterable[pa.Table]) -> Iterator[tuple[str, bytes]]:
    """Each RL row as a line, with the file under `gym/` that it belongs in."""
    for row in (row for batch in batches for row in batch.to_pylist()):
        contract, prompt, tools = restore_prompt(row, [])
        # The contract stays text: Gym would not keep large integers exact.
        about = {"task_type": f"ds4-{row['family']}", "bucket": row["bucket"], "expected": contract}
        line = {
            "id": row["id"],
            "responses_create_params": create_params(prompt, tools),
            "verifier_metadata": about,
        }
        yield f"data/{row['split']}/{row['family']}.jsonl", json_lines([line])


def write_gym(folder: Path, batches: Iterable[pa.Table]) -> None:
    with ExitStack() as stack:
        files: dict[str, BinaryIO] = {}
        for name, line in rollouts(batches):
            if name not in files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                files[name] = stack.enter_context((folder / name).open("wb"))
            files[name].write(line)
    server = folder / "resources_servers" / "proofset"
    server.mkdir(parents=True)
    (server / "app.py").write_text(render(__package__, "gym_server.py.jinja", {}), encoding="utf-8")
    (server / "requirements.txt").write_text("aiohttp\n", encoding="utf-8")
    config = yaml.safe_dump(_config(sorted(map(Path, files))), sort_keys=False)
    (folder / "config.yaml").write_text(config, encoding="utf-8")


def _config(files: list[Path]) -> dict[str, Any]:
    def server(kind: str, name: str, **settings: Any) -> dict[str, Any]:
        return {kind: {name: {"entrypoint": "app.py", **settings}}}

    config = {"proofset": server("resources_servers", "proofset", domain="agent")}
    for family in sorted({path.stem for path in files}):
        # Gym has no test split. Its licences are a fixed list, so the card's is the one to go by.
        datasets = [
            {"name": f"{family}_{split}", "type": split, "jsonl_fpath": path.as_posix()}
            | {"license": "TBD"}
            for path in files
            if path.stem == family and (split := path.parent.name) != "test"
        ]
        agent = agent_ref(family)
        config[agent["name"]] = server(
            "responses_api_agents",
            "gymnasium_agent",
            max_steps=_MAX_STEPS,
            resources_server={"type": "resources_servers", "name": "proofset"},
            model_server={"type": "responses_api_models", "name": "policy_model"},
            datasets=datasets,
        )
        config[f"ds4_{family}_env"] = server(
            "environment_servers", "legacy_agent", agent_server=agent
        )
    return config
