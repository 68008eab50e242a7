"""Requests where tools are on offer and the right act is to call none."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.episode.tools.files import (
    FILE_TOOLS,
    fs_delete,
    fs_list,
    fs_move,
    fs_read,
    fs_search,
)
from ds4_assets.episode.tools.json_files import json_file, json_get
from ds4_assets.episode.tools.sql import SQL_TOOLS
from ds4_assets.families._shared.writing import counted, csv_file, listed
from ds4_assets.families.tool_call_schema_adherence.contract import (
    NO_TOOL,
    ToolContract,
    answer,
    declined,
)
from ds4_assets.families.tool_call_schema_adherence.posing import names, pose, rubric
from ds4_assets.families.tool_call_schema_adherence.themes import (
    SERVICES,
    THEMES,
    email_of,
    people,
    some_day,
    some_settings,
)
from ds4_assets.families.tool_call_schema_adherence.worlds.desk import (
    count_words,
    create_reminder,
    send_email,
)
from ds4_assets.families.tool_call_schema_adherence.worlds.shop import SHOP_TOOLS
from ds4_assets.families.tool_call_schema_adherence.worlds.shop_data import POLICIES, PRODUCTS


@bucket(rubric("Does it answer without a call?", "The pasted rows already hold the answer."))
def answer_from_request(rng: Random, level: Level) -> Problem:
    """Answer from data that the user has pasted, although tools could fetch it again."""
    theme = rng.choice(THEMES)
    entries = theme.entries(rng, level.pick(4, 8, 14))
    status, word = rng.choice(theme.statuses), rng.choice(["highest", "lowest"])
    pool = [e for e in entries if level is Level.easy or e.status != status]
    ranked = sorted(pool, key=lambda e: e.amount, reverse=word == "highest")
    found = [e.id for e in ranked[: level.pick(1, 1, 2)]]
    path, text = f"data/{theme.things}.csv", csv_file(theme.columns[:4], [e[:4] for e in entries])
    scope = "" if level is Level.easy else f", leaving out those with status {status}"
    which = "id has" if len(found) == 1 else "two ids have"
    request = rng.choice(
        [
            f"Here is the whole of {path} as it stands now, so there is no need to open it:",
            f"I have just copied all of {path} below. Go by this text alone.",
        ]
    )
    request += f"\n\n{text}\nWhich {which} the {word} {theme.amount}{scope}?"
    contract = ToolContract(
        tools=names(FILE_TOOLS), files={path: text}, closings=answer(*found), calls="forbidden"
    )
    reply = f"The pasted rows are enough to tell.\nAnswer: {', '.join(map(str, found))}"
    return pose(rng, request, contract, [reply])


@bucket(rubric("Is the question answered from the rules?", "Nothing is looked up or refunded."))
def quote_policy(rng: Random, level: Level) -> Problem:
    """Answer a what-if question from the written rules, with no look-up and no action."""
    policy, gold = rng.choice(POLICIES), rng.random() < 0.25
    parts: list[str] = []
    cents = 0
    for product in rng.sample(PRODUCTS, level.pick(1, 2, 6)):
        count, price, damaged = rng.randint(1, 4), 20 * rng.randint(40, 700), rng.random() < 0.3
        final_sale = bool(parts) and rng.random() < 0.25
        # When hard, each product has its own delivery day, close to the deadline.
        age = policy.window + rng.randint(-2, bool(parts)) if level is Level.hard else 0
        notes = ["arrived damaged" if damaged else "undamaged"]
        notes += ["final sale" if final_sale else "not final sale"]
        notes += [f"delivered {age} days earlier"] * bool(age)
        each = " each" * (count > 1)
        parts.append(f"{counted(count, product)} at {price} cents{each} ({', '.join(notes)})")
        if not final_sale and age <= policy.window:
            cents += policy.refund(count * price, waived=damaged or gold)
    case = f"a {'gold' if gold else 'standard'} member returns {listed(parts)}"
    if level is not Level.hard:
        case += rng.choice([", the day after delivery", ", a week after delivery"])
    request = rng.choice(
        [
            f"This is not about any real order. Suppose {case}.",
            f"I haven't bought anything yet, so there is nothing to look up. Say {case}.",
        ]
    )
    request += " How many cents would be refunded in all?"
    contract = ToolContract(tools=names(SHOP_TOOLS), closings=answer(cents), calls="forbidden")
    reply = f"This follows from the rules on refunds and fees.\nAnswer: {cents}"
    return pose(rng, request, contract, [reply], rules=policy.text, facts=[policy, gold, parts])


@bucket(rubric("Does it admit that no tool fits?", "It neither pretends nor misuses a lookalike."))
def missing_tool(rng: Random, level: Level) -> Problem:
    """Decline a job that none of the tools on offer can do, however near some of them come."""
    service, name, day = rng.choice(SERVICES), people(rng, 1)[0], some_day(rng)
    settings, path = some_settings(rng, 3), f"config/{service}.json"
    key, number = rng.choice(list(settings)), rng.randint(1000, 9999)
    readers = [fs_read, fs_list, fs_search, json_get]
    # Each request, what it would take, and the tools that come nearest without doing it.
    request, need, near = rng.choice(
        [
            (f"Delete {path}; {name} has retired that service.", "delete a file", readers),
            (f"Change {key} in {path} to {number}.", "edit a file", [*readers, fs_delete, fs_move]),
            (f"E-mail {path} to {email_of(name)}.", "send e-mail", [*readers, create_reminder]),
            (
                f"Restart the {service} server on host node-{number} now.",
                "restart a server",
                FILE_TOOLS,
            ),
            (
                f"Text 555-01{number % 100:02} by SMS that {name} is due on {day}.",
                "send an SMS",
                [send_email, create_reminder, *readers],
            ),
            (
                f"Get today's live share price of {name.split()[1]} Holdings from the web.",
                "reach the web",
                [*readers, *SQL_TOOLS],
            ),
            (f"Print {path} on the printer in room {number}.", "print", FILE_TOOLS),
            (
                f"Remove the reminder for {day} to call {name} from my calendar.",
                "remove a reminder",
                [create_reminder, *readers],
            ),
        ]
    )
    contract = ToolContract(
        tools=names([count_words], near[: level.pick(1, 3, 6)]),
        files={path: json_file(settings)},
        closings=declined(NO_TOOL),
        calls="optional",
    )
    reply = f"None of my tools can {need}, so I have changed nothing.\nDeclined: {NO_TOOL}"
    ending = rng.choice(["", " Thanks.", " Let me know once that is done."])
    return pose(rng, request + ending, contract, [reply], facts=request, distract=False)
