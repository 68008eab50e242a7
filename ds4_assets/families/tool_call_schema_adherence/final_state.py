"""Comparing the world that an episode leaves with the one that its contract asks for."""

import csv
import io
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ds4_assets.episode import ContractError, Verdict, World
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract
from ds4_assets.families.tool_call_schema_adherence.worlds.records import OUTAGES
from ds4_assets.grading.strict_json import parse_json, same_data

# A thing's name, whether the job was to change it, and whether it is as it should be.
Finding = tuple[str, bool, bool]
# A table's definition and its rows. Views, indexes and triggers have no rows.
Table = tuple[Any, Counter[tuple[Any, ...]] | None]


def check_world(contract: ToolContract, world: World) -> dict[str, Verdict]:
    """A verdict on each thing that had to change, and one on all the rest."""
    parts, harmed = {}, []
    for name, wanted, right in _findings(contract, world):
        if wanted:
            parts[name] = Verdict.accept() if right else Verdict.reject("wrong_final_state")
        elif not right:
            harmed.append(name)
    harm = Verdict.reject("collateral_damage", ", ".join(harmed)) if harmed else Verdict.accept()
    return parts | {"everything else": harm}


def _findings(contract: ToolContract, world: World) -> Iterator[Finding]:
    yield from _compare("file", contract.files, contract.final_files, world.files(), _same_file)
    for name in sorted((world.state.keys() | contract.final_state.keys()) - {OUTAGES}):
        start, goal = contract.state.get(name, {}), contract.final_state.get(name, {})
        yield from _compare(name, start, goal, world.state.get(name, {}), _same_record)
    if contract.final_tables or "sql_execute" in contract.tools:
        yield from _compare_tables(contract, world)


def _compare(
    label: str,
    start: Mapping[str, Any],
    goal: Mapping[str, Any],
    now: Mapping[str, Any],
    same: Callable[[str, Any, Any], bool],
) -> Iterator[Finding]:
    for key in {**goal, **start, **now}:
        expected, found = goal.get(key, start.get(key)), now.get(key)
        if expected is None or found is None:
            right = expected is found
        else:
            right = same(key, found, expected)
        yield f"{label} {key}", key in goal, right


def _same_record(_: str, found: Any, expected: Any) -> bool:
    return same_data(found, expected)


def _same_file(path: str, found: str, expected: str) -> bool:
    if found == expected:
        return True
    found, expected = (text.replace("\r\n", "\n").rstrip("\n") for text in (found, expected))
    try:
        if path.endswith(".json"):
            return same_data(parse_json(found), parse_json(expected))
        if path.endswith(".csv"):
            return _cells(found) == _cells(expected)
    except (ValueError, csv.Error):
        return False
    return found == expected


def _cells(text: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), strict=True, skipinitialspace=True))


def _compare_tables(contract: ToolContract, world: World) -> Iterator[Finding]:
    with world.starting_database() as connection:
        start = _tables(connection, {})
    goal: dict[str, Table] = {}
    for name, rows in contract.final_tables.items():
        if name not in start and name not in contract.final_columns:
            raise ContractError(f"final_tables: there is no table {name!r}")
        definition = contract.final_columns.get(name) or start[name][0]
        goal[name] = definition, Counter(map(tuple, rows))
    with world.database() as connection:
        try:
            now = _tables(connection, contract.final_columns)
        except sqlite3.Error:
            # The model's own SQL can leave a table that is too large or too broken to read.
            yield "the database", False, False
            return
    yield from _compare("table", start, goal, now, lambda _, found, expected: found == expected)


def _tables(connection: sqlite3.Connection, reshaped: Mapping[str, list[str]]) -> dict[str, Table]:
    """A `reshaped` table is known by its columns, since its definition can be worded many ways."""
    found: dict[str, Table] = {}
    listing = "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
    for kind, name, sql in connection.execute(listing).fetchall():
        if kind != "table":
            found[f"{name} ({kind})"] = sql, None
            continue
        rows = connection.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
        columns = [column[0].lower() for column in rows.description]
        found[name.lower()] = columns if name.lower() in reshaped else sql, Counter(rows)
    return found
