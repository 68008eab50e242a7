"""Fine-tune on a ds4 release: python sft.py RELEASE MODEL [any of SFTConfig's options]."""

import sys

from datasets import load_dataset
from trl import SFTConfig, SFTTrainer, TrlParser

release, model, *options = sys.argv[1:]
# TRL's default length would silently cut every row at 1,024 tokens.
parser = TrlParser(SFTConfig)
parser.set_defaults(max_length=None, assistant_only_loss=True, output_dir="sft")
(config,) = parser.parse_args_into_dataclasses(options)

rows = load_dataset(release, "sft_trl", split="train")
if config.max_length:
    if 0 in rows["n_tokens"]:
        sys.exit("To use --max_length, set `ds4.tokenizer` and build again, so rows have lengths.")
    fitting = [n for n, length in enumerate(rows["n_tokens"]) if length <= config.max_length]
    print(f"Leaving out {len(rows) - len(fitting)} rows over {config.max_length} tokens.")
    rows, config.max_length = rows.select(fitting), None

SFTTrainer(model, config, train_dataset=rows).train()
