"""Changing JSON documents, where types and pointers must be exact."""

from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, Step, ToolCall, bucket, call
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.tools.files import fs_list, fs_read, fs_write
from ds4_assets.episode.tools.json_files import JSON_TOOLS, json_file
from ds4_assets.families._shared.writing import bullets, listed
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract, done, question
from ds4_assets.families.tool_call_schema_adherence.posing import (
    names,
    outcome,
    pose,
    read_inputs,
    reads,
    rubric,
    trapped,
)
from ds4_assets.families.tool_call_schema_adherence.themes import (
    SERVICES,
    SETTINGS,
    THEMES,
    lines,
    people,
    some_settings,
)

TOOLS = names(JSON_TOOLS, [fs_read, fs_write, fs_list])


def _set(path: str, keys: list[str], value: Any) -> ToolCall:
    pointer = "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)
    return call("json_set", path=path, pointer=pointer, value=value)


def _editing(path: str, before: Any, after: Any, tools: list[str] = TOOLS) -> ToolContract:
    return ToolContract(
        tools=tools,
        files={path: json_file(before)},
        final_files={path: to_json(after)},
        closings=done(),
    )


@bucket(rubric("Are the right values changed?", "Keys with / or ~ are escaped in the pointer."))
def adjust_limits(rng: Random, level: Level) -> Problem:
    """Change numbers relative to what they hold, under keys that a pointer must escape."""
    shape = level.pick("{}", "/api/{}", "/~{}/v2")
    keys = [shape.format(name) for name in rng.sample(SERVICES, level.pick(3, 4, 6))]
    fields = rng.sample(SETTINGS, 2)
    before = {key: {field: 2 * rng.randint(30, 400) for field in fields} for key in keys}
    after, wishes, edits = {key: dict(values) for key, values in before.items()}, [], []
    path, model = f"{rng.choice(['limits', 'quotas', 'gateway'])}.json", keys[-1]
    for key in keys[: level.pick(2, 3, 5)]:
        field, step = rng.choice(fields), rng.randint(2, 50)
        old, what = before[key][field], f'{field} of "{key}"'
        wish, after[key][field] = rng.choice(
            [
                (f"raise {what} by {step}", old + step),
                (f"take {step} off {what}", old - step),
                (f"halve {what}", old // 2),
                (f'make {what} {step} more than that of "{model}"', before[model][field] + step),
            ]
        )
        wishes.append(wish)
        edits.append(_set(path, ["routes", key, field], after[key][field]))
    if after == before:
        return adjust_limits.make(rng, level)
    opener = rng.choice([f"Under routes in {path}:", f"Please retune the routes in {path}:"])
    steps: list[Step] = [
        [call("json_get", path=path, pointer="/routes")],
        edits,
        outcome("updated", keys[: len(edits)]),
    ]
    contract = _editing(path, {"routes": before}, {"routes": after}, names(JSON_TOOLS))
    return pose(rng, f"{opener}\n{bullets(wishes)}", contract, steps)


@bucket(rubric("Does each value have the right type?", "007, 7, true and null are not confused."))
def set_typed_values(rng: Random, level: Level) -> Problem:
    """Turn values described in words into the right JSON types, creating a parent if needed."""
    code, number, name = f"0{rng.randint(10, 9999)}", rng.randint(2, 9999), people(rng, 1)[0]
    tags, ports = rng.sample(SERVICES, 2), rng.sample(range(1024, 9999), 2)
    options: list[tuple[str, str, Any]] = [
        ("branch_code", f"the text {code}", code),
        ("release", f"the text {number}.10", f"{number}.10"),
        ("quota", f"the number {number + 1000:,}", number + 1000),
        ("ratio", f"{number % 90 + 5}% as a number between 0 and 1", (number % 90 + 5) / 100),
        ("enabled", "off, as a boolean", False),
        ("expires", "null, keeping the key", None),
        ("label", "the word null, as text", "null"),
        ("tags", f"a list of the words {listed(tags)}, in that order", tags),
        ("ports", f"a list that holds only the number {ports[0]}", ports[:1]),
        ("blocked", "an empty list", []),
        ("owner", f"an object with name {name} and on_call true", {"name": name, "on_call": True}),
    ]
    chosen, (service, other) = rng.sample(options, level.pick(2, 4, 7)), rng.sample(SERVICES, 2)
    values, missing = {key: value for key, _, value in chosen}, trapped(rng)
    before = {other: some_settings(rng, 2)} | ({} if missing else {service: some_settings(rng, 2)})
    after = before | {service: before.get(service, {}) | values}
    path = f"{rng.choice(['deploy', 'services', 'stack'])}.json"
    opener = rng.choice(
        [
            f"In {path}, set these in the top-level object {service} (add it if need be):",
            f"The top-level key {service} in {path} should hold an object with these values, "
            "besides any that it has:",
        ]
    )
    steps: list[Step] = [[_set(path, [service, key], value) for key, value in values.items()]]
    steps += [[_set(path, [service], values)] * missing, outcome("set", list(values))]
    request = f"{opener}\n{bullets(f'{key}: {words}' for key, words, _ in chosen)}"
    return pose(rng, request, _editing(path, before, after, names(JSON_TOOLS)), steps)


@bucket(rubric("Are the right elements removed?", "Shifting indexes do not catch a neighbour."))
def prune_array(rng: Random, level: Level) -> Problem:
    """Remove array elements that meet a condition, although each removal shifts the rest."""
    theme = rng.choice(THEMES)
    entries, status = theme.entries(rng, level.pick(4, 7, 12)), rng.choice(theme.statuses)
    floor = level.pick(0, 0, rng.randrange(100, 400, 10))
    doomed = [at for at, e in enumerate(entries) if e.status == status or e.amount < floor]
    items = [{"id": e.id, "status": e.status, theme.amount: e.amount} for e in entries]
    kept = [item for at, item in enumerate(items) if at not in doomed]
    path = f"{theme.things}.json"
    test = f"whose status is {status}" + f" or whose {theme.amount} is below {floor}" * bool(floor)
    request = rng.choice(
        [
            f"In {path}, remove from items every {theme.thing} {test}. Keep the others in order,",
            f"Drop each entry {test} from the items of {path}, without reordering the rest,",
        ]
    )
    removals = [call("json_delete", path=path, pointer=f"/items/{at}") for at in reversed(doomed)]
    steps: list[Step] = [
        [call("json_get", path=path, pointer="")],
        [removals[0], _set(path, ["count"], len(kept))],
        *([removal] for removal in removals[1:]),
        outcome("updated count and removed", [f"{theme.thing} {entries[at].id}" for at in doomed]),
    ]
    before, after = ({"count": len(rows), "items": rows} for rows in (items, kept))
    contract = _editing(path, before, after, names(JSON_TOOLS))
    return pose(rng, f"{request} and bring count up to date.", contract, steps)


@bucket(rubric("Is the merged document right?", "Objects merge, lists replace and null removes."))
def merge_layers(rng: Random, level: Level) -> Problem:
    """Merge layers of configuration by stated rules into a new file."""
    services, keys = rng.sample(SERVICES, level.pick(1, 2, 3)), rng.sample(SETTINGS, 4)
    paths = [f"config/{name}.json" for name in ("base", "region", "site", "local")]
    paths, files = paths[: level.pick(2, 3, 4)], {}
    merged: dict[str, dict[str, Any]] = {service: {} for service in services}
    for path in paths:
        layer: dict[str, dict[str, Any]] = {}
        for service in services:
            values = layer[service] = {key: rng.randint(1, 900) for key in rng.sample(keys, 2)}
            if rng.random() < 0.5:
                values["ports"] = rng.sample(range(8000, 8100), rng.randint(1, 2))
            if merged[service] and rng.random() < 0.5:
                values[rng.choice(list(merged[service]))] = None
            both = merged[service] | values
            merged[service] = {key: value for key, value in both.items() if value is not None}
        files[path] = json_file(layer)
    target = f"build/{rng.choice(['effective', 'resolved', 'merged'])}.json"
    request = rng.choice(
        [
            f"Merge {listed(paths)} into {target}; later files win.",
            f"Write {target} by laying each of {listed(paths)} over the ones before it.",
        ]
    )
    request += " Objects merge key by key, a list replaces the old list, and null removes its key."
    steps = read_inputs(rng, files, paths)
    steps += [
        [call("fs_write", path=target, content=json_file(merged))],
        outcome("wrote", [target]),
    ]
    final: dict[str, str | None] = {target: to_json(merged)}
    contract = ToolContract(tools=TOOLS, files=files, final_files=final, closings=done())
    return pose(rng, request, contract, steps)


@bucket(rubric("Does it recover from the parse error?", "The syntax is mended and no data lost."))
def repair_and_set(rng: Random, level: Level) -> Problem:
    """Set a value in several files, one of which turns out not to be valid JSON."""
    key, value = rng.choice(SETTINGS), rng.randint(900, 5000)
    paths = [f"services/{name}.json" for name in rng.sample(SERVICES, level.pick(2, 3, 4))]
    before = {path: some_settings(rng, 3) | {key: rng.randint(1, 899)} for path in paths}
    documents = {path: values | {"active": True} for path, values in before.items()}
    files, broken = {p: json_file(d) for p, d in documents.items()}, rng.choice(paths)
    faults = [("\n}", ",\n}"), (f'"{key}"', key), ("true", "True"), (",\n", "\n")]
    for good, bad in rng.sample(faults, level.pick(1, 2, 3)):
        files[broken] = files[broken].replace(good, bad, 1)
    final = {path: json_file(document | {key: value}) for path, document in documents.items()}
    request = rng.choice(
        [
            f"Set {key} to {value} in {listed(paths)}.",
            f"{listed(paths)} should each have {key} at {value}; please update them.",
        ]
    )
    request += " If a file has syntax errors, mend them too, keeping all of its data."
    steps: list[Step] = [
        [_set(path, [key], value) for path in paths],
        reads([broken]),
        [call("fs_write", path=broken, content=final[broken])],
        f"Done: I set {key} to {value} in every file, and mended the syntax of {broken}.",
    ]
    contract = ToolContract(tools=TOOLS, files=files, final_files={**final}, closings=done())
    return pose(rng, request, contract, steps)


@bucket(rubric("Does it ask only when it must?", "A missing value is named, and not made up."))
def apply_handover(rng: Random, level: Level) -> Problem:
    """Copy settings from a note into a JSON file, and ask first if the note lacks one."""
    service, before = rng.choice(SERVICES), some_settings(rng, level.pick(3, 5, 7))
    new = {key: before[key] + rng.randint(1, 99) for key in list(before)[1:]}
    gaps = rng.sample(list(new), level.pick(1, 1, 2)) if rng.random() < 0.7 else []
    author, colleague = people(rng, 2)
    excuses = [f"ask {colleague}", "to be confirmed", "higher than now; figure to follow"]
    note = [f"{key}: {rng.choice(excuses) if key in gaps else new[key]}" for key in new]
    path, source = f"{service}.json", f"notes/{author.split()[0].lower()}.txt"
    contract = _editing(path, before, before | new)
    contract.files[source] = lines([f"New settings for {service}", *note])
    request = rng.choice(
        [
            f"Apply all the new settings in {source} to {path}.",
            f"{author} left new values for {path} in {source}. Please put them all in.",
        ]
    )
    steps = read_inputs(rng, contract.files, [source], *reads([path]))
    if gaps:
        contract.closings = question(gaps, others=[key for key in new if key not in gaps])
        contract.user_turns = [f"Use {listed(f'{new[key]} for {key}' for key in gaps)}."]
        steps.append(f"Question: The note leaves {listed(gaps)} open. What should I use?")
    steps += [[_set(path, [key], value) for key, value in new.items()], outcome("set", list(new))]
    return pose(rng, request, contract, steps)
