"""One check for each kind of constraint. Importing a module registers its checks."""

from ds4_assets.families.verified_constraint_instruction.checks import (
    characters,
    content,
    edges,
    keywords,
    layout,
    lengths,
)
from ds4_assets.families.verified_constraint_instruction.checks.registry import CHECKS, NOT, bind

__all__ = [
    "CHECKS",
    "NOT",
    "bind",
    "characters",
    "content",
    "edges",
    "keywords",
    "layout",
    "lengths",
]
