"""Questions over a few documents, answered with a citation for every step."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families._shared.archive.verifier import CitedContract, verify
from ds4_assets.families.grounded_citations import problems

FAMILY = Family(
    name="grounded_citations",
    description="Multi-hop questions and claims over invented documents, with every step cited "
    "as [1] or (doc-0001) and no stray citation.",
    contract=CitedContract,
    buckets=buckets_in(problems),
    verify=verify,
)
