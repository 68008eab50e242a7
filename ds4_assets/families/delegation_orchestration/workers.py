"""The `delegate` tool. Each worker computes over a table that only it can see."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import msgspec

from ds4_assets.episode import ToolError, World, param, tool
from ds4_assets.grading.numbers import parse_number

Row = dict[str, Any]

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}


class Worker(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One entry of the world's state, under the worker's name."""

    # A line of column names and then a line for each row, with commas between the cells.
    # The last column holds whole numbers, and the others text.
    table: str
    # Added to every report, such as the currency of the figures.
    remarks: dict[str, str] = msgspec.field(default_factory=dict)
    offline: bool = False
    # How many more requests it turns away before it takes one.
    busy: int = 0

    def __post_init__(self) -> None:
        header, *lines = self.table.split("\n")
        commas = header.count(",")
        if not lines or not all(
            line.count(",") == commas and line.rpartition(",")[2].isdecimal() for line in lines
        ):
            raise ValueError("a table needs rows that fit its header and end in a whole number")

    def read(self) -> tuple[list[str], list[Row]]:
        columns, *lines = (line.split(",") for line in self.table.split("\n"))
        return columns, [dict(zip(columns, [*c[:-1], int(c[-1])], strict=True)) for c in lines]


@tool(
    "Hand one sub-task to a worker, which carries it out on its own table and reports the result "
    "and how many rows matched. Calls made in the same turn run side by side.",
    worker=param("string", "The worker's name."),
    task=param(
        "string",
        "count: the number of matching rows. sum: the total of `column` over them. list: the "
        "different values of `column` among them. largest, smallest: the whole row or rows "
        "with the extreme value of `column`.",
        enum=["count", "sum", "list", "largest", "smallest"],
    ),
    column=param("string", "The column to work on. Every task but count needs one."),
    where=param(
        "array",
        "Conditions that a row must all meet. Leave out to use every row.",
        items={
            "type": "object",
            "properties": {
                "column": param("string", "The column to test."),
                "op": param("string", "Text allows only = and !=.", enum=list(COMPARISONS)),
                "value": {"type": ["string", "number"], "description": "Text matches in any case."},
            },
            "required": ["column", "op", "value"],
            "additionalProperties": False,
        },
        maxItems=16,
    ),
    group_by=param("string", "Report a separate result for each value of this column."),
)
def delegate(
    world: World,
    worker: str,
    task: str,
    column: str = "",
    where: Sequence[Row] = (),
    group_by: str = "",
) -> dict[str, Any]:
    name = worker.strip().lower()
    if name not in world.state:
        raise ToolError("unknown_worker", f"The workers are {', '.join(sorted(world.state))}.")
    chosen = msgspec.convert(world.state[name], Worker)
    if chosen.offline:
        raise ToolError("worker_offline", f"{name} is down and will not be back today.")
    if chosen.busy:
        world.state[name]["busy"] -= 1
        raise ToolError("worker_busy", f"{name} is finishing another job. Send the request again.")
    columns, rows = chosen.read()
    named = [condition["column"] for condition in where] + [group_by] * bool(group_by)
    if any(item not in columns for item in named + [column] * (task != "count")):
        raise ToolError("unknown_column", f"The columns of {name} are {', '.join(columns)}.")
    if task not in ("count", "list") and column != columns[-1]:
        raise ToolError("not_numeric", f"{task} needs the numeric column, {columns[-1]}.")
    for condition in where:
        rows = _matching(rows, numeric=condition["column"] == columns[-1], **condition)
    if group_by:
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(str(row[group_by]), []).append(row)
        result = {key: _compute(task, column, groups[key]) for key in sorted(groups)}
    else:
        result = _compute(task, column, rows)
    return {"worker": name, "result": result, "rows_matched": len(rows), **chosen.remarks}


def _matching(rows: list[Row], column: str, op: str, value: Any, *, numeric: bool) -> list[Row]:
    compare, text = COMPARISONS[op], str(value).strip().casefold()
    if not numeric:
        if op not in ("=", "!="):
            raise ToolError("not_numeric", f"{column} holds text, which allows only = and !=.")
        return [row for row in rows if compare(row[column].casefold(), text)]
    number: Fraction | int | None = parse_number(text)
    if number is None:
        raise ToolError("not_numeric", f"{column} can only be compared with a number.")
    # Whole numbers compare many times faster than fractions.
    number = int(number) if number.denominator == 1 else number
    return [row for row in rows if compare(row[column], number)]


def _compute(task: str, column: str, rows: list[Row]) -> Any:
    if task == "count":
        return len(rows)
    values = [row[column] for row in rows]
    if task == "sum":
        return sum(values)
    if task == "list":
        return sorted(set(values))
    extreme = (max if task == "largest" else min)(values, default=None)
    return [row for row in rows if row[column] == extreme]
