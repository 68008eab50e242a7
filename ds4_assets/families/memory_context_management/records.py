"""The subject matter: records with a few fields, and prose that states and changes them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from ds4_assets.episode import Problem
from ds4_assets.families._shared.labelled import filled
from ds4_assets.families._shared.names import CITIES, FAMILY_NAMES, GIVEN_NAMES
from ds4_assets.families._shared.writing import capital, listed
from ds4_assets.families.memory_context_management.verifier import MemoryContract, Turn
from ds4_assets.grading.text import words
from ds4_assets.grading.values import Expected

SYSTEM = (
    "You manage your own working memory for a long-running job. Give values as `label: value` "
    "lines, each label once, with nothing but the value after it. Where a value is not among the "
    "facts that you hold, give `unknown`. A word limit covers your whole reply, and counts each "
    "name, number or hyphenated code as one word."
)


class Subject(NamedTuple):
    noun: str
    prefix: str
    # The names of its fields. They hold a person, a city, a number and a code, in that order.
    fields: tuple[str, str, str, str]
    closed: str


SUBJECTS = (
    Subject("shipment", "SH", ("driver", "destination", "carton count", "seal"), "delivered"),
    Subject("ticket", "TK", ("assignee", "office", "user count", "build"), "resolved"),
    Subject("order", "OR", ("buyer", "depot", "quantity", "voucher"), "fulfilled"),
    Subject("event", "EV", ("host", "city", "headcount", "reference"), "cancelled"),
    Subject("experiment", "EX", ("lead", "site", "sample size", "protocol"), "completed"),
    Subject("claim", "CL", ("handler", "branch", "page count", "policy"), "settled"),
)
CHATTER = (
    "The weekly call ran long again, and most of it was about parking.",
    "A reminder went round that the shared drive will be slow during the backup.",
    "There was a long thread about the new template, with no decision at the end of it.",
    "Somebody asked whether {id} needs a second review, and nobody has answered.",
    "The paperwork for {id} was printed twice by mistake, which did no harm.",
    "Management asked how {id} is going and was told that there is nothing to add.",
    "The dashboard was down for a while, but nothing was lost.",
    "The folder for {id} was tidied up, with no change to its contents.",
)
UPDATES = (
    "The {field} for {id} has changed to {value}.",
    "An update came in on {id}, whose {field} is now {value}.",
    "The {field} on file for {id} was wrong and has been corrected to {value}.",
)
REFUSALS = (
    "There was a proposal to change the {field} for {id} to {value}, but it was rejected.",
    "One message gave the {field} for {id} as {value}, but that was a mistake and nothing changed.",
)


class Records:
    """A job's records. No value is used twice, so that any mention of one can be traced."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.subject = rng, rng.choice(SUBJECTS)
        self.noun, self.fields = self.subject.noun, self.subject.fields
        self.number_field = self.fields[2]
        self.held: dict[str, dict[str, str]] = {}
        # Every value given out, in order, as (id, field, value).
        self.history: list[tuple[str, str, str]] = []
        self._pools: list[list[str]] = [GIVEN_NAMES + FAMILY_NAMES, list(CITIES)]
        self._numbers = list(range(101, 1000))

    @property
    def running_short(self) -> bool:
        """Whether a long log has nearly used up the names."""
        return min(map(len, self._pools)) < 2

    def new_id(self) -> str:
        return f"{self.subject.prefix}-{self._take_number()}"

    def new_value(self, record: str, field: str) -> str:
        place = self.fields.index(field)
        if place < 2:
            pool = self._pools[place]
            value = pool.pop(self.rng.randrange(len(pool)))
        else:
            letter = self.rng.choice("BDGKMQVZ") if place == 3 else ""
            value = f"{letter}{self._take_number()}"
        self.history.append((record, field, value))
        return value

    def open(self, fields: Sequence[str] = (), record: str = "") -> str:
        """Add a record, and return the sentence that introduces it."""
        record = record or self.new_id()
        self.held[record] = {
            field: self.new_value(record, field) for field in fields or self.fields
        }
        return self.describe(record)

    def describe(self, record: str) -> str:
        facts = [f"its {field} is {value}" for field, value in self.held[record].items()]
        self.rng.shuffle(facts)
        lead = self.rng.choice(["{} {} is open", "{} {} is on the books", "{} {} was logged"])
        return f"{lead.format(capital(self.noun), record)}; {listed(facts)}."

    def update(self, record: str, field: str) -> str:
        value = self.held[record][field] = self.new_value(record, field)
        return self.rng.choice(UPDATES).format(id=record, field=field, value=value)

    def refuse(self, record: str, field: str) -> str:
        value = self.new_value(record, field)
        return self.rng.choice(REFUSALS).format(id=record, field=field, value=value)

    def chatter(self) -> str:
        return self.rng.choice(CHATTER).format(id=self.pick())

    def pick(self) -> str:
        return self.rng.choice(list(self.held))

    def entry(self, record: str, field: str) -> Expected:
        value = self.held.get(record, {}).get(field, "unknown")
        return Expected(f"{record} {field}", "number" if value.isdigit() else "name", value)

    def note(self, records: Iterable[str], fields: Sequence[str]) -> Turn:
        """A note of exactly these fields of these records, with every other value dropped."""
        kept = list(records)
        keep = [self.entry(record, field) for record in kept for field in fields]
        current = {expected.value for expected in keep}
        others = dict.fromkeys(record for record, _, _ in self.history if record not in kept)
        stale = [value for _, _, value in self.history if value not in current]
        return Turn(keep, [*others, *stale], word_budget(keep))

    def layout(self, fields: Sequence[str]) -> str:
        return listed([f"`<id> {field}: <value>`" for field in fields])

    def _take_number(self) -> int:
        return self._numbers.pop(self.rng.randrange(len(self._numbers)))


def word_budget(keep: Sequence[Expected]) -> int:
    """Room for the entries, numbered and under a heading, rounded so as not to give their count."""
    return (len(words(filled(keep))) + len(keep) + 15) // 10 * 10


def blanks(values: Iterable[Expected]) -> str:
    # One placeholder for every kind, or it would show which values are unknown.
    return "\n".join(f"{expected.key}: <value>" for expected in values)


def exchange(identity: object, messages: Sequence[str], turns: list[Turn]) -> Problem:
    return Problem(
        identity=identity,
        system=SYSTEM,
        prompt=messages[0],
        contract=MemoryContract(user_turns=list(messages[1:]), turns=turns),
        solution=[filled(turn.keep) for turn in turns],
    )
