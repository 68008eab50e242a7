"""Problems with one exact numeric answer."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.verifiable_math import (
    algebra,
    arithmetic,
    counting,
    geometry,
    money,
    number_theory,
    probability,
    rates,
    series,
)
from ds4_assets.families.verifiable_math.verifier import MathContract, verify

FAMILY = Family(
    name="verifiable_math",
    description=(
        "Multi-step problems in arithmetic, algebra, series, number theory, counting, "
        "probability and geometry, each with one exact answer that is compared as a fraction."
    ),
    contract=MathContract,
    buckets=buckets_in(
        arithmetic, money, rates, algebra, series, number_theory, counting, probability, geometry
    ),
    verify=verify,
)
