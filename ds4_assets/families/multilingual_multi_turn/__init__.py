"""Conversations in six languages, with the language, form and content of every turn checked."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.multilingual_multi_turn import problems
from ds4_assets.families.multilingual_multi_turn.verifier import MultilingualContract, verify

FAMILY = Family(
    name="multilingual_multi_turn",
    description=(
        "Conversations in Chinese, Japanese, Arabic, Spanish, French and German, with each turn's "
        "language, sentence or bullet count and answers checked."
    ),
    contract=MultilingualContract,
    buckets=buckets_in(problems),
    verify=verify,
    dedup="solution",
)
