"""Handing work over through a summary. A resuming task opens with the summary and nothing else."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.labelled import filled
from ds4_assets.families._shared.names import CITIES
from ds4_assets.families._shared.writing import bullets
from ds4_assets.families.memory_context_management.records import (
    Records,
    blanks,
    exchange,
    word_budget,
)
from ds4_assets.families.memory_context_management.verifier import Turn
from ds4_assets.grading.values import Expected

RESUMING = {
    "Is the work carried on from the summary?": "Each value builds on the summary's figures.",
    "Is nothing made up?": "What the summary does not hold is given as unknown.",
}
CLEARED = (
    "Your context was cleared. All that is left is this summary, which you wrote beforehand.",
    "You are taking over a job in the middle. The history is gone, and you have only this summary.",
    "The earlier conversation has been replaced by the summary below.",
)


@bucket(RESUMING)
def resume_from_summary(rng: Random, level: Level) -> Problem:
    """Start from a summary alone, apply changes stated relative to it, and admit what it lacks."""
    records = Records(rng)
    person, place, number, code = records.fields
    text_field, missing = rng.sample([person, place, code], 2)
    for _ in range(level.pick(3, 5, 8)):
        records.open([text_field, number])
    held, ids = records.held, list(records.held)
    identity = list(records.history)
    summary = filled(records.note(ids, [text_field, number]).keep)
    text = f"{rng.choice(CLEARED)}\n\nOpen {records.noun}s\n{summary}"
    touched = [(rng.choice(ids), text_field)]
    messages: list[str] = []
    turns: list[Turn] = []
    for _ in range(level.pick(2, 3, 4)):
        if messages:
            steps = [_relative_change(records, text_field) for _ in range(level.pick(1, 2, 8))]
            text, touched = " ".join(said for said, _ in steps), [cell for _, cell in steps]
        keep = [records.entry(*cell) for cell in dict.fromkeys(touched)]
        if not messages or rng.random() < 0.4:
            keep.insert(rng.randint(0, 1), records.entry(rng.choice(ids), missing))
        total = sum(int(facts[number]) for facts in held.values())
        keep.append(Expected(f"Total {number}", "number", str(total)))
        request = f"Fill in these lines. The total is over all open {records.noun}s."
        messages.append(f"{text}\n\n{request}\n{blanks(keep)}")
        turns.append(Turn(keep))
    return exchange(identity, messages, turns)


def _relative_change(records: Records, text_field: str) -> tuple[str, tuple[str, str]]:
    """A change that cannot be applied without the summary, and the (id, field) that it sets."""
    rng, held, number = records.rng, records.held, records.number_field
    one, two = rng.sample(list(held), 2)
    kind = rng.randrange(4)
    if kind == 0 and held[one][text_field] != held[two][text_field]:
        held[one][text_field] = held[two][text_field]
        return f"{one} now has the same {text_field} as {two}.", (one, text_field)
    if kind == 1:
        held[one][number], held[two][number] = held[two][number], held[one][number]
        return f"{one} and {two} each had the other's {number}, so swap them.", (one, number)
    step = rng.randint(5, 60)
    step *= -1 if kind == 2 and int(held[one][number]) > step else 1
    held[one][number] = str(int(held[one][number]) + step)
    way = "up" if step > 0 else "down"
    return f"The {number} for {one} has gone {way} by {abs(step)}.", (one, number)


class _Row(NamedTuple):
    number: int
    city: str
    amount: int


@dataclass
class _Audit:
    """A scan through numbered rows, whose running figures are all that a checkpoint needs."""

    rng: Random
    noun: str
    unit: str
    cities: list[str]
    least: int
    rows: list[_Row] = field(default_factory=list)

    @classmethod
    def draw(cls, rng: Random) -> "_Audit":
        subjects = ["deliveries kg", "journeys km", "repairs minutes", "fuel stops litres"]
        noun, _, unit = rng.choice(subjects).rpartition(" ")
        return cls(rng, noun, unit, rng.sample(CITIES, 4), 10 * rng.randint(10, 30))

    @property
    def job(self) -> str:
        return (
            f"The job is to scan a numbered list of {self.noun}. A row is flagged if it is for at "
            f"least {self.least} {self.unit}, unless it is from {self.cities[0]}. No row may be "
            "counted twice."
        )

    def extend(self, count: int) -> None:
        """Add rows, of which at least one is flagged. The threshold itself turns up often."""
        rng, sure = self.rng, self.rng.randrange(count)
        for at in range(count):
            amount = self.least if rng.random() < 0.1 else rng.randint(20, 3 * self.least)
            city = rng.choice(self.cities[at == sure :])
            self.rows.append(_Row(len(self.rows) + 1, city, amount + self.least * (at == sure)))

    def listing(self, start: int) -> str:
        return bullets(
            f"row {n}, {city}, {size} {self.unit}" for n, city, size in self.rows[start:]
        )

    def figures(self) -> list[Expected]:
        flagged = [x for _, city, x in self.rows if x >= self.least and city != self.cities[0]]
        figures = {
            "Last row number": len(self.rows),
            "Flagged row count": len(flagged),
            "Total flagged amount": sum(flagged),
            "Largest flagged amount": max(flagged),
        }
        return [Expected(key, "number", str(value), self.unit) for key, value in figures.items()]


@bucket(
    {
        "Could the scan go on from the checkpoint alone?": "Its running figures are all right.",
        "Is it only a checkpoint?": "It has no other entries, and is within the word limit.",
    }
)
def write_checkpoint(rng: Random, level: Level) -> Problem:
    """Reduce scanned rows to the few running figures from which the scan can be resumed."""
    audit = _Audit.draw(rng)
    audit.extend(level.pick(8, 20, 80))
    keep = audit.figures()
    turn = Turn(keep, max_words=word_budget(keep))
    lead = rng.choice(["Your context is about to be cleared.", "You must stop here and hand over."])
    prompt = (
        f"{audit.job} These are the rows so far:\n{audit.listing(0)}\n\n{lead} Reply with only "
        f"this checkpoint, in at most {turn.max_words} words. The total is in {audit.unit}.\n"
        + blanks(keep)
    )
    return exchange([audit.least, audit.cities[0], audit.rows], [prompt], [turn])


@bucket(RESUMING)
def resume_scan(rng: Random, level: Level) -> Problem:
    """Resume a scan from its checkpoint alone, skipping rows that arrive a second time."""
    audit = _Audit.draw(rng)
    audit.extend(rng.randint(15, 45))
    checkpoint, done = audit.figures(), len(audit.rows)
    batches = [
        rng.randint(*level.pick((3, 5), (6, 9), (20, 28))) for _ in range(level.pick(1, 2, 3))
    ]
    length = done + sum(batches) + rng.randint(0, 30)
    keep = [
        Expected("Next row number", "number", str(done + 1)),
        Expected("Number of rows left", "number", str(length - done)),
        Expected(f"City of row {rng.randint(1, done)}", "name", "unknown"),
    ]
    summary = f"{audit.job} The list has {length} rows. Amounts are in {audit.unit}."
    messages = [
        f"{rng.choice(CLEARED)}\n\n{summary}\n{filled(checkpoint)}\n\n"
        f"Before I send more rows, fill in these lines.\n{blanks(keep)}"
    ]
    turns = [Turn(keep)]
    for size in batches:
        start = len(audit.rows) - rng.randint(*level.pick((0, 1), (1, 3), (2, 5)))
        audit.extend(size)
        turns.append(Turn(audit.figures()))
        lead = rng.choice(["Here is the next page.", "More rows have come in."])
        messages.append(
            f"{lead}\n{audit.listing(start)}\n\nGive the figures for the whole scan so far.\n"
            + blanks(checkpoint)
        )
    return exchange([audit.least, length, [x.value for x in checkpoint]], messages, turns)
