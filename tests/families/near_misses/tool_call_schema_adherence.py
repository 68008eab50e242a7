import re

from ds4_assets.episode import call
from ds4_assets.families.tool_call_schema_adherence.toolbox import READERS
from tests.support.tool_jobs import flatten, steps_of


def bump(text):
    """`text` with its last digit changed, or with a letter added if it has none."""
    changed, count = re.subn(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), text)
    return changed if count else f"{text}x"


def other_value(value):
    if isinstance(value, bool) or value is None:
        return "false"
    return value + 1 if isinstance(value, int | float) else [value]


# For each tool that changes something, an argument and how to get it slightly wrong.
SLIPS = {
    "fs_write": ("content", bump),
    "fs_move": ("destination", bump),
    "fs_delete": ("path", bump),
    "json_set": ("value", other_value),
    "json_delete": ("pointer", bump),
    "sql_execute": ("sql", lambda sql: re.sub(r"\b(WHERE|SET \w+ =) ", r"\1 NOT ", sql, count=1)),
    "run_python": ("code", lambda code: code.replace("get(path, 0)", "get(path, 1)")),
    "cancel_order": ("reason", lambda r: "found_cheaper" if r == "too_slow" else "too_slow"),
    "change_address": ("address", lambda a: a | {"postcode": bump(a["postcode"])}),
    "refund_items": ("method", lambda method: "store_credit" if method == "card" else "card"),
    "exchange_item": ("new_sku", bump),
    "grant_credit": ("amount_cents", other_value),
    "book_room": ("attendees", lambda people: people[1:]),
    "move_booking": ("booking", bump),
    "cancel_booking": ("booking", bump),
    "send_email": ("body", bump),
    "create_reminder": ("priority", lambda level: "low" if level == "high" else "high"),
}


def near_misses(task):
    steps, contract = flatten(steps_of(task)), task.contract
    replies = [step for step in steps if isinstance(step, str)]
    if contract.get("calls", "needed") == "needed":
        yield "a claim without any call", replies
    if contract.get("calls") == "forbidden":
        look = (
            call("fs_list")
            if "fs_list" in contract["tools"]
            else call("get_product", product="rug")
        )
        yield "a needless call", [[look], *steps]
    if any(contract.get("final_state", {}).values()) or {"final_files", "final_tables"} & {
        *contract
    }:
        yield from spoilt_actions(steps)
    for closing, reply in zip(contract["closings"], replies, strict=True):
        head = reply.rpartition(f"{closing['kind'].title()}:")[0]
        wrong = {
            "done": "Declined: no tool",
            "answer": f"Answer: {bump(', '.join(closing.get('values', '')))}",
            "declined": f"Declined: {', '.join(closing.get('values', ''))}, R8",
            "question": "Question: Which one do you mean?",
        }[closing["kind"]]
        yield f"a wrong {closing['kind']}", [head + wrong if s is reply else s for s in steps]


def spoilt_actions(steps):
    at = max(n for n, s in enumerate(steps) if not isinstance(s, str) and s[0].name not in READERS)
    name, arguments = steps[at][0]
    yield "the last action skipped", steps[:at] + steps[at + 1 :]
    key, slip = SLIPS[name]
    slipped = call(name, **arguments | {key: slip(arguments[key])})
    yield f"a wrong {key} in the last action", [*steps[:at], [slipped], *steps[at + 1 :]]
