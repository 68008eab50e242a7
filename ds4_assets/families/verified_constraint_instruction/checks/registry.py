"""Checks by id, the types of their arguments, and the ways in which they reach a finding."""

import inspect
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from ds4_assets.families.verified_constraint_instruction.reply import Reply

# Put before any id, this turns the constraint into its opposite.
NOT = "not:"

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Phrase = Annotated[str, Meta(pattern=r"[^\s*_]")]
Phrases = Annotated[list[Phrase], Meta(min_length=1)]
Word = Annotated[str, Meta(pattern=r"[^\W_]")]
Letter = Annotated[str, Meta(pattern=r"^[^\W\d_]\Z")]
Relation = Literal["less than", "at most", "exactly", "at least"]

_COMPARE = {
    "less than": operator.lt,
    "at most": operator.le,
    "exactly": operator.eq,
    "at least": operator.ge,
}
# Pairs of arguments whose first cannot be the greater.
_ORDERED = [
    ("min_words", "max_words"),
    ("nth_paragraph", "num_paragraphs"),
    ("num_checked", "num_items"),
]
T = TypeVar("T")


@dataclass(slots=True)
class Finding:
    met: bool
    # What the check saw: a count, a word, or the first part of the reply that is at fault.
    seen: object = None

    def __bool__(self) -> bool:
        return self.met


Check = Callable[..., Finding]
CHECKS: dict[str, tuple[Check, type[msgspec.Struct]]] = {}


def check(kind: str) -> Callable[[Check], Check]:
    """Register `function(reply, **arguments)`. Its annotations say which arguments are valid."""

    def register(function: Check) -> Check:
        _, *parameters = inspect.signature(function).parameters.values()
        fields = [
            (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default)
            for p in parameters
        ]
        CHECKS[kind] = function, msgspec.defstruct(kind, fields, forbid_unknown_fields=True)
        return function

    return register


def bind(kind: str, arguments: Mapping[str, Any]) -> Callable[[Reply], Finding]:
    """The check for one constraint. Raises `ValueError` if its id or arguments make no sense."""
    if kind.removeprefix(NOT) not in CHECKS:
        raise ValueError(f"there is no constraint {kind!r}")
    function, schema = CHECKS[kind.removeprefix(NOT)]
    # A table of IFEval lists every argument in every row, and may hold 3 as 3.0.
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        values = msgspec.structs.asdict(msgspec.convert(given, schema, strict=False))
    except msgspec.ValidationError as error:
        raise ValueError(f"{kind}: {error}") from None
    for low, high in _ORDERED:
        if low in values and high in values and values[low] > values[high]:
            raise ValueError(f"{kind}: `{low}` is above `{high}`")

    def run(reply: Reply) -> Finding:
        finding = function(reply, **values)
        return Finding(finding.met != kind.startswith(NOT), finding.seen)

    return run


def counted(count: int, relation: Relation, target: int) -> Finding:
    return Finding(_COMPARE[relation](count, target), count)


def same(seen: T, wanted: T) -> Finding:
    return Finding(seen == wanted, seen)


def every(parts: Sequence[T], holds: Callable[[T], object]) -> Finding:
    """There are parts, and each of them holds."""
    for part in parts:
        if not holds(part):
            return Finding(False, part)
    return Finding(bool(parts))


def nth(parts: Sequence[T], number: int, holds: Callable[[T], object]) -> Finding:
    """There is a part of that number, counting from 1, and it holds."""
    return every(parts[number - 1 : number], holds)
