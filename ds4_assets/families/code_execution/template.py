"""Templates, and the variants that choosing their rules makes.

A template's code has slots such as `$order`. Each option for a slot pairs a sentence of the
specification with the code that does what it says, so the two cannot drift apart.
"""

import re
import textwrap
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Self

import msgspec

from ds4_assets.episode import Level

_SLOT = re.compile(r"\$([a-z_]+)")
_MODULES = "calendar heapq itertools math operator re".split()
_IMPORTS = {
    **{f"{name}.": f"import {name}" for name in _MODULES},
    "Counter(": "from collections import Counter",
    "deque(": "from collections import deque",
    "date.fromisoformat(": "from datetime import date",
    "timedelta(": "from datetime import timedelta",
    "Fraction(": "from fractions import Fraction",
    "@cache": "from functools import cache",
}
_IMPORTED = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, _IMPORTS))})")


class Option(msgspec.Struct, frozen=True, array_like=True, dict=True):
    text: str = ""
    code: str = ""
    # One of these takes the place of each # in the text and the code.
    values: tuple[int | str, ...] = ()

    @cached_property
    def forms(self) -> list["Option"]:
        values = map(str, self.values)
        filled = [Option(self.text.replace("#", v), self.code.replace("#", v)) for v in values]
        return filled or [self]


class Template(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    about: str
    # Names for the function or class, each with the kind of program that would need it.
    uses: dict[str, str]
    parameters: str
    story: str
    # An expression for one case's arguments, from a `Draw` called d, a size n and a bound top.
    inputs: str
    # The body of the function or class.
    code: str
    # Every variant takes one option of each rule.
    rules: dict[str, list[Option]]
    # Harder variants take more twists. A twist that is not taken has its plain option, or none.
    twists: dict[str, list[Option]]
    plain: dict[str, Option] = {}
    # By level, the bound that the story calls `$top`. A large one rules out brute force.
    tops: tuple[int, int, int] = (0, 0, 0)

    @property
    def is_class(self) -> bool:
        return self.code.startswith("def __init__")

    @cached_property
    def slots(self) -> list[str]:
        """In the order in which the code uses them, which is the order of the specification."""
        return list(dict.fromkeys(_SLOT.findall(self.code)))

    def options(self, slot: str) -> list[Option]:
        if slot in self.rules:
            return self.rules[slot]
        return [self.plain.get(slot, Option()), *self.twists[slot]]


@dataclass(frozen=True)
class Variant:
    template: Template
    chosen: Mapping[str, Option]

    @classmethod
    def draw(cls, template: Template, rng: Random, level: Level) -> Self:
        twists = list(template.twists)
        taken = rng.sample(twists, level.pick(1, 2, len(twists)))
        open_to = template.rules | {slot: template.twists[slot] for slot in taken}
        chosen = {
            slot: rng.choice(rng.choice(open_to.get(slot) or template.options(slot)[:1]).forms)
            for slot in template.slots
        }
        return cls(template, chosen)

    @property
    def rules(self) -> list[str]:
        return [option.text for option in self.chosen.values() if option.text]

    def rivals(self) -> Iterator[tuple[str, "Variant"]]:
        """The variants that get exactly one stated rule wrong, each with that rule's slot."""
        for slot, taken in self.chosen.items():
            options = self.template.options(slot)
            if slot in self.template.twists and taken == options[0]:
                continue
            for option in options:
                forms = option.forms
                if taken in forms:
                    # The neighbouring values stand for a boundary that is off by one.
                    at = forms.index(taken)
                    others = [*forms[:at][-1:], *forms[at + 1 :][:1]]
                else:
                    others = forms[:1]
                yield from ((slot, self.but(slot, other)) for other in others)

    def but(self, slot: str, option: Option) -> "Variant":
        return Variant(self.template, {**self.chosen, slot: option})

    def source(self, name: str) -> str:
        template = self.template
        head = f"class {name}:" if template.is_class else f"def {name}({template.parameters}):"
        needed = set(_IMPORTED.findall(self.body))
        imports = [statement for use, statement in _IMPORTS.items() if use in needed]
        definition = f"{head}\n{textwrap.indent(self.body, '    ')}"
        return "\n".join([*imports, "", "", definition]).lstrip()

    @cached_property
    def body(self) -> str:
        lines = []
        for line in self.template.code.splitlines():
            if "$" not in line:
                lines.append(line)
            elif (filled := _SLOT.sub(lambda slot: self.chosen[slot[1]].code, line)).strip():
                margin = line.removesuffix(line.lstrip())
                lines.append(filled.replace("\n", f"\n{margin}"))
        return "\n".join(lines)


def _load() -> dict[str, Template]:
    found: dict[str, Template] = {}
    for path in sorted((files(__package__) / "templates").iterdir(), key=lambda path: path.name):
        if path.name.endswith(".toml"):
            found |= msgspec.convert(tomllib.loads(path.read_text("utf-8")), dict[str, Template])
    return found


TEMPLATES = _load()
