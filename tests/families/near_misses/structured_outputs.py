import copy

from ds4_assets.families._shared.writing import fenced
from ds4_assets.families.structured_outputs.verifier import parse
from ds4_assets.families.structured_outputs.writers import write


def bare(task):
    text = task.solution[0]["content"]
    return text.split("\n", 1)[1].removesuffix("\n```") if text.startswith("```") else text


def wrapped(task, text):
    return fenced(text) if task.contract["fence"] == "required" else text


def last_leaf(data):
    """The container of the last value in `data`, and its key there."""
    key = list(data)[-1] if isinstance(data, dict) else len(data) - 1
    return last_leaf(data[key]) if data[key] and isinstance(data[key], dict | list) else (data, key)


def near_misses(task):
    format, schema = task.contract["format"], task.contract["schema"]
    text = bare(task)
    right = parse(text, format, schema)

    def reply(data):
        return [wrapped(task, write(data, format, schema))]

    changed = copy.deepcopy(right)
    holder, key = last_leaf(changed)
    value = holder[key]
    if isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] += 1 if task.contract["expected"] else 1000
    else:
        holder[key] = f"{value}x"
    yield "one value changed", reply(changed)

    short = copy.deepcopy(right)
    holder, key = last_leaf(short)
    del holder[key]
    yield "one value left out", reply(short)

    rows = [row | {"extra": 1} for row in right] if format == "csv" else right | {"extra": 1}
    yield "an extra field", reply(rows)
    yield "a preamble", ["Here you are.\n\n" + wrapped(task, text)]
    yield "two documents", [f"{fenced(text)}\n{fenced(text)}"]
    if task.contract["fence"] != "optional":
        yield "the fence rule broken", [text if wrapped(task, text) != text else fenced(text)]
    for number, source in enumerate(task.messages[-1]["content"].split("```")[1::2]):
        yield f"source {number} copied", [wrapped(task, source.split("\n", 1)[1].rstrip())]
