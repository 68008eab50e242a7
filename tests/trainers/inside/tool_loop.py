"""Run in TRL's environment: teach a tiny model one tool row by heart, then let GRPO roll it out."""

import json
import sys

from datasets import Dataset, load_dataset
from transformers.utils import get_json_schema
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import proofset.trl

release, model = sys.argv[1:]
traces = {row["id"]: row["messages"] for row in load_dataset(release, "sft_trl", split="train")}
rows = proofset.trl.supported(load_dataset(release, "rl_tool_prompts", split="train"))
calling = [n for n, name in enumerate(rows["id"]) if any("tool_calls" in m for m in traces[name])]
rows = rows.select([min(calling, key=lambda n: len(str(traces[rows[n]["id"]])))])
factories = proofset.trl.environments(rows)

(name,) = factories
tools = [get_json_schema(getattr(factories[name](), tool)) for tool in name.split("+")]
lesson = {"messages": traces[rows[0]["id"]], "tools": json.dumps(tools)}
common = {
    "use_cpu": True,
    "bf16": False,
    "report_to": "none",
    "save_strategy": "no",
    "output_dir": "out",
}
common |= {"gradient_checkpointing": False}
learning = SFTConfig(
    max_steps=200, learning_rate=6e-3, max_length=None, assistant_only_loss=True, **common
)
taught = SFTTrainer(
    model, learning, train_dataset=Dataset.from_list([lesson], on_mixed_types="use_json")
)
taught.train()
taught.save_model("taught")

sampling = {"num_generations": 2, "per_device_train_batch_size": 2, "temperature": 0.1}
trainer = GRPOTrainer(
    "taught",
    args=GRPOConfig(max_steps=1, logging_steps=1, max_completion_length=1024, **sampling, **common),
    train_dataset=rows,
    reward_funcs=proofset.trl.reward,
    environment_factory=factories,
)
trainer.train()
print(json.dumps(trainer.state.log_history[0]))
