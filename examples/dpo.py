"""Train on a ds4 release's pairs: python dpo.py RELEASE MODEL [any of DPOConfig's options]."""

import sys

from datasets import load_dataset
from trl import DPOConfig, DPOTrainer, TrlParser

release, model, *options = sys.argv[1:]
# TRL's default length would silently cut every row at 1,024 tokens.
parser = TrlParser(DPOConfig)
parser.set_defaults(max_length=None, output_dir="dpo")
(config,) = parser.parse_args_into_dataclasses(options)

rows = load_dataset(release, "preference_pairs", split="train")
# In longer pairs, DPO would also train on the tools' results and the user's turns.
rows = rows.select([n for n, single in enumerate(rows["single_turn"]) if single])

DPOTrainer(model, args=config, train_dataset=rows).train()
