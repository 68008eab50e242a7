"""Spoiling the labelled values in a right reply."""

from datetime import timedelta

from ds4_assets.families._shared.writing import cash, clock, long_date
from ds4_assets.grading.values import Expected, parse_date, parse_money, parse_time
from tests.support.episodes import with_reply


def nearly(expected):
    """The closest wrong value to a contract's."""
    value = expected["value"]
    match expected["kind"]:
        case "number":
            return str(int(value) + 1)
        case "money":
            return cash(int(100 * parse_money(value)) + 1, expected["unit"])
        case "time":
            return clock(parse_time(value) + 1)
        case "date":
            return long_date(parse_date(value) + timedelta(1))
        case "list" if "," in value:
            return ", ".join(reversed(value.split(", ")))
    return value.partition(", ")[2] or ("Olga" if value == "unknown" else "unknown")


def with_line(task, expected, text, turn=-1):
    """The reference solution with `text` where the line for `expected` was."""
    line = Expected(**expected).line
    lines = task.solution[turn]["content"].splitlines()
    lines[lines.index(line)] = text
    return with_reply(task, "\n".join(lines), turn)


def spoiled_values(task, values, turn=-1):
    for expected in values:
        key, right, wrong = expected["key"], expected["value"], nearly(expected)
        lines = {
            "changed": f"{key}: {wrong}",
            "hedged": f"{key}: {right} or {wrong}",
            "given twice": f"{key}: {wrong}\n{key}: {right}",
            "left out": "That is all.",
        }
        for name, line in lines.items():
            yield f"turn {turn}: {key} {name}", with_line(task, expected, line, turn)


def user_turns(task):
    return [task.messages[-1]["content"], *task.contract.get("user_turns", [])]
