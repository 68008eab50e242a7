"""Generated nesting: where in a document each field of a flat record goes."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from ds4_assets.episode import Level
from ds4_assets.families.structured_outputs.schemas import Json, closed
from ds4_assets.families.structured_outputs.subjects import ROLES, SCALARS, SUBJECTS, Field, Subject
from ds4_assets.families.structured_outputs.verifier import Format

_GROUPS = [
    (["figures", "metrics", "numbers"], ["count", "amount"]),
    (["context", "logistics", "admin"], ["day", "city", "person"]),
    (["profile", "traits", "classification"], ["kind", "flag", "tags"]),
]


@dataclass(frozen=True)
class Layout:
    subject: Subject
    fields: list[Field]
    # The objects that each property lies within, outermost first.
    parents: dict[str, tuple[str, ...]]

    def records(self, rng: Random, count: int) -> list[Json]:
        return self.subject.records(rng, self.fields, count)

    def path(self, name: str) -> tuple[str, ...]:
        return (*self.parents.get(name, ()), name)

    def nest(self, record: Json) -> Json:
        nested: Json = {}
        for name, value in record.items():
            holder = nested
            for parent in self.parents.get(name, ()):
                holder = holder.setdefault(parent, {})
            holder[name] = value
        return nested

    def schema(self, adjust: Callable[[Json], Json] = dict) -> Json:
        """The schema of one nested record. `adjust` may change each field's own schema."""
        columns = self.subject.columns(self.fields)

        def describe(level: dict[str, Any]) -> Json:
            return closed({k: adjust(v) if k in columns else describe(v) for k, v in level.items()})

        return describe(self.nest(columns))


def draw_layout(rng: Random, level: Level, format: Format, flat: bool = False) -> Layout:
    """A subject, some of its fields and a nesting for them that `format` can hold."""
    subject = rng.choice(SUBJECTS)
    roles = rng.sample(SCALARS if format == "csv" else ROLES, level.pick(4, 5, 7))
    if flat or format == "csv":
        return Layout(subject, subject.pick(roles), {})
    return nested_layout(rng, level, subject, roles)


def nested_layout(rng: Random, level: Level, subject: Subject, roles: list[str]) -> Layout:
    wrapper = rng.choice(["details", "data", "info"])
    parents: dict[str, tuple[str, ...]] = {}
    groups = [group for group in _GROUPS if any(role in roles for role in group[1])]
    for names, members in rng.sample(groups, min(len(groups), level.pick(1, 2, 3))):
        outer = (wrapper,) if level is Level.hard and rng.random() < 0.7 else ()
        path = (*outer, rng.choice(names))
        parents |= {subject.fields[role].name: path for role in members}
    return Layout(subject, subject.pick(roles), parents)
