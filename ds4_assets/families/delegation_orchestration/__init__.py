"""Jobs split three ways among workers that hold private data, and merged into one report."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.delegation_orchestration import coordination, fan_out
from ds4_assets.families.delegation_orchestration.verifier import DelegationContract, verify
from ds4_assets.families.delegation_orchestration.workers import delegate

FAMILY = Family(
    name="delegation_orchestration",
    description="Three sub-tasks handed to workers that compute over private tables, with each "
    "result and the merged summary checked.",
    contract=DelegationContract,
    buckets=buckets_in(fan_out, coordination),
    verify=verify,
    tools=[delegate],
    dedup="fixture",
)
