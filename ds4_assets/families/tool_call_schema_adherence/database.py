"""A small database on some theme, for a job to be about."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from ds4_assets.episode import Step, Tool, ToolCall, call
from ds4_assets.episode.tools.sql import SQL_TOOLS
from ds4_assets.families.tool_call_schema_adherence.contract import Closing, ToolContract
from ds4_assets.families.tool_call_schema_adherence.posing import names, trapped
from ds4_assets.families.tool_call_schema_adherence.themes import THEMES, email_of, people


def sql(statement: str) -> ToolCall:
    return call("sql_execute", sql=statement)


def values(rows: Iterable[Sequence[Any]]) -> str:
    """Rows as SQL. Their text holds no quotes, so Python's spelling of it is also SQLite's."""
    cells = (", ".join("NULL" if cell is None else repr(cell) for cell in row) for row in rows)
    return ", ".join(f"({row})" for row in cells)


class Database:
    """A table of entries, and one of the people who look after them."""

    def __init__(self, rng: Random, rows: int, owners: int = 4, *, trap: bool = True) -> None:
        self.theme = theme = rng.choice(THEMES)
        self.entries = theme.entries(rng, rows, owners)
        self.staff = [[n, name, email_of(name)] for n, name in enumerate(people(rng, owners), 1)]
        # As a trap, the table no longer has the name by which the request knows it.
        renamed = rng.choice(["{}_records", "{}_register", "all_{}s"]).format(theme.thing)
        self.table = renamed if trap and trapped(rng) else theme.things
        self._peeks = self.table != theme.things or rng.random() < 0.3
        self.key = f"{theme.owner}_id"

    def name(self, owner: int) -> str:
        return str(self.staff[owner - 1][1])

    def id_of(self, owner: int) -> str:
        """A subquery for a person's id, which the request does not give."""
        return f"(SELECT id FROM {self.theme.owners} WHERE name = '{self.name(owner)}')"

    def inspect(self, *also: ToolCall) -> list[Step]:
        """The steps that look at the database first."""
        if not self._peeks:
            return [[call("sql_schema"), *also]]
        peek = "SELECT * FROM {} LIMIT 3".format
        again = [sql(peek(self.table))] * (self.table != self.theme.things)
        return [[call("sql_schema"), sql(peek(self.theme.things)), *also], again]

    @property
    def script(self) -> str:
        theme = self.theme
        return (
            f"CREATE TABLE {theme.owners} (id INTEGER PRIMARY KEY, name TEXT, email TEXT); "
            f"CREATE TABLE {self.table} (id INTEGER PRIMARY KEY, {theme.group} TEXT, "
            f"{theme.amount} INTEGER, status TEXT, logged_on TEXT, "
            f"{self.key} INTEGER REFERENCES {theme.owners} (id)); "
            f"INSERT INTO {theme.owners} VALUES {values(self.staff)}; "
            f"INSERT INTO {self.table} VALUES {values(self.entries)}"
        )

    def contract(
        self,
        closings: list[Closing],
        *,
        entries: Iterable[Sequence[Any]] | None = None,
        staff: Iterable[Sequence[Any]] | None = None,
        tools: Iterable[Tool] = (),
        **fields: Any,
    ) -> ToolContract:
        """`entries` and `staff` are the rows with which those tables must end, if they change."""
        final = {self.table: entries, self.theme.owners: staff}
        return ToolContract(
            tools=names(SQL_TOOLS, tools),
            database=self.script,
            final_tables={k: [*map(list, rows)] for k, rows in final.items() if rows is not None},
            closings=closings,
            **fields,
        )
