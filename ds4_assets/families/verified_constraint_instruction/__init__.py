"""Writing tasks under constraints that a program can check."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.verified_constraint_instruction import problems
from ds4_assets.families.verified_constraint_instruction.verifier import ConstraintContract, verify

FAMILY = Family(
    name="verified_constraint_instruction",
    description="Writing tasks under constraints, each checked by a program.",
    contract=ConstraintContract,
    buckets=buckets_in(problems),
    verify=verify,
)
