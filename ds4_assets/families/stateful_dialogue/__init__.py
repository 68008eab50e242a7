"""Conversations whose state changes from turn to turn."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.stateful_dialogue import problems
from ds4_assets.families.stateful_dialogue.verifier import DialogueContract, verify

FAMILY = Family(
    name="stateful_dialogue",
    description="Four turns that change and recall a state, with every turn checked.",
    contract=DialogueContract,
    buckets=buckets_in(problems),
    verify=verify,
)
