"""Questions over an archive of 16K to 32K tokens, answered with exact values and document ids."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families._shared.archive.verifier import CitedContract, verify
from ds4_assets.families.grounded_long_context import problems

FAMILY = Family(
    name="grounded_long_context",
    description="Aggregation, multi-hop and contradiction questions over archives of 16K to 32K "
    "tokens, with exact values and a document id for every fact.",
    contract=CitedContract,
    buckets=buckets_in(problems),
    verify=verify,
    long_context=True,
)
