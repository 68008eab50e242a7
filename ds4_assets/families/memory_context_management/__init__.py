"""Compressing a context, discarding it, and resuming from a summary of it."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.memory_context_management import compression, forgetting, resuming
from ds4_assets.families.memory_context_management.verifier import MemoryContract, verify

FAMILY = Family(
    name="memory_context_management",
    description=(
        "Notes that keep exactly the right facts within a word budget, facts discarded on request, "
        "and work resumed from a summary alone."
    ),
    contract=MemoryContract,
    buckets=buckets_in(compression, forgetting, resuming),
    verify=verify,
)
