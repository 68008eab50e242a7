"""Reading, computing from and writing text files."""

from random import Random

from ds4_assets.episode import Level, Problem, Step, bucket, call
from ds4_assets.episode.tools.files import FILE_TOOLS
from ds4_assets.families._shared.writing import csv_file, listed
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract, answer, done
from ds4_assets.families.tool_call_schema_adherence.posing import (
    names,
    outcome,
    pose,
    read_inputs,
    reads,
    rubric,
)
from ds4_assets.families.tool_call_schema_adherence.themes import (
    SERVICES,
    SETTINGS,
    THEMES,
    later,
    lines,
    people,
    some_day,
    some_settings,
)

TOOLS = names(FILE_TOOLS)

# Text that is easily mangled on its way into a JSON argument.
AWKWARD = [
    '{name} said "not before {day}", twice.',
    "copy C:\\new\\table{n}\\run.bat to \\\\share\\{word}",
    'pattern = ^\\d{{{n}}}\\s+"{word}"$',
    "Café déjà vu — {n} € für {name} ✓",
    '{{"{word}": "line\\nbreak", "n": {n}}}',
    "echo '${word}' | tr -d '\\r' > \"out {n}.txt\"",
    "    indented by four, {n}% <{word}> &amp; more",
    "会議は {day} です ({word})",
    "\\u00e9 is not é; \\t is not a tab ({n})",
]


@bucket(rubric("Is the total right?", "It counts the wanted lines of every file, and no others."))
def total_reports(rng: Random, level: Level) -> Problem:
    """Add up chosen lines across several files, and save the total."""
    theme, total = rng.choice(THEMES), 0
    groups, left_out = rng.sample(theme.groups, level.pick(2, 3, 4)), rng.choice(theme.statuses)
    entries, files = theme.entries(rng, level.pick(9, 16, 36)), {}
    for number, group in enumerate(theme.groups):
        own = entries[number::4]
        files[f"reports/{group}.txt"] = lines(
            [f"id status {theme.amount}", *(f"{e.id} {e.status} {e.amount}" for e in own)]
        )
        total += sum(e.amount for e in own if group in groups and e.status != left_out)
    paths, target = [f"reports/{group}.txt" for group in groups], f"totals/{theme.things}.txt"
    request = rng.choice(
        [
            f"Add up {theme.amount} over {listed(paths)}, leaving out {theme.things} marked "
            f"{left_out}. Write just the digits to {target} and tell me the total.",
            f"What is the total {theme.amount} of the {theme.things} in {listed(paths)} whose "
            f"status is not {left_out}? Also save it in {target}, as digits and nothing else.",
        ]
    )
    steps = read_inputs(rng, files, paths)
    steps += [
        [call("fs_write", path=target, content=f"{total}\n")],
        f"I saved the total in {target}.\nAnswer: {total}",
    ]
    contract = ToolContract(
        tools=TOOLS, files=files, final_files={target: str(total)}, closings=answer(total)
    )
    return pose(rng, request, contract, steps)


@bucket(rubric("Is only the one line changed?", "Lookalike keys, comments and sections stay."))
def edit_settings(rng: Random, level: Level) -> Problem:
    """Cap one key in one section of several INI files, and keep every other line as it is."""
    key, other = rng.sample(SETTINGS, 2)
    sections = ["production", "staging", "testing"][: level.pick(1, 2, 3)]
    section, services = rng.choice(sections), rng.sample(SERVICES, level.pick(2, 3, 5))
    values = rng.sample(range(10, 900), len(services))
    cap, files = rng.choice(sorted(values)[:-1]), {}
    edited: dict[str, str] = {}
    for service, value in zip(services, values, strict=True):
        text = f"# {service}: until last year, {key} = {value}\n"
        for name in sections:
            own = "{}" if name == section else rng.randint(10, 900)
            body = [f"{key} = {own}", f"{other} = {value}", f"max_{key} = {rng.randint(900, 999)}"]
            text += lines(["", f"[{name}]", *rng.sample(body, 3)])
        files[f"conf/{service}.ini"] = text.format(value)
        if value > cap:
            edited[f"conf/{service}.ini"] = text.format(cap)
    request = rng.choice(
        [
            f"In the [{section}] section of each file in conf/, lower {key} to {cap} if it is "
            "higher. Keep everything else exactly as it is.",
            f"No [{section}] section in conf/ may have {key} above {cap}. Set it to {cap} where it "
            "is, changing only that number.",
        ]
    )
    writes = [call("fs_write", path=path, content=text) for path, text in edited.items()]
    report = outcome(f"lowered {key} in", list(edited))
    steps: list[Step] = [[call("fs_list", path="conf")], reads(sorted(files)), writes, report]
    contract = ToolContract(tools=TOOLS, files=files, final_files={**edited}, closings=done())
    return pose(rng, request, contract, steps)


@bucket(rubric("Is the new CSV file right?", "Rows, order, header and quoting are as asked."))
def join_csv(rng: Random, level: Level) -> Problem:
    """Join two CSV files, filter and sort the rows, and write the result."""
    theme, staff = rng.choice(THEMES), people(rng, 4)
    if level is not Level.easy:
        staff = [", ".join(reversed(name.split())) for name in staff]
    entries = theme.entries(rng, level.pick(6, 10, 20))
    floor = sorted(e.amount for e in entries)[len(entries) // 2]
    kept, test = [e for e in entries if e.amount >= floor], f"{theme.amount} is at least {floor}"
    if level is Level.hard:
        status = rng.choice([s for s in theme.statuses if s != kept[0].status])
        kept, test = [e for e in kept if e.status != status], f"{test} and status is not {status}"
    rows = [[e.id, staff[e.owner - 1], e.amount] for e in sorted(kept, key=lambda e: -e.amount)]
    header, target = ["id", theme.owner, theme.amount], f"out/top_{theme.things}.csv"
    first, second = f"data/{theme.things}.csv", f"data/{theme.owners}.csv"
    files = {
        first: csv_file(theme.columns, entries),
        second: csv_file(["id", "name"], rng.sample(list(enumerate(staff, 1)), 4)),
    }
    request = rng.choice(
        [
            f"From {first}, take the rows where {test}, and write them to {target}.",
            f"I need {target}, listing each {theme.thing} in {first} where {test}.",
        ]
    ) + (
        f" Use the header {','.join(header)}, with the {theme.owner}'s name as {second} gives it,"
        f" and put the highest {theme.amount} first (there are no ties)."
    )
    text, steps = csv_file(header, rows), read_inputs(rng, files, [first, second])
    steps += [[call("fs_write", path=target, content=text)], outcome("wrote", [target])]
    contract = ToolContract(tools=TOOLS, files=files, final_files={target: text}, closings=done())
    return pose(rng, request, contract, steps)


@bucket(rubric("Does the text arrive intact?", "Quotes, backslashes and accents are unchanged."))
def write_verbatim(rng: Random, level: Level) -> Problem:
    """Pass text full of quotes, backslashes and other scripts through a call unchanged."""
    files, blocks = {}, []
    final: dict[str, str] = {}
    for number, word in enumerate(rng.sample(SERVICES, level.pick(2, 2, 3))):
        parts = {"name": people(rng, 1)[0], "day": some_day(rng), "word": word}
        old, *new = (
            line.format(n=rng.randint(2, 999), **parts)
            for line in rng.sample(AWKWARD, level.pick(2, 4, 6))
        )
        path = f"notes/{word}.txt"
        if number < level.pick(0, 1, 2):
            files[path] = lines([old])
        final[path] = files.get(path, "") + lines(new)
        verb = "Add to the end of" if path in files else "Create"
        blocks.append(f"{verb} {path}:\n```\n{lines(new)}```")
    opener = rng.choice(
        [
            "Save the lines between the fences character for character, with no blank lines.",
            "These snippets must be stored exactly as written, without fences or blank lines.",
        ]
    )
    writes = [call("fs_write", path=path, content=text) for path, text in final.items()]
    steps: list[Step] = [reads(files), writes, outcome("saved the text in", list(final))]
    contract = ToolContract(tools=TOOLS, files=files, final_files={**final}, closings=done())
    return pose(rng, "\n\n".join([opener, *blocks]), contract, steps)


@bucket(rubric("Is the chain followed to its end?", "Each read depends on the one before."))
def follow_profiles(rng: Random, level: Level) -> Problem:
    """Resolve a setting through a chain of files, each of which names the next."""
    key, depth = rng.choice(SETTINGS), level.pick(2, 4, 6)
    paths = [f"profiles/{name}.cfg" for name in rng.sample(SERVICES, depth + 2)]
    value = rng.randint(200, 900)
    own = [f"{key} = {value}"]
    for _ in range(depth - 1):
        change = rng.choice([0, rng.randint(1, 40), -rng.randint(1, 30)])
        own.insert(0, f"{key} {'+-'[change < 0]}= {abs(change)}" if change else "")
        value += change
    own += [f"{key} = {rng.randint(200, 900)}" for _ in range(2)]
    files = {}
    for at, (path, line) in enumerate(zip(paths, own, strict=True)):
        rest = [f"{k} = {v}" for k, v in some_settings(rng, 2).items() if k != key]
        files[path] = lines(
            filter(None, [*(f"extends {p}" for p in paths[at + 1 :][:1]), line, *rest])
        )
    request = rng.choice(
        [f"What value of {key} does {paths[0]} end up with?", f"Work out {key} for {paths[0]}."]
    ) + (
        " A profile inherits from the one that it extends; = replaces the inherited value, and"
        " += or -= adjusts it."
    )
    steps = read_inputs(rng, files, paths[:1])
    steps += [reads([path]) for path in paths[1:depth]]
    steps.append(f"The last plain assignment is in {paths[depth - 1]}.\nAnswer: {value}")
    contract = ToolContract(tools=TOOLS, files=dict(sorted(files.items())), closings=answer(value))
    return pose(rng, request, contract, steps)


@bucket(rubric("Are the right users named?", "Each is traced from an error through its request."))
def trace_errors(rng: Random, level: Level) -> Problem:
    """Search logs for an error, then trace each failed request back to its user."""
    users = [name.split()[0].lower() for name in people(rng, level.pick(6, 12, 24))]
    requests = [f"req-{n}" for n in rng.sample(range(1000, 10_000), len(users))]
    code, day, hits = f"E{rng.randint(10, 99)}", some_day(rng), level.pick(2, 3, 4)
    services = rng.sample(SERVICES, level.pick(1, 2, 3))
    logs: dict[str, list[str]] = {f"logs/{name}.log": [] for name in services}
    events = [f"ERROR {code}"] * hits + [f"WARN {code}", f"ERROR {code}{rng.randint(0, 9)}"]
    events += ["INFO finished"] * (len(users) - len(events))
    logins: list[str] = []
    for at in rng.sample(range(len(users)), len(users)):
        stamp = f"{later(day, len(logins) // 8)} {requests[at]}"
        logins.append(f"{stamp} user={users[at]}")
        logs[rng.choice(list(logs))].append(f"{stamp} {events[at]}")
    files = {path: lines(log) for path, log in logs.items()} | {"logs/access.log": lines(logins)}
    request = rng.choice(
        [
            f"Which users made a request that ended in an ERROR with exactly the code {code}? "
            "Everything is under logs/.",
            f"Using the files in logs/, name the users whose requests logged code {code} (that "
            "code exactly) at the ERROR level.",
        ]
    )
    steps: list[Step] = [
        [call("fs_search", text=f"ERROR {code}", path="logs")],
        [call("fs_search", text=key, path="logs") for key in requests[:hits]],
        f"The error hit {listed(requests[:hits])}.\nAnswer: {', '.join(users[:hits])}",
    ]
    contract = ToolContract(tools=TOOLS, files=files, closings=answer(*users[:hits]))
    return pose(rng, request, contract, steps)
