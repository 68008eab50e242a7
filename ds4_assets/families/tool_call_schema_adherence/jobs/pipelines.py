"""Carrying data from one kind of tool to another."""

from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, Step, bucket, call
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.tools.files import fs_list, fs_read, fs_write
from ds4_assets.episode.tools.json_files import json_file
from ds4_assets.families._shared.writing import csv_file
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract, done
from ds4_assets.families.tool_call_schema_adherence.database import Database, sql, values
from ds4_assets.families.tool_call_schema_adherence.posing import (
    names,
    outcome,
    pose,
    read_inputs,
    rubric,
    with_outage,
)
from ds4_assets.families.tool_call_schema_adherence.themes import (
    SERVICES,
    email_of,
    later,
    lines,
    people,
    some_day,
)
from ds4_assets.families.tool_call_schema_adherence.worlds.desk import create_reminder, send_email


@bucket(rubric("Is the file merged into the table?", "New rows are added, and old ones kept."))
def import_csv(rng: Random, level: Level) -> Problem:
    """Load a CSV file into a table, inserting new rows and updating one column of known ones."""
    db, new_count = Database(rng, level.pick(7, 11, 16), trap=False), level.pick(1, 2, 4)
    theme, new = db.theme, db.entries[-new_count:]
    del db.entries[-new_count:]
    known = rng.sample(db.entries, level.pick(1, 2, 4))
    amounts = {e.id: e.amount + rng.randint(1, 80) for e in known}
    rows = new + [
        e._replace(amount=amounts[e.id], status=rng.choice(theme.statuses)) for e in known
    ]
    rng.shuffle(rows)
    # A superseded line, which must lose to the later one.
    stale = [e._replace(amount=e.amount + 100) for e in known[: level.pick(0, 0, 2)]]
    path = f"imports/{theme.things}-{rows[0].day}.csv"
    files = {path: csv_file(theme.columns, stale + rows)}
    request = rng.choice(
        [
            f"Load {path} into the {theme.things} table.",
            f"Bring the {theme.things} table up to date from {path}.",
        ]
    ) + (
        f" Insert the rows whose id is new. Where the id exists, update only {theme.amount}."
        " If the file repeats an id, its last line counts."
    )
    upsert = (
        f"INSERT INTO {db.table} VALUES {values(rows)} "
        f"ON CONFLICT (id) DO UPDATE SET {theme.amount} = excluded.{theme.amount}"
    )
    steps = read_inputs(rng, files, [path], call("sql_schema"))
    steps += [[sql(upsert)], f"Done: I inserted {len(new)} and updated {len(known)} of the rows."]
    after = [e._replace(amount=amounts.get(e.id, e.amount)) for e in db.entries] + new
    contract = db.contract(done(), entries=after, tools=[fs_read, fs_list], files=files)
    return pose(rng, request, contract, steps)


@bucket(rubric("Does the file match the database?", "It has the stated shape, zeros included."))
def export_summary(rng: Random, level: Level) -> Problem:
    """Summarise a table into a JSON file of a stated shape, including people with no rows."""
    db = Database(rng, level.pick(7, 12, 20), level.pick(3, 4, 5))
    theme, status = db.theme, rng.choice(db.theme.statuses)
    measures = {
        "count": ("the number of such rows", "count(t.id)"),
        "total": (f"their total {theme.amount}, 0 if none", f"coalesce(sum({theme.amount}), 0)"),
        "latest": ("their latest logged_on, null if none", "max(logged_on)"),
    }
    keys, summary = list(measures)[: level.pick(1, 2, 3)], {}
    for owner in range(1, len(db.staff) + 1):
        own = [e for e in db.entries if e.owner == owner and e.status == status]
        figures = [len(own), sum(e.amount for e in own), max((e.day for e in own), default=None)]
        summary[db.name(owner)] = dict(zip(keys, figures, strict=False))
    target = f"exports/{status}_{theme.things}.json"
    request = rng.choice(
        [
            f"Summarise the rows of the {theme.things} table with status {status} in {target}.",
            f"I need {target}, covering the rows with status {status} in the {theme.things} table.",
        ]
    ) + (
        f" Make it one object keyed by the name of every {theme.owner}, even one with no such rows."
        f" Each value is an object with just: {'; '.join(f'{k} ({measures[k][0]})' for k in keys)}."
    )
    query = (
        f"SELECT p.name, {', '.join(measures[key][1] for key in keys)} FROM {theme.owners} p "
        f"LEFT JOIN {db.table} t ON t.{db.key} = p.id AND status = '{status}' GROUP BY p.id"
    )
    steps = db.inspect()
    steps += [[sql(query)], [call("fs_write", path=target, content=json_file(summary))]]
    contract = db.contract(
        done(), tools=[fs_read, fs_write], final_files={target: to_json(summary)}
    )
    return pose(rng, request, contract, [*steps, outcome("wrote", [target])])


@bucket(rubric("Does each person get one right e-mail?", "No one else is written to, or twice."))
def send_notices(rng: Random, level: Level) -> Problem:
    """Fill a template from a query and send it, with a tool whose calls cannot be undone."""
    db = Database(rng, level.pick(5, 9, 16), level.pick(3, 4, 6), trap=False)
    theme, status = db.theme, rng.choice(db.theme.statuses)
    subject = rng.choice(["Please review: {}", "Status check: {}", "Your {}"]).format(theme.things)
    template = "Hello {}, please look at: {}"
    letters = {}
    for owner in range(1, len(db.staff) + 1):
        if ids := [str(e.id) for e in db.entries if e.owner == owner and e.status == status]:
            body = template.format(db.name(owner).split()[0], ", ".join(ids))
            letters[email_of(db.name(owner))] = {"subject": subject, "body": body}
    request = rng.choice(
        [
            f"Send one e-mail to each {theme.owner} who has rows with status {status} in the "
            f"{theme.things} table.",
            f"Every {theme.owner} with a row marked {status} in the {theme.things} table should "
            "get a single e-mail.",
        ]
    ) + (
        " List the ids of those rows in rising order, joined by a comma and a space, and use"
        f" exactly this text:\nSubject: {subject}\n"
        f"Body: {template.format('<first name>', '<ids>')}"
    )
    query = (
        f"SELECT p.name, p.email, t.id FROM {db.table} t JOIN {theme.owners} p "
        f"ON p.id = t.{db.key} WHERE status = '{status}' ORDER BY p.id, t.id"
    )
    inboxes = {to: {"received": [letter]} for to, letter in letters.items()}
    contract = db.contract(done(), tools=[send_email], final_state={"emails": inboxes})
    sends = [call("send_email", to=to, **letter) for to, letter in letters.items()]
    steps = [*db.inspect(), [sql(query)], *with_outage(rng, contract, [sends])]
    return pose(rng, request, contract, [*steps, outcome("wrote to", list(letters))])


@bucket(rubric("Is each reminder right?", "Dates are in ISO form, and priorities from the enum."))
def schedule_reminders(rng: Random, level: Level) -> Problem:
    """Turn loosely written action items into calls with exact dates and enumerated values."""
    held, (me, *others) = some_day(rng), [name.split()[0] for name in people(rng, 3)]
    marks = {"high": " URGENT", "normal": "", "low": " (no rush)"}
    note, reminders, wanted = [f"Meeting held on {held}", "Actions:"], [], level.pick(2, 3, 5)
    final: dict[str, Any] = {}
    for at, service in enumerate(rng.sample(SERVICES, wanted + level.pick(1, 2, 3))):
        title = f"{rng.choice(['Review', 'Upgrade', 'Document', 'Audit'])} {service}"
        priority, weeks, days = rng.choice(list(marks)), rng.randint(2, 6), rng.randint(2, 25)
        due = later(held, days)
        forms = [
            (f"due {'.'.join(reversed(due.split('-')))} (day.month.year)", due),
            (f"due {days} days after this meeting", due),
            (f"due {weeks} weeks after this meeting", later(held, 7 * weeks)),
        ]
        when, due = rng.choice(forms[: level.pick(1, 2, 3)])
        owner = me if at < wanted else rng.choice(others)
        note.insert(rng.randint(2, len(note)), f'- {owner}: "{title}", {when}{marks[priority]}')
        if owner == me:
            final[title] = {"times": [{"due": due, "priority": priority}]}
            reminders.append(call("create_reminder", title=title, due=due, priority=priority))
    path = f"minutes/{held}.md"
    request = rng.choice(
        [
            f"I'm {me}. Create a reminder for each of my actions in {path}, on its due date.",
            f"Put the actions that {path} gives me ({me}) in my calendar, each on its due date.",
        ]
    ) + (
        " The title is the text inside the quotes. Urgent ones are high priority, those with no"
        " rush are low, and the others normal."
    )
    files = {path: lines(note)}
    steps: list[Step] = [*read_inputs(rng, files, [path]), reminders]
    tools = names([fs_read, fs_list, create_reminder])
    contract = ToolContract(
        tools=tools, files=files, final_state={"reminders": final}, closings=done()
    )
    return pose(rng, request, contract, [*steps, outcome("added reminders for", list(final))])
