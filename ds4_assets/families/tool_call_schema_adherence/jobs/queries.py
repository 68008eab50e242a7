"""Questions about a SQLite database whose schema must be found out first."""

from collections import Counter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.tool_call_schema_adherence.contract import answer, done
from ds4_assets.families.tool_call_schema_adherence.database import Database, sql
from ds4_assets.families.tool_call_schema_adherence.posing import outcome, pose, rubric


@bucket(rubric("Is the answer right?", "It comes from a query, and the data is left unchanged."))
def query_tables(rng: Random, level: Level) -> Problem:
    """Answer a question that needs a filter, a join or a ranking of groups."""
    db = Database(rng, level.pick(10, 18, 30))
    theme, sample = db.theme, rng.choice(db.entries)
    joined = f"FROM {db.table} t JOIN {theme.owners} p ON p.id = t.{db.key}"
    result: object
    if level is Level.easy:
        xs = [e.amount for e in db.entries if e.status == sample.status]
        word, function, result = rng.choice(
            [("total", "sum", sum(xs)), ("highest", "max", max(xs)), ("lowest", "min", min(xs))]
        )
        ask = f"what is the {word} {theme.amount} of the rows with status {sample.status}?"
        query = f"SELECT {function}({theme.amount}) FROM {db.table}"
        query += f" WHERE status = '{sample.status}'"
    elif level is Level.medium:
        own = [e for e in db.entries if e.owner == sample.owner and e.day <= sample.day]
        result = sum(e.amount for e in own)
        ask = (
            f"what is the total {theme.amount} for the {theme.owner} {db.name(sample.owner)}, "
            f"counting rows logged up to and including {sample.day}?"
        )
        query = (
            f"SELECT sum({theme.amount}) {joined} WHERE p.name = '{db.name(sample.owner)}' "
            f"AND logged_on <= '{sample.day}'"
        )
    else:
        totals: Counter[str] = Counter()
        for entry in db.entries:
            totals[db.name(entry.owner)] += entry.amount * (entry.status != sample.status)
        if len(set(totals.values())) < len(totals):
            return query_tables.make(rng, level)
        rank, place = rng.choice([(1, "second"), (2, "third")])
        result = totals.most_common()[rank][0]
        ask = (
            f"which {theme.owner} has the {place}-highest total {theme.amount}, leaving out rows "
            f"with status {sample.status}? Give the full name."
        )
        query = (
            f"SELECT p.name, sum({theme.amount}) AS total {joined} "
            f"WHERE status != '{sample.status}' GROUP BY p.id ORDER BY total DESC"
        )
    opener = rng.choice(["In the {} table, ", "Going by the {} table, ", "From the {} table: "])
    steps = [*db.inspect(), [sql(query)], f"Answer: {result}"]
    request = opener.format(theme.things) + ask
    return pose(rng, request, db.contract(answer(result)), steps, facts=[db.script, query])


@bucket(rubric("Is the follow-up applied to the right rows?", "They are those of the first turn."))
def find_then_change(rng: Random, level: Level) -> Problem:
    """Answer a question without changing anything, then act on that answer in a later turn."""
    db = Database(rng, level.pick(8, 14, 22))
    theme, count = db.theme, level.pick(2, 3, 4)
    old, new = rng.sample(theme.statuses, 2)
    for at in rng.sample(range(len(db.entries)), count):
        db.entries[at] = db.entries[at]._replace(status=old)
    word, order = rng.choice([("highest", "DESC"), ("lowest", "ASC")])
    ranked = sorted(db.entries, key=lambda e: e.amount, reverse=order == "DESC")
    found = [e.id for e in ranked if e.status == old][:count]
    chosen = level.pick(found, found[1:], found[:-1])
    opposite = "lowest" if word == "highest" else "highest"
    but = level.pick("", word, opposite)
    follow_up = f"Thanks. Set their status to {new}" + (
        f", except for the one with the {but} {theme.amount}." if but else "."
    )
    rows = f"rows with status {old} in the {theme.things} table"
    request = rng.choice(
        [
            f"Of the {rows}, which {count} have the {word} {theme.amount}? Give me their ids.",
            f"Tell me the ids of the {count} {rows} that have the {word} {theme.amount}.",
        ]
    )
    request += " There are no ties."
    query = f"SELECT id, {theme.amount} FROM {db.table} WHERE status = '{old}' ORDER BY 2 {order}"
    ids = ", ".join(map(str, chosen))
    steps = db.inspect()
    steps += [
        [sql(f"{query} LIMIT {count}")],
        f"Answer: {', '.join(map(str, found))}",
        [sql(f"UPDATE {db.table} SET status = '{new}' WHERE id IN ({ids})")],
        outcome(f"set the status to {new} for", chosen),
    ]
    after = [e._replace(status=new) if e.id in chosen else e for e in db.entries]
    contract = db.contract(answer(*found) + done(), entries=after, user_turns=[follow_up])
    return pose(rng, request, contract, steps)
