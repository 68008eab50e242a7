"""Run in the checkers' environment: rows for each CPU second of lm-eval's IFEval or math-verify."""

import json
import sys
import time
from pathlib import Path


def ifeval(rows: list[dict]) -> None:
    from lm_eval.tasks.ifeval import utils

    for row in rows:
        example = utils.InputExample(
            row["key"], row["instruction_id_list"], row["prompt"], row["kwargs"]
        )
        utils.test_instruction_following_strict(example, row["response"])


def math(rows: list[dict]) -> None:
    from math_verify import parse, verify

    for row in rows:
        verify(parse(f"${row['gold']}$"), parse(row["response"]))


score = {"ifeval": ifeval, "math": math}[sys.argv[1]]
given = json.loads(Path(sys.argv[2]).read_bytes())
# Imports and models load on the first rows.
score(given[:100])
start = time.process_time()
score(given[100:])
print(len(given[100:]) / (time.process_time() - start))
