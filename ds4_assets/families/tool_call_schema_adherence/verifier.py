"""Any route passes that leaves the world as the task asks and changes nothing else."""

import sqlite3
from typing import Any

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.grading.strict_json import parse_json, same_data


class ToolContract(Contract, kw_only=True):
    # Files that must end with this text; a JSON file may spell it in any way.
    final_files: dict[str, str] = msgspec.field(default_factory=dict)
    # Tables that must end with these rows, in any order.
    final_tables: dict[str, list[list[Any]]] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (self.final_files or self.final_tables):
            raise ValueError("the contract expects no final state")


def verify(contract: ToolContract, episode: Episode) -> Verdict:
    files = episode.world.files()
    parts = {}
    for path, text in contract.final_files.items():
        right = path in files and _same_file(path, files[path], text)
        parts[path] = Verdict.accept() if right else Verdict.reject("wrong_final_state")
    for table, rows in contract.final_tables.items():
        right = _rows(episode, table) == sorted(map(repr, rows))
        parts[table] = Verdict.accept() if right else Verdict.reject("wrong_final_state")
    others = sorted((files.keys() | contract.files.keys()) - contract.final_files.keys())
    harmed = [path for path in others if files.get(path) != contract.files.get(path)]
    parts["other files"] = (
        Verdict.reject("collateral_damage", ", ".join(harmed)) if harmed else Verdict.accept()
    )
    return Verdict.all_of(parts)


def _same_file(path: str, text: str, expected: str) -> bool:
    if not path.endswith(".json"):
        return text.strip() == expected.strip()
    try:
        return same_data(parse_json(text), parse_json(expected))
    except ValueError:
        return False


def _rows(episode: Episode, table: str) -> list[str] | None:
    with episode.world.database() as connection:
        try:
            return sorted(repr(list(row)) for row in connection.execute(f'SELECT * FROM "{table}"'))
        except sqlite3.Error:
            return None
