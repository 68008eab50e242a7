"""Conversations whose state changes from turn to turn."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.stateful_dialogue import calendars, money, people, tallies
from ds4_assets.families.stateful_dialogue.verifier import DialogueContract, verify

FAMILY = Family(
    name="stateful_dialogue",
    description=(
        "Four to seven turns that change, correct, undo and recall a state, "
        "with every turn's values checked."
    ),
    contract=DialogueContract,
    buckets=buckets_in(calendars, tallies, money, people),
    verify=verify,
    dedup="solution",
)
