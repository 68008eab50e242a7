"""Physics, chemistry and biology problems with one numeric answer in a stated unit."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.science_verifiable import (
    biology,
    chemistry,
    electricity,
    matter,
    mechanics,
    waves,
)
from ds4_assets.families.science_verifiable.verifier import ScienceContract, verify

FAMILY = Family(
    name="science_verifiable",
    description=(
        "Physics, chemistry and biology problems that state their constants, unit and rounding, "
        "checked against a recomputed value."
    ),
    contract=ScienceContract,
    buckets=buckets_in(mechanics, electricity, waves, matter, chemistry, biology),
    verify=verify,
)
