"""Short notes under keyword, punctuation and case constraints."""

from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.verified_constraint_instruction.verifier import ConstraintContract

PLACES = ["harbour", "orchard", "library", "market", "workshop", "museum", "bakery", "station"]
THINGS = ["lantern", "ladder", "basket", "ledger", "kettle", "bench", "compass", "ribbon", "clock"]
RUBRIC = {"Does the reply keep every constraint?": "Each constraint's checker passes."}


def _note(rng: Random, level: Level, kind: str, rule: str) -> Problem:
    place, things = rng.choice(PLACES), sorted(rng.sample(THINGS, level.pick(2, 3, 5)))
    shortest = rng.randint(10, 20)
    kwargs: list[dict[str, Any]] = [
        {},
        {"keywords": things},
        {"relation": "at least", "num_words": shortest},
    ]
    kinds = [kind, "keywords:existence", "length_constraints:number_words"]
    sights = " and ".join(f"the old {thing}" for thing in things)
    return Problem(
        identity=[place, things],
        prompt=f"Describe a visit to a {place} in at least {shortest} words. "
        f"Use the words {', '.join(things)}. {rule}",
        contract=ConstraintContract(instruction_id_list=kinds, kwargs=kwargs),
        solution=[f"we spent a slow morning at the {place} and stopped to look at {sights}."],
    )


@bucket(RUBRIC)
def no_comma(rng: Random, level: Level) -> Problem:
    """Use given words without a comma."""
    return _note(rng, level, "punctuation:no_comma", "Do not use any commas.")


@bucket(RUBRIC)
def lowercase(rng: Random, level: Level) -> Problem:
    """Use given words without a capital letter."""
    return _note(rng, level, "change_case:english_lowercase", "Write in lowercase letters only.")
