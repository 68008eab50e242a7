"""RL on a ds4 release: python grpo.py RELEASE MODEL [any of GRPOConfig's options]."""

import sys

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer, TrlParser

import proofset.trl

release, model, *options = sys.argv[1:]
# Tool results count towards the completion. A cut-off one is left out of the loss, not punished.
parser = TrlParser(GRPOConfig)
parser.set_defaults(max_completion_length=8192, mask_truncated_completions=True, output_dir="grpo")
(config,) = parser.parse_args_into_dataclasses(options)

rows = proofset.trl.supported(load_dataset(release, "rl_tool_prompts", split="train"))

GRPOTrainer(
    model,
    args=config,
    train_dataset=rows,
    reward_funcs=proofset.trl.reward,
    environment_factory=proofset.trl.environments(rows),
).train()
