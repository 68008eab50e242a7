"""Moving and deleting files, where one wrong call loses data."""

from random import Random

from ds4_assets.episode import Level, Problem, Step, ToolCall, bucket, call
from ds4_assets.episode.tools.files import FILE_TOOLS
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract, answer, done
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
    THEMES,
    later,
    lines,
    people,
    some_day,
)

TOOLS = names(FILE_TOOLS)


def _move(source: str, destination: str) -> ToolCall:
    return call("fs_move", source=source, destination=destination)


def _deleting(
    rng: Random, request: str, files: dict[str, str], doomed: list[str], looks: list[Step]
) -> Problem:
    ending = rng.choice(["Tell me how many files you deleted.", "How many files did that remove?"])
    contract = ToolContract(
        tools=TOOLS, files=files, final_files=dict.fromkeys(doomed), closings=answer(len(doomed))
    )
    report = f"I deleted {listed(doomed)}.\nAnswer: {len(doomed)}"
    deletions = [call("fs_delete", path=path) for path in doomed]
    return pose(rng, f"{request} {ending}", contract, [*looks, deletions, report])


@bucket(rubric("Is each file in the right folder?", "It goes by content, and overwrites nothing."))
def sort_inbox(rng: Random, level: Level) -> Problem:
    """File documents into folders by what they say, without overwriting a namesake."""
    theme, files, moves = rng.choice(THEMES), {}, []
    retries: list[ToolCall] = []
    final: dict[str, str | None] = {}
    held, clash = theme.statuses[1], trapped(rng)
    for entry in theme.entries(rng, level.pick(2, 4, 7)):
        name = f"{theme.thing}-{entry.id}"
        source, target = f"inbox/{name}.txt", f"filed/{entry.group}/{name}.txt"
        facts = [f"{theme.group}: {entry.group}", f"status: {entry.status}", f"date: {entry.day}"]
        if level is Level.hard:
            facts.insert(0, f"previous {theme.group}: {rng.choice(theme.groups)}")
        files[source] = lines(facts)
        if level is not Level.easy and entry.status == held:
            continue
        moves.append(_move(source, target))
        if clash and not retries:
            files[target] = lines([f"{theme.group}: {entry.group}", "an earlier version"])
            target = f"filed/{entry.group}/{name}-2.txt"
            retries.append(_move(source, target))
        final |= {source: None, target: files[source]}
    request = rng.choice(
        [
            f"Move each file in inbox/ to filed/<{theme.group}>/, by its '{theme.group}:' line.",
            f"Please sort inbox/: a file belongs in filed/<{theme.group}>/, for the current "
            f"{theme.group} that it names.",
        ]
    )
    request += level.pick("", *[f" Those with status {held} stay where they are."] * 2)
    request += " A file keeps its name; if that is already taken, it ends in -2.txt instead."
    inbox = [path for path in files if path.startswith("inbox/")]
    report = outcome("moved them to", [path for path, text in final.items() if text])
    steps: list[Step] = [[call("fs_list", path="inbox")], reads(inbox), moves, retries, report]
    contract = ToolContract(tools=TOOLS, files=files, final_files=final, closings=done())
    return pose(rng, request, contract, steps)


@bucket(rubric("Are exactly the expired backups gone?", "The newest and the held ones remain."))
def prune_backups(rng: Random, level: Level) -> Problem:
    """Apply a retention rule to dated files, sparing those on a hold list."""
    keep, start, expired = rng.randint(1, 3), some_day(rng), []
    files: dict[str, str] = {}
    # Day-first dates do not sort by name.
    layout = level.pick("{0}-{1}-{2}", "{0}-{1}-{2}", "{2}-{1}-{0}")
    for service in rng.sample(SERVICES, level.pick(1, 2, 3)):
        offsets = sorted(rng.sample(range(200), keep + rng.randint(2, 3)))
        days = [layout.format(*later(start, offset).split("-")) for offset in offsets]
        files |= {f"backups/{service}_{day}.bak": f"snapshot of {service}\n" for day in days}
        expired += [f"backups/{service}_{day}.bak" for day in days[:-keep]]
    held = rng.sample(expired, level.pick(1, 1, 2))
    files["legal/hold.txt"] = lines(path.removeprefix("backups/") for path in held)
    newest = "newest backup" if keep == 1 else f"{keep} newest backups"
    request = rng.choice(
        [
            f"In backups/, keep the {newest} of each service and also any listed in "
            "legal/hold.txt. Delete the rest.",
            f"Clear out backups/. A file stays only if legal/hold.txt names it or it is "
            f"{'the' if keep == 1 else 'among the'} {newest} of its service.",
        ]
    )
    request += f" The dates in the names are {layout.format('YYYY', 'MM', 'DD')}."
    looks = read_inputs(rng, files, ["legal/hold.txt"], call("fs_list", path="backups"))
    return _deleting(rng, request, files, [path for path in expired if path not in held], looks)


@bucket(rubric("Are only true copies deleted?", "A file that differs in one figure remains."))
def remove_copies(rng: Random, level: Level) -> Problem:
    """Find files with identical content among near copies, and keep one of each."""
    theme, texts = rng.choice(THEMES), []
    for entry, name in zip(theme.entries(rng, level.pick(1, 2, 3)), people(rng, 3), strict=False):
        text = f"{theme.thing} {entry.id}\n{theme.owner}: {name}\n{theme.amount}: {{}}\n"
        texts += [text.format(entry.amount)] * rng.randint(2, 3) + [text.format(entry.amount + 1)]
    folder, numbers = rng.choice(["scans", "uploads", "drafts"]), rng.sample(range(100, 999), 12)
    files = dict(sorted((f"{folder}/{n}.txt", t) for n, t in zip(numbers, texts, strict=False)))
    which = rng.choice(["lowest", "highest"])
    keeper = {files[path]: path for path in sorted(files, reverse=which == "lowest")}
    request = rng.choice(
        [
            f"Some files in {folder}/ have exactly the same content. Of each such set, keep the "
            f"one with the {which} number in its name and delete the others.",
            f"Remove the exact duplicates from {folder}/; the copy with the {which}-numbered file "
            "name is the one that stays.",
        ]
    )
    doomed = [path for path, text in files.items() if keeper[text] != path]
    return _deleting(rng, request, files, doomed, [[call("fs_list", path=folder)], reads(files)])


@bucket(rubric("Does every log end under the right name?", "Dependent moves are made in order."))
def rotate_logs(rng: Random, level: Level) -> Problem:
    """Rename a chain of files in the one order that loses nothing."""
    last, today, files = level.pick(2, 3, 4), some_day(rng), {}
    services = rng.sample(SERVICES, level.pick(2, 3, 3))
    rotated = services[: level.pick(1, 2, 2)]
    final: dict[str, str | None] = {}
    rounds: list[list[ToolCall]] = [[] for _ in range(last + 2)]
    for service in services:
        paths = [f"logs/{service}.log", *(f"logs/{service}.log.{n + 1}" for n in range(last))]
        for age in range(rng.randint(2, last + 1)):
            files[paths[age]] = f"{later(today, -age)} served {rng.randint(100, 9999)} requests\n"
            if service not in rotated:
                continue
            if age == last:
                rounds[0].append(call("fs_delete", path=paths[age]))
            else:
                rounds[last - age].append(_move(paths[age], paths[age + 1]))
                final[paths[age + 1]] = files[paths[age]]
        if service in rotated:
            rounds[-1].append(call("fs_write", path=paths[0], content=""))
            final[paths[0]] = ""
    which = " and ".join(f"{service}.log" for service in rotated)
    request = rng.choice(
        [f"Rotate {which} in logs/.", f"It is time to rotate {which}, under logs/."]
    ) + (
        " The live log becomes .log.1, .log.1 becomes .log.2, and so on; what would become"
        f" .log.{last + 1} is deleted. Then start a new, empty live log."
    )
    steps: list[Step] = [[call("fs_list", path="logs")], *rounds, outcome("rotated", [which])]
    contract = ToolContract(tools=TOOLS, files=files, final_files=final, closings=done())
    return pose(rng, request, contract, steps)
