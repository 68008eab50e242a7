"""A short numbered plan, and then the deliverable that carrying it out gives."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.planning_decomposition import allocating, estimating, ordering
from ds4_assets.families.planning_decomposition.verifier import PlanContract, verify

FAMILY = Family(
    name="planning_decomposition",
    description=(
        "A numbered plan of 3 to 5 steps, then a deliverable that is checked against every "
        "constraint, so that any valid one passes."
    ),
    contract=PlanContract,
    buckets=buckets_in(ordering, allocating, estimating),
    verify=verify,
    dedup="solution",
)
