"""Writing tasks under constraints that a program can check."""

from ds4_assets.episode import Family
from ds4_assets.families.verified_constraint_instruction.compose import BUCKETS
from ds4_assets.families.verified_constraint_instruction.verifier import ConstraintContract, verify

FAMILY = Family(
    name="verified_constraint_instruction",
    description="Writing tasks under one to seven constraints, each checked by a program.",
    contract=ConstraintContract,
    buckets=BUCKETS,
    verify=verify,
)
