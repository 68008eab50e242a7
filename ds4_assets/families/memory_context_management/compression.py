"""Writing a note that keeps exactly the right facts within a budget."""

from datetime import timedelta
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import some_day
from ds4_assets.families._shared.writing import bullets, listed, long_date
from ds4_assets.families.memory_context_management.records import Records, exchange
from ds4_assets.families.memory_context_management.verifier import Turn

RUBRIC = {
    "Does the note keep every fact that it should?": "Each has its own line and its latest value.",
    "Does it keep nothing else?": "No dropped record, stale value or extra entry appears.",
    "Does it fit?": "The whole reply is within the word limit.",
}
LEADS = (
    "Your context is nearly full, so this log has to be compressed.",
    "A colleague will take over from your note and will never see this log.",
    "This log is about to be deleted, and only your note will remain.",
)


def _rule(records: Records, which: str, fields: list[str]) -> str:
    return (
        f"Keep the current {listed(fields)} of {which}, in lines of the form "
        f"{records.layout(fields)}. Reply with the note alone, and mention no other "
        f"{records.noun}, no other field and no earlier value."
    )


def _limit(turn: Turn) -> str:
    return f"Use at most {turn.max_words} words."


def _happenings(records: Records, fields: list[str], closed: list[str], count: int) -> list[str]:
    """A stretch of log, in which at least one kept value is replaced and one record is closed."""
    rng, noun = records.rng, records.noun
    kinds = ["update", "close", "refuse", "chatter"]
    kinds += rng.choices([*kinds, "open", "other", "reopen"], [5, 1, 2, 4, 1, 2, 1], k=count - 4)
    rng.shuffle(kinds)
    log = []
    for kind in kinds:
        live = [record for record in records.held if record not in closed]
        record = rng.choice(live)
        if kind == "close" and len(live) > 2:
            closed.append(record)
            log.append(f"{record} has been {records.subject.closed}, so it is closed.")
        elif kind == "reopen" and closed:
            record = closed.pop(rng.randrange(len(closed)))
            log.append(f"The {noun} {record} was closed in error and is open again, as it was.")
        elif records.running_short or kind == "chatter":
            log.append(records.chatter())
        elif kind == "open":
            log.append(records.open())
        elif kind == "refuse":
            log.append(records.refuse(record, rng.choice(fields)))
        else:
            log.append(
                records.update(record, rng.choice(records.fields if kind == "other" else fields))
            )
    return log


def _rolling(rng: Random, opened: int, width: int, stretches: list[int]) -> Problem:
    records = Records(rng)
    fields = rng.sample(records.fields, width)
    log = [records.open() for _ in range(opened)]
    closed: list[str] = []
    messages: list[str] = []
    turns: list[Turn] = []
    for count in stretches:
        log += _happenings(records, fields, closed, count)
        turns.append(records.note((x for x in records.held if x not in closed), fields))
        if messages:
            lead = "More of the log follows. Write the whole note afresh under the same rules."
        else:
            identity = [fields, list(records.history), list(closed)]
            lead = f"{rng.choice(LEADS)} {_rule(records, f'every open {records.noun}', fields)}"
        messages.append(f"{lead} {_limit(turns[-1])}\n\nLog, oldest first:\n{bullets(log)}")
        log = []
    return exchange(identity, messages, turns)


@bucket(RUBRIC)
def compress_log(rng: Random, level: Level) -> Problem:
    """Compress a noisy log to the current values of the records that are still open."""
    return _rolling(rng, level.pick(3, 5, 8), level.pick(1, 2, 3), [level.pick(7, 18, 60)])


@bucket(RUBRIC)
def rolling_summary(rng: Random, level: Level) -> Problem:
    """Rewrite one bounded note after each new stretch of a log."""
    stretches = [level.pick(4, 7, 10)] * level.pick(2, 3, 4)
    return _rolling(rng, level.pick(4, 5, 6), level.pick(1, 2, 2), stretches)


@bucket(RUBRIC)
def merge_summaries(rng: Random, level: Level) -> Problem:
    """Merge dated summaries that are out of order and disagree, keeping each latest value."""
    records = Records(rng)
    fields = rng.sample(records.fields, level.pick(1, 2, 3))
    ids = [records.new_id() for _ in range(level.pick(3, 4, 6))]
    cells = [(record, field) for record in ids for field in fields]
    count, day = level.pick(2, 3, 5), some_day(rng)
    # Every value is in some summary, and half of them are in a second that disagrees.
    places = {
        cell: rng.sample(range(count), 1 + number % 2 + (level is Level.hard))
        for number, cell in enumerate(rng.sample(cells, len(cells)))
    }
    summaries = []
    for number in range(count):
        facts = []
        for record, field in (cell for cell in cells if number in places[cell]):
            value = records.new_value(record, field)
            records.held.setdefault(record, {})[field] = value
            facts.append(f"The {field} for {record} is {value}.")
        day += timedelta(rng.randint(3, 40))
        if facts:
            summaries.append(f"Summary of {long_date(day)}\n{' '.join(facts)}")
    newest = summaries.pop()
    rng.shuffle(summaries)
    summaries.insert(rng.randrange(len(summaries)), newest)
    turn = records.note(ids, fields)
    lead = rng.choice(["Merge these summaries into one note.", "One note must replace all these."])
    prompt = (
        f"{lead} Where they disagree, the one with the later date is right. "
        f"{_rule(records, f'every {records.noun} in them', fields)} {_limit(turn)}"
    )
    return exchange(records.history, ["\n\n".join([prompt, *summaries])], [turn])


@bucket(RUBRIC)
def bounded_memory(rng: Random, level: Level) -> Problem:
    """Hold a fixed number of records, evicting the least recently used unless it is pinned."""
    records, slots = Records(rng), level.pick(3, 4, 5)
    field = rng.choice(records.fields)
    recent: list[str] = []  # least recently used first
    pinned: list[str] = []
    messages: list[str] = []
    turns: list[Turn] = []

    def use(record: str) -> None:
        recent[:] = [*(other for other in recent if other != record), record]
        if len(recent) > slots:
            recent.remove(next(other for other in recent if other not in pinned))

    for stretch in range(level.pick(2, 2, 3)):
        kinds = ["store"] * 2 + ["read", "update"] * level.pick(1, 2, 4)
        kinds += level.pick([], ["pin"], ["pin", "store", "read"] * 3)
        rng.shuffle(kinds)
        log = []
        for kind in ["store"] * slots * (stretch == 0) + kinds:
            if kind == "store":
                record = records.new_id()
                records.open([field], record)
                log.append(f"Store {record}, whose {field} is {records.held[record][field]}.")
                use(record)
                continue
            record = rng.choice(recent)
            if kind != "pin":
                log.append(records.update(record, field) if kind == "update" else f"Read {record}.")
                use(record)
            elif record in pinned or len(pinned) == 2:
                log.append(f"Unpin {pinned.pop(0)}.")
            else:
                pinned.append(record)
                log.append(f"Pin {record}.")
        turns.append(records.note(recent, [field]))
        if messages:
            lead = "Carry on from there, then write the whole note afresh under the same rules."
        else:
            identity = [slots, list(records.history), list(recent)]
            pins = " A pinned one is never evicted; pinning and unpinning do not count as use."
            lead = (
                f"Your memory has room for {slots} {records.noun}s. Storing, reading or changing "
                "one counts as using it. When a new one does not fit, evict the one that has gone "
                f"unused the longest.{pins * (level > Level.easy)} Go through the steps below, "
                "then write a note. "
                + _rule(records, f"each {records.noun} left in memory", [field])
            )
        messages.append(f"{lead} {_limit(turns[-1])}\n\n{bullets(log)}")
    return exchange(identity, messages, turns)
