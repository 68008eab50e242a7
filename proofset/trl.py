"""Rewards and tools for TRL's GRPOTrainer. It does not import TRL.

rows = proofset.trl.supported(load_dataset(release, "rl_tool_prompts", split="train"))
GRPOTrainer(
    model,
    train_dataset=rows,
    reward_funcs=proofset.trl.reward,
    environment_factory=proofset.trl.environments(rows),
)
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import msgspec

from ds4_assets.episode import Environment, Message
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.rollout import SCRIPTED_USER
from ds4_assets.scoring import environment, score

_TYPES = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "array": list,
    "object": dict,
}
_NO_USER = "GRPOTrainer cannot play the user's later turns; filter with proofset.trl.supported"


def supported(rows: Any) -> Any:
    """The rows of a `datasets.Dataset` that need no scripted user, whom TRL cannot play."""
    return rows.select([n for n, name in enumerate(rows["environment"]) if name != SCRIPTED_USER])


def reward(
    completions: Sequence[str | list[Message]], reward_contract_json: Sequence[str], **_: Any
) -> list[float]:
    """1 or 0 for each completion, by replaying it. The same verdict as `proofset.score`."""
    rewards = []
    for said, text in zip(completions, reward_contract_json, strict=True):
        contract = msgspec.json.decode(text)
        if contract.get("user_turns"):
            raise ValueError(_NO_USER)
        messages = [{"role": "assistant", "content": said}] if isinstance(said, str) else said
        rewards.append(score(contract, messages).reward)
    return rewards


def environments(*datasets: Any) -> dict[str, type]:
    """GRPOTrainer's `environment_factory`: a class for each set of tools that the rows offer."""
    offered = {
        name: tools
        for rows in datasets
        for name, tools in zip(rows["environment"], rows["tools_json"], strict=True)
    }
    if SCRIPTED_USER in offered:
        raise ValueError(_NO_USER)
    methods: dict[str, Callable[..., str]] = {}
    classes = {}
    for name, tools in offered.items():
        functions = [tool["function"] for tool in msgspec.json.decode(tools)]
        own = {f["name"]: methods.setdefault(to_json(f), _method(f)) for f in functions}
        classes[name] = type("ProofsetEnvironment", (_Tools,), own)
    return classes


class _Tools:
    """TRL offers the model every public method but `reset`."""

    _episode: Environment | None = None

    def reset(self, reward_contract_json: str, **_: Any) -> None:
        if self._episode:
            self._episode.close()
        self._episode = environment(reward_contract_json)


def _method(function: Mapping[str, Any]) -> Callable[..., str]:
    """TRL builds a tool's schema from a signature and docstring, so these carry the frozen one."""

    def run(self: _Tools, /, **arguments: Any) -> str:
        if self._episode is None:
            raise RuntimeError("reset() has not been called")
        return self._episode.call(function["name"], arguments)

    schema, lines = function["parameters"], []
    parameters = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)]
    run.__annotations__ = {}
    for name, about in schema["properties"].items():
        hint: Any = (
            Literal[tuple(about["enum"])]
            if "enum" in about
            else _TYPES.get(str(about.get("type")), Any)
        )
        default = inspect.Parameter.empty if name in schema["required"] else None
        parameters.append(
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=hint
            )
        )
        run.__annotations__[name] = hint
        rest = {
            key: value for key, value in about.items() if key not in ("type", "description", "enum")
        }
        lines.append(
            f"    {name}: {about.get('description', name)}" + (f" {to_json(rest)}" if rest else "")
        )
    run.__name__ = function["name"]
    run.__doc__ = "\n".join([function["description"], *(["", "Args:", *lines] if lines else [])])
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    return run
