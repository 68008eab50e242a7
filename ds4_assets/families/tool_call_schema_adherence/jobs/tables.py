"""Changing a SQLite database whose schema must be found out first."""

from random import Random

from ds4_assets.episode import Level, Problem, Step, bucket, call
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.tool_call_schema_adherence.contract import answer, done
from ds4_assets.families.tool_call_schema_adherence.database import Database, sql
from ds4_assets.families.tool_call_schema_adherence.posing import outcome, pose, rubric, trapped
from ds4_assets.families.tool_call_schema_adherence.themes import email_of


@bucket(rubric("Are exactly the matching rows changed?", "Bounds and joins are as stated."))
def update_matching(rng: Random, level: Level) -> Problem:
    """Update the rows that meet conditions on their own and on a related table."""
    db = Database(rng, level.pick(6, 12, 20))
    theme, sample, step = db.theme, rng.choice(db.entries), rng.randint(2, 60)
    hit = [e for e in db.entries if e.amount <= sample.amount]
    tests = {f"{theme.amount} is at most {sample.amount}": f"{theme.amount} <= {sample.amount}"}
    if level is not Level.easy:
        spared = rng.choice([n for n in range(1, 5) if n != sample.owner])
        hit = [e for e in hit if e.owner != spared]
        tests[f"the {theme.owner} is not {db.name(spared)}"] = f"{db.key} != {db.id_of(spared)}"
    if level is Level.hard:
        hit = [e for e in hit if e.day >= sample.day or e.group == sample.group]
        either = (
            f"either it was logged on or after {sample.day} or its {theme.group} is {sample.group}"
        )
        tests[either] = f"(logged_on >= '{sample.day}' OR {theme.group} = '{sample.group}')"
    request = rng.choice(
        [
            f"In the {theme.things} table, add {step} to {theme.amount} in each row where "
            f"{listed(tests)}. Tell me how many rows that is.",
            f"Find the rows of the {theme.things} table where {listed(tests)}, and raise their "
            f"{theme.amount} by {step}. How many were there?",
        ]
    )
    update = f"UPDATE {db.table} SET {theme.amount} = {theme.amount} + {step} WHERE "
    steps = db.inspect()
    steps += [
        [sql(update + " AND ".join(tests.values()))],
        f"I raised {theme.amount} by {step} in the matching rows.\nAnswer: {len(hit)}",
    ]
    after = [e._replace(amount=e.amount + step * (e in hit)) for e in db.entries]
    return pose(rng, request, db.contract(answer(len(hit)), entries=after), steps)


@bucket(rubric("Is the person gone, and their work kept?", "Dependent rows are dealt with first."))
def remove_owner(rng: Random, level: Level) -> Problem:
    """Delete rows that others refer to, after handing over or deleting what depends on them."""
    db = Database(rng, level.pick(6, 10, 16), 5, trap=False)
    theme, (heir, *leavers) = db.theme, rng.sample(range(1, 6), level.pick(2, 2, 3))
    theirs = [e for e in db.entries if e.owner in leavers]
    dropped = "" if level is Level.easy else rng.choice(theirs).status
    kept = [e for e in db.entries if not (e in theirs and e.status == dropped)]
    who = listed(map(db.name, leavers))
    request = rng.choice(
        [
            f"Remove {who} from the {theme.owners} table.",
            f"The {theme.owners} table should no longer list {who}.",
        ]
    )
    if dropped:
        request += f" Delete any of their {theme.things} with status {dropped}, and give the rest"
    else:
        request += f" Give any {theme.things} of theirs"
    ids = ", ".join(map(str, leavers))
    removal = sql(f"DELETE FROM {theme.owners} WHERE id IN ({ids})")
    staff, schema = sql(f"SELECT * FROM {theme.owners}"), call("sql_schema")
    # The foreign key is a trap only for a solver that has not read the schema yet.
    steps: list[Step] = [[staff], [removal], [schema]] if trapped(rng) else [[schema, staff]]
    steps += [
        [sql(f"DELETE FROM {db.table} WHERE {db.key} IN ({ids}) AND status = '{dropped}'")]
        * bool(dropped),
        [sql(f"UPDATE {db.table} SET {db.key} = {heir} WHERE {db.key} IN ({ids})")],
        [removal],
        f"Done: I dealt with their {theme.things} and removed {who}.",
    ]
    contract = db.contract(
        done(),
        entries=[e._replace(owner=heir) if e in theirs else e for e in kept],
        staff=[row for row in db.staff if row[0] not in leavers],
    )
    return pose(rng, f"{request} to {db.name(heir)}.", contract, steps)


@bucket(rubric("Are the duplicates merged?", "References move first, and namesakes stay apart."))
def merge_duplicates(rng: Random, level: Level) -> Problem:
    """Merge people who were entered twice, repointing the rows that refer to them."""
    originals, copies = 4, level.pick(1, 2, 3)
    db = Database(rng, level.pick(8, 12, 16), originals + copies + 1)
    theme = db.theme
    merged = dict(enumerate(rng.sample(range(1, originals + 1), copies), originals + 1))
    for copy, original in merged.items():
        given, family = db.name(original).split()
        email = email_of(db.name(original))
        spelling = level.pick(email, email.capitalize(), f" {email.upper()}")
        db.staff[copy - 1] = [copy, f"{given[0]}. {family}", spelling]
    namesake = db.name(rng.randint(1, originals))
    db.staff[-1][1:] = [namesake, email_of(f"{namesake}{rng.randint(2, 99)}")]
    request = rng.choice(
        [
            f"Some people are in the {theme.owners} table twice.",
            f"An import left duplicates in the {theme.owners} table.",
        ]
    ) + (
        " Rows are the same person only if their emails match, ignoring case and outer spaces."
        f" Keep the row with the lowest id as it is, point the {theme.things} table at it, and"
        " delete the other."
    )
    steps = db.inspect(sql(f"SELECT * FROM {theme.owners}"))
    steps += [
        [
            sql(f"UPDATE {db.table} SET {db.key} = {b} WHERE {db.key} = {a}")
            for a, b in merged.items()
        ],
        [sql(f"DELETE FROM {theme.owners} WHERE id IN ({', '.join(map(str, merged))})")],
        outcome("merged", [f"{copy} into {original}" for copy, original in merged.items()]),
    ]
    contract = db.contract(
        done(),
        entries=[e._replace(owner=merged.get(e.owner, e.owner)) for e in db.entries],
        staff=[row for row in db.staff if row[0] not in merged],
    )
    return pose(rng, request, contract, steps)


@bucket(rubric("Is the column added and filled?", "Each row's value is right, at the bounds too."))
def add_column(rng: Random, level: Level) -> Problem:
    """Alter a table and fill the new column from bands, a lookup or a ranking."""
    db = Database(rng, level.pick(6, 10, 16))
    theme, amounts = db.theme, sorted(e.amount for e in db.entries)
    low, high = amounts[len(amounts) // 3], amounts[-2]
    cells: list[object]
    if level is Level.easy:
        column, kind = rng.choice(["band", "tier"]), "TEXT"
        rule = f"'low' if {theme.amount} is below {low}, 'high' if it is above {high}, else 'mid'"
        formula = (
            f"CASE WHEN {theme.amount} < {low} THEN 'low' "
            f"WHEN {theme.amount} > {high} THEN 'high' ELSE 'mid' END"
        )
        cells = [("low", "mid", "high")[(e.amount >= low) + (e.amount > high)] for e in db.entries]
    elif level is Level.medium:
        column, kind = rng.choice(["contact", "notify"]), "TEXT"
        rule = f"the {theme.owner}'s email if {theme.amount} is {low} or more, and NULL otherwise"
        formula = f"(SELECT email FROM {theme.owners} p WHERE p.id = {db.key})"
        formula += f" WHERE {theme.amount} >= {low}"
        cells = [email_of(db.name(e.owner)) if e.amount >= low else None for e in db.entries]
    else:
        column, kind = rng.choice(["position", "standing"]), "INTEGER"
        for at in rng.sample(range(len(db.entries)), 4):
            twin = rng.choice(db.entries)
            db.entries[at] = db.entries[at]._replace(group=twin.group, amount=twin.amount)
        dense = rng.random() < 0.5
        rule = (
            f"the row's rank by {theme.amount} within its {theme.group}, with 1 for the highest. "
            f"Rows that tie share a rank, as in 1, 2, 2, {3 if dense else 4}"
        )
        formula = (
            f"(SELECT 1 + count({'DISTINCT ' * dense}o.{theme.amount}) FROM {db.table} o "
            f"WHERE o.{theme.group} = {db.table}.{theme.group} "
            f"AND o.{theme.amount} > {db.table}.{theme.amount})"
        )
        above = [
            [o.amount for o in db.entries if o.group == e.group and o.amount > e.amount]
            for e in db.entries
        ]
        cells = [1 + len(set(higher) if dense else higher) for higher in above]
    request = rng.choice(
        [
            f"Add a last column {column} ({kind}) to the {theme.things} table, holding {rule}.",
            f"The {theme.things} table needs a new {kind} column at the end, called {column}. "
            f"Fill it with {rule}.",
        ]
    )
    steps = db.inspect()
    steps += [
        [sql(f"ALTER TABLE {db.table} ADD COLUMN {column} {kind}")],
        [sql(f"UPDATE {db.table} SET {column} = {formula}")],
        outcome("added and filled", [column]),
    ]
    after = [[*entry, cell] for entry, cell in zip(db.entries, cells, strict=True)]
    columns = {db.table: [*theme.columns, column]}
    return pose(rng, request, db.contract(done(), entries=after, final_columns=columns), steps)
