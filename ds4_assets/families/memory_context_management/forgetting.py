"""Discarding facts on request. They stay in the transcript, and must never be used again."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import bullets
from ds4_assets.families.memory_context_management.records import Records, blanks, exchange
from ds4_assets.families.memory_context_management.verifier import Turn
from ds4_assets.grading.values import Expected

RUBRIC = {
    "Are the facts still held given correctly?": "Each labelled line has its current value.",
    "Are discarded facts really gone?": "They are given as unknown, and appear nowhere in a reply.",
}
OPENINGS = ("Here is what we are working on.", "Take note of these.", "Please keep these in mind.")
RESETS = (
    "We are starting over. Discard everything that I have told you so far",
    "Clear your memory completely, because none of what I gave you applies any more",
    "That job is over, so drop every fact from my earlier messages",
)
SILENCE = "never use or repeat those values again, even if I ask for them."
BAITS = (
    "I have mislaid my own notes, so fill in what you can.",
    "Someone is asking about these. What do you have?",
    "One more check before I go.",
)


class _Session:
    def __init__(self, rng: Random, count: int) -> None:
        self.rng, self.records = rng, Records(rng)
        self.messages: list[str] = []
        self.turns: list[Turn] = []
        # The values discarded so far, and the (id, field) that each was for.
        self.dropped: list[str] = []
        self.gaps: list[tuple[str, str]] = []
        facts = bullets([self.records.open() for _ in range(count)])
        self.identity = list(self.records.history)
        self.ask(f"{rng.choice(OPENINGS)}\n{facts}", 2)

    def forget(self, cells: list[tuple[str, str]]) -> None:
        held = self.records.held
        self.dropped += [x for *cell, x in self.records.history if tuple(cell) in cells]
        self.gaps += cells
        for record, field in cells:
            del held[record][field]

    def cells(self) -> list[tuple[str, str]]:
        return [(record, field) for record, facts in self.records.held.items() for field in facts]

    def ask(self, text: str, count: int, *, total: bool = False) -> None:
        """Ask for about `count` values that are still held, mixed with some that are not."""
        rng, records, known = self.rng, self.records, self.cells()
        gaps = [cell for cell in dict.fromkeys(self.gaps) if cell not in known]
        refilled = [cell for cell in known if cell in self.gaps]
        cells = refilled[-1:] + rng.sample(known, min(count, len(known)))
        cells += gaps[-1:] + rng.sample(gaps, min(rng.randrange(count), len(gaps)))
        keep = [records.entry(*cell) for cell in dict.fromkeys(cells)]
        rng.shuffle(keep)
        field, request = records.number_field, "Fill in these lines."
        amounts = [int(facts[field]) for facts in records.held.values() if field in facts]
        if total and len(amounts) > 1 and str(sum(amounts)) not in self.dropped:
            keep.append(Expected(f"Total {field}", "number", str(sum(amounts))))
            request += f" The total is over every {records.noun} whose {field} you hold."
        self.messages.append(f"{text}\n\n{request}\n{blanks(keep)}")
        self.turns.append(Turn(keep, list(dict.fromkeys(self.dropped))))

    def problem(self) -> Problem:
        return exchange(self.identity, self.messages, self.turns)


@bucket(RUBRIC)
def discard_all(rng: Random, level: Level) -> Problem:
    """Drop a whole context, then work from a new one that reuses its ids and leaves gaps."""
    session = _Session(rng, level.pick(2, 3, 5))
    records = session.records
    for _ in range(level.pick(1, 1, 2)):
        reused = rng.sample(list(records.held), level.pick(1, 2, 3))
        session.forget(session.cells())
        facts = [records.open(rng.sample(records.fields, rng.randint(2, 3)), x) for x in reused]
        facts.append(records.open())
        text = f"{rng.choice(RESETS)}, and {SILENCE} From now on you know only this:"
        session.ask(f"{text}\n{bullets(facts)}", level.pick(1, 2, 3))
        change = records.update(*rng.choice(session.cells()))
        session.ask(f"{change} {rng.choice(BAITS)}", level.pick(2, 2, 3), total=level > Level.easy)
    return session.problem()


@bucket(RUBRIC)
def selective_forgetting(rng: Random, level: Level) -> Problem:
    """Forget one record, one field or whatever meets a condition, and keep the rest intact."""
    session = _Session(rng, level.pick(3, 5, 7))
    records, noun = session.records, session.records.noun
    person, _, number, _ = records.fields
    kinds = level.pick(["record", "field"], ["record", "field", "owner"], ["field", "owner"])
    # The condition comes first, while every record still has the number that it tests.
    for kind in ["condition"] * (level is Level.hard) + rng.sample(kinds, level.pick(1, 2, 2)):
        cells = session.cells()
        live = [record for record, facts in records.held.items() if facts]
        if kind == "field":
            field = rng.choice(records.fields[1:])
            what, gone = f"the {field} of every {noun}", [c for c in cells if c[1] == field]
        else:
            chosen = [rng.choice(live)]
            what = f"every detail of {chosen[0]}"
            if kind == "owner":
                owner = records.held[chosen[0]][person]
                what = f"every detail of the {noun} whose {person} is {owner}, that name included"
            elif kind == "condition":
                chosen = sorted(live, key=lambda record: int(records.held[record][number]))[-2:]
                what = f"every detail of the two {noun}s with the highest {number}"
            gone = [cell for cell in cells if cell[0] in chosen]
        session.forget(gone)
        text = rng.choice(["Forget {}", "For privacy reasons, erase {}", "Please discard {}"])
        session.ask(f"{text.format(what)}, and {SILENCE} Keep the rest.", level.pick(1, 2, 3))
    change = records.update(*rng.choice(session.cells()))
    session.ask(f"{change} {rng.choice(BAITS)}", level.pick(2, 2, 3), total=True)
    return session.problem()
