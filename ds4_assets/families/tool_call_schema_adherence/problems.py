"""One job each for the file, SQLite and JSON tools."""

import json
from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, Step, bucket, call
from ds4_assets.families.tool_call_schema_adherence.verifier import ToolContract

SYSTEM = "Do the job with the tools, change nothing else, and then say briefly what you did."
RUBRIC = {"Is the job done, and nothing else?": "The final state equals the expected one."}
SITES = ["north", "south", "east", "west", "harbour", "airport", "centre"]


@bucket(RUBRIC)
def sum_files(rng: Random, level: Level) -> Problem:
    """Add up several files, one of which may have been moved."""
    counts = {site: rng.randint(10, 999) for site in rng.sample(SITES, level.pick(2, 3, 5))}
    named = [f"counts/{site}.txt" for site in counts]
    real = [f"archive/{next(iter(counts))}.txt", *named[1:]] if level is Level.hard else named
    target, total = f"totals/batch-{rng.randint(100, 9999)}.txt", sum(counts.values())
    steps: list[Step] = [[call("fs_read", path=path) for path in named]]
    if real != named:
        steps.append([call("fs_read", path=real[0])])
    steps += [
        [call("fs_write", path=target, content=f"{total}\n")],
        f"I wrote {total} to {target}.",
    ]
    return Problem(
        identity=counts,
        system=SYSTEM,
        prompt=f"Add up the numbers in {', '.join(named)} and write only the sum to {target}. "
        "A file that is missing has been moved to archive/.",
        contract=ToolContract(
            tools=["fs_read", "fs_write", "fs_list", "fs_delete"],
            files={path: f"{count}\n" for path, count in zip(real, counts.values(), strict=True)},
            final_files={target: str(total)},
        ),
        solution=steps,
    )


@bucket(RUBRIC)
def restock_table(rng: Random, level: Level) -> Problem:
    """Update only the rows that meet a condition."""
    stock = {site: rng.randint(0, 200) for site in rng.sample(SITES, level.pick(3, 5, 7))}
    limit, extra = sorted(stock.values())[1] + 1, rng.randint(5, 95)
    values = ", ".join(f"('{site}', {units})" for site, units in stock.items())
    after: list[list[Any]] = [[site, n + extra * (n < limit)] for site, n in stock.items()]
    update = f"UPDATE stock SET units = units + {extra} WHERE units < {limit}"
    return Problem(
        identity=[stock, extra],
        system=SYSTEM,
        prompt=f"In the table stock(site, units), add {extra} units at every site that has "
        f"fewer than {limit}.",
        contract=ToolContract(
            tools=["sql_execute"],
            database="CREATE TABLE stock (site TEXT, units INTEGER); "
            f"INSERT INTO stock VALUES {values}",
            final_tables={"stock": after},
        ),
        solution=[[call("sql_execute", sql=update)], f"The low sites each got {extra} units."],
    )


@bucket(RUBRIC)
def raise_limit(rng: Random, level: Level) -> Problem:
    """Change one value in a JSON file, based on what it holds."""
    limits = {site: rng.randint(10, 500) for site in rng.sample(SITES, level.pick(2, 4, 7))}
    site, extra = rng.choice(list(limits)), rng.randint(2, 400)
    where, raised = {"path": "config.json", "pointer": f"/limits/{site}"}, limits[site] + extra
    return Problem(
        identity=[limits, site, extra],
        system=SYSTEM,
        prompt=f"In config.json, raise the value of {site} under limits by {extra}.",
        contract=ToolContract(
            tools=["json_get", "json_set", "fs_read"],
            files={"config.json": json.dumps({"limits": limits})},
            final_files={"config.json": json.dumps({"limits": limits | {site: raised}})},
        ),
        solution=[
            [call("json_get", **where)],
            [call("json_set", **where, value=raised)],
            f"The limit for {site} is now {raised}.",
        ],
    )
