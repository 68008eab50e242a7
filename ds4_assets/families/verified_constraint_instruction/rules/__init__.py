"""Every way to set a constraint on a generated task."""

from ds4_assets.families.verified_constraint_instruction.draft import Rule
from ds4_assets.families.verified_constraint_instruction.rules import (
    content,
    edges,
    keywords,
    layout,
    lengths,
    letters,
    lists,
    marks,
    negations,
)

RULES = [
    item
    for module in (keywords, letters, marks, lists, lengths, edges, content, layout, negations)
    for item in vars(module).values()
    if isinstance(item, Rule)
]
