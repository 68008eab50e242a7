"""Work that is too large or too exact to do by eye, and calls for a program."""

import hashlib
from collections import Counter
from random import Random

from ds4_assets.episode import Level, Problem, Step, ToolCall, bucket, call
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.tools.files import fs_list, fs_read
from ds4_assets.episode.tools.python import run_python
from ds4_assets.families._shared.writing import csv_file, listed
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract, answer, done
from ds4_assets.families.tool_call_schema_adherence.posing import (
    names,
    outcome,
    pose,
    reads,
    rubric,
    trapped,
)
from ds4_assets.families.tool_call_schema_adherence.themes import (
    SERVICES,
    THEMES,
    later,
    lines,
    some_day,
)

TOOLS = names([run_python, fs_read, fs_list])


def _run(*program: str) -> ToolCall:
    return call("run_python", code=lines(program))


def _peek(*paths: str) -> list[ToolCall]:
    return [_run(f"print(open({path!r}).read(150))") for path in paths]


@bucket(
    rubric("Is the statistic right?", "A program computes it from every usable row."),
    needs_sandbox=True,
)
def measure_csv(rng: Random, level: Level) -> Problem:
    """Compute a statistic over long CSV files, in which a few cells may not be numbers."""
    theme, dirty = rng.choice(THEMES), trapped(rng)
    entries = theme.entries(rng, level.pick(40, 70, 110))
    spoilt = rng.sample(range(20, len(entries)), 3 * dirty)
    rows = [[e.id, e.status, "n/a" if at in spoilt else e.amount] for at, e in enumerate(entries)]
    paths = [f"data/{theme.things}-{part}.csv" for part in "ab"]
    files = {p: csv_file(["id", "status", theme.amount], rows[at::2]) for at, p in enumerate(paths)}
    status, count = rng.choice(theme.statuses), rng.randint(5, 12)
    usable = [e for at, e in enumerate(entries) if at not in spoilt]
    amounts = sorted(e.amount for e in usable if e.status != status)
    what, formula, result = level.pick(
        (f"the total {theme.amount}", "sum(xs)", sum(amounts)),
        (
            f"the sum of the {count} highest values of {theme.amount}",
            f"sum(xs[-{count}:])",
            sum(amounts[-count:]),
        ),
        (
            f"the sum of the values of {theme.amount} that lie strictly above their mean",
            "sum(x for x in xs if x * len(xs) > sum(xs))",
            sum(x for x in amounts if x * len(amounts) > sum(amounts)),
        ),
    )
    request = rng.choice(
        [
            f"Taking {listed(paths)} together, what is {what}?",
            f"Work out {what}, across {listed(paths)}.",
        ]
    )
    request += (
        f" First leave out rows with status {status}, and any with no number for {theme.amount}."
    )
    load = f"rows = [r for p in {paths} for r in csv.DictReader(open(p))]"
    convert = f"rows = [(r['status'], int(r['{theme.amount}'])) for r in rows{{}}]".format
    finish = [f"xs = sorted(x for status, x in rows if status != '{status}')", f"print({formula})"]
    steps: list[Step] = [
        _peek(*paths),
        [_run("import csv", load, convert(""), *finish)],
        [_run("import csv", load, convert(f" if r['{theme.amount}'].isdigit()"), *finish)] * dirty,
        f"Answer: {result}",
    ]
    return pose(
        rng, request, ToolContract(tools=TOOLS, files=files, closings=answer(result)), steps
    )


@bucket(
    rubric("Are the altered files named?", "Each digest is really computed."), needs_sandbox=True
)
def verify_checksums(rng: Random, level: Level) -> Problem:
    """Check files against a manifest of digests, which cannot be done without running code."""
    algorithm, files, manifest = rng.choice(["sha256", "sha1", "blake2s"]), {}, []
    parts = [f"{name}.dat" for name in rng.sample(SERVICES, level.pick(4, 7, 12))]
    bad = rng.sample(parts, level.pick(1, 2, 4))
    missing, length = bad[: trapped(rng)], level.pick(16, 16, 12)
    for name in parts:
        text = f"{name} build {rng.getrandbits(32)}\n"
        manifest.append(f"{hashlib.new(algorithm, text.encode()).hexdigest()[:length]}  {name}")
        if name not in missing:
            files[f"dist/{name}"] = text.replace("build", "build ") if name in bad else text
    files["dist/MANIFEST"] = lines(manifest)
    request = rng.choice(
        [
            "Which of the files listed in dist/MANIFEST are altered or missing?",
            "Check dist/ against dist/MANIFEST, and tell me which listed files differ or are gone.",
        ]
    )
    request += (
        f" It gives the first {length} hex digits of each file's {algorithm} digest. Name the files"
        " as the manifest does, and change nothing."
    )
    head = [
        "import hashlib, pathlib",
        "for line in open('dist/MANIFEST'):",
        "    digest, name = line.split()",
        "    path = pathlib.Path('dist', name)",
    ]
    differs = f"not hashlib.{algorithm}(path.read_bytes()).hexdigest().startswith(digest):"
    steps: list[Step] = [
        reads(["dist/MANIFEST"]),
        [_run(*head, f"    if {differs}", "        print(name)")],
        [_run(*head, f"    if not path.exists() or {differs}", "        print(name)")]
        * len(missing),
        f"Answer: {', '.join(name for name in parts if name in bad)}",
    ]
    return pose(rng, request, ToolContract(tools=TOOLS, files=files, closings=answer(*bad)), steps)


@bucket(
    rubric("Is the report right?", "A program parses every line and writes it."), needs_sandbox=True
)
def summarise_logs(rng: Random, level: Level) -> Problem:
    """Parse long access logs with a program, and write a JSON report."""
    routes, start = rng.sample(SERVICES, level.pick(3, 4, 6)), some_day(rng)
    days, slow = [later(start, n) for n in range(2)], rng.randrange(300, 700, 50)
    paths, files = [f"logs/access-{day}.log" for day in days], {}
    counts: Counter[str] = Counter()
    what, test = level.pick(
        ("all its requests", "True"),
        ("its requests with a status of 500 or more", "status >= 500"),
        (
            f"its requests that took over {slow} ms and had a status below 400",
            f"ms > {slow} and status < 400",
        ),
    )
    for path in paths:
        log = []
        for route in rng.choices(routes, k=level.pick(25, 40, 55)):
            status, ms = rng.choice([200, 200, 304, 404, 500, 503]), 5 + int(rng.random() * 990)
            query = f"?page={ms % 7}" if ms % 3 == 0 else ""
            log.append(f"GET /{route}{query} {status} {ms}ms")
            counts[f"/{route}"] += level.pick(True, status >= 500, ms > slow and status < 400)
        files[path] = lines(log)
    target = f"{rng.choice(['report', 'traffic', 'counts'])}.json"
    request = rng.choice(
        [f"Summarise {listed(paths)} in {target}.", f"Read {listed(paths)}, and write {target}."]
    ) + (
        " It should be one object that maps each path in the logs (with its leading slash, without"
        f" any query string) to the count of {what}{level.pick('', ', even if 0', ', even if 0')}."
    )
    program = _run(
        "import json",
        "counts = {}",
        f"for log in {paths}:",
        "    for line in open(log):",
        "        _, url, status, ms = line.split()",
        "        path, status, ms = url.split('?')[0], int(status), int(ms[:-2])",
        f"        counts[path] = counts.get(path, 0) + ({test})",
        f"with open('{target}', 'w') as report:",
        "    json.dump(counts, report)",
    )
    final: dict[str, str | None] = {target: to_json(dict(counts))}
    contract = ToolContract(tools=TOOLS, files=files, final_files=final, closings=done())
    return pose(rng, request, contract, [_peek(*paths), [program], outcome("wrote", [target])])
