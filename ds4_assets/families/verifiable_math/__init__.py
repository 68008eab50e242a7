"""Problems with one exact numeric answer."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.verifiable_math import problems
from ds4_assets.families.verifiable_math.verifier import MathContract, verify

FAMILY = Family(
    name="verifiable_math",
    description="Problems with one exact numeric answer, compared as fractions.",
    contract=MathContract,
    buckets=buckets_in(problems),
    verify=verify,
)
