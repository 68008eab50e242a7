"""Agreement and speed of the math verifier on published model replies.

Usage: python benchmarks/math_grading.py FILE
FILE is JSON Lines with `gold`, `response`, `correct` and `numeric_gold`.
"""

import json
import sys
import time
from pathlib import Path

import proofset

PASSES = 20


def main(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["numeric_gold"]]
    cases = [
        (
            json.dumps({"family": "verifiable_math", "answer": row["gold"]}),
            [{"role": "assistant", "content": row["response"]}],
        )
        for row in rows
    ]
    agreed = sum(
        proofset.score(*case).passed == row["correct"]
        for case, row in zip(cases, rows, strict=True)
    )
    start = time.process_time()
    for case in cases * PASSES:
        proofset.score(*case)
    rate = len(cases) * PASSES / (time.process_time() - start)
    print(f"{agreed} of {len(rows)} verdicts agree, at {rate:,.0f} rows per CPU second")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
