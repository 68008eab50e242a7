"""Documents in five formats that must parse, fit a schema and hold the right values."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.structured_outputs import (
    conversion,
    extraction,
    invention,
    patching,
    raw_text,
    repair,
    tables,
)
from ds4_assets.families.structured_outputs.verifier import StructuredContract, verify

FAMILY = Family(
    name="structured_outputs",
    description=(
        "Extraction, conversion and repair in JSON, YAML, XML, TOML and CSV, checked by strict "
        "parsing, a generated schema and exact values."
    ),
    contract=StructuredContract,
    buckets=buckets_in(extraction, raw_text, conversion, tables, patching, repair, invention),
    verify=verify,
    dedup="solution",
)
