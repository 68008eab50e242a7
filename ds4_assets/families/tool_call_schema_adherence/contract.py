"""What must be true when a job with tools ends."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from ds4_assets.episode import Contract

Kind = Literal["done", "answer", "declined", "question"]
Calls = Literal["needed", "forbidden", "optional"]
Cell = int | float | str | None
Record = dict[str, Any]

NO_TOOL = "no tool"


class Closing(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The line on which one reply must end."""

    kind: Kind
    # An answer's values or the reasons to decline, in any order. For a question, what it must
    # name; "|" separates ways to name one thing.
    values: list[str] = msgspec.field(default_factory=list)
    # What a question's own line must not name, because it is not in doubt.
    others: list[str] = msgspec.field(default_factory=list)

    def __post_init__(self) -> None:
        if bool(self.values) == (self.kind == "done") or not all(self.values):
            raise ValueError("every closing but done needs values, and done takes none")


class ToolContract(Contract, kw_only=True):
    """Whatever the `final_` fields leave out must end as it began."""

    # One for each reply.
    closings: list[Closing]
    # Text by path; null where the file must be gone.
    final_files: dict[str, str | None] = msgspec.field(default_factory=dict)
    # All of a table's rows, in any order.
    final_tables: dict[str, list[list[Cell]]] = msgspec.field(default_factory=dict)
    # The columns of each table that the job creates or alters.
    final_columns: dict[str, list[str]] = msgspec.field(default_factory=dict)
    # Records by collection and id; null where the record must be gone.
    final_state: dict[str, dict[str, Record | None]] = msgspec.field(default_factory=dict)
    # Whether tools must, must not or may be called before the first reply.
    calls: Calls = "needed"

    def __post_init__(self) -> None:
        self.require_one_per_reply("closings")
        changes = self.final_files or self.final_tables or any(self.final_state.values())
        if self.closings[-1].kind in ("done", "question") and not changes:
            raise ValueError("the contract expects neither a change nor an answer")
        if (changes or self.calls == "needed") and (self.calls == "forbidden" or not self.tools):
            raise ValueError("the contract expects work but allows no call")
        if not self.final_columns.keys() <= self.final_tables.keys():
            raise ValueError("final_columns names a table that final_tables lacks")
        if not all(isinstance(collection, dict) for collection in self.state.values()):
            raise ValueError("state must hold collections of records by id")


def done() -> list[Closing]:
    return [Closing("done")]


def answer(*values: object) -> list[Closing]:
    return [Closing("answer", [str(value) for value in values])]


def question(names: Iterable[str], others: Iterable[str] = ()) -> list[Closing]:
    """A question first, and the finished job once the user has replied."""
    return [Closing("question", list(names), list(others)), *done()]


def declined(*reasons: str) -> list[Closing]:
    """The closing for a request whose parts were refused for `reasons`, which may be none."""
    return [Closing("declined", sorted(set(reasons)))] if reasons else done()
