"""How many of a family's seeds make distinct problems, and what making and scoring one costs.

Usage: python benchmarks/family_variety.py FAMILY SEEDS
"""

import sys
import time
from collections import defaultdict

import proofset
from ds4_assets import families


def main(name: str, seeds: int) -> None:
    family = families.get(name)
    groups: defaultdict[str, set[str]] = defaultdict(set)
    making = scoring = 0.0
    for seed in range(seeds):
        start = time.process_time()
        task = family.make(seed)
        made = time.process_time()
        verdict = proofset.score(task.contract, task.solution)
        making, scoring = making + made - start, scoring + time.process_time() - made
        if not verdict:
            sys.exit(f"the reference fails seed {seed}: {verdict}")
        groups[task.bucket].add(task.group_id)
    poorest = min(groups, key=lambda bucket: len(groups[bucket]))
    print(f"{sum(map(len, groups.values())):,} distinct problems from {seeds:,} seeds")
    print(f"fewest in a bucket: {len(groups[poorest]):,} in {poorest}")
    print(f"{1000 * making / seeds:.3f} ms to make, {1000 * scoring / seeds:.3f} ms to score")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
