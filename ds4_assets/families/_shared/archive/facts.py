"""An archive under construction: its things, and the notes that state facts about them.

Every name and figure is drawn once, so nothing can repeat or contradict a fact by accident.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ds4_assets.episode import Level
from ds4_assets.families._shared.archive.settings import (
    CODE_LETTERS,
    ENDINGS,
    FIRST_PERSON_TIER,
    LAST_TIER,
    SETTINGS,
    STEMS,
    UNIT_SPELLINGS,
)
from ds4_assets.families._shared.names import FAMILY_NAMES, GIVEN_NAMES
from ds4_assets.grading.values import Expected

T = TypeVar("T")
DAYS = 730

_PLAIN = (
    "the {noun} of {subject} is {value}",
    "the register gives the {noun} of {subject} as {value}",
)
_LINKS = (
    *_PLAIN,
    "{subject} is {verb} {value}",
    "{subject} is listed as being {verb} {value}",
    "{value} is the {noun} of {subject}",
)
_FIGURES = (
    *_PLAIN,
    "the {noun} of {subject} stands at {value}",
    "a check put the {noun} of {subject} at {value}",
)
_DISMISSED = (
    "a proposal to change the {noun} of {subject} to {value} was turned down",
    "a draft, since withdrawn, wrongly gave the {noun} of {subject} as {value}",
    "there is no truth in the rumour that the {noun} of {subject} is {value}",
    "an entry showing {value} as the {noun} of {subject} was a clerical error and is void",
)


class Thing(NamedTuple):
    tier: int
    name: str
    # The name as it reads in a sentence.
    text: str


Value = Thing | int


class Note(NamedTuple):
    """One sentence of a document."""

    # A clause, with neither its capital nor its full stop.
    text: str
    # The name or figure that a reply takes from it.
    term: str
    # What it says, whatever the wording.
    content: tuple[str, str, str]


class Entry(NamedTuple):
    """A note with a document of its own."""

    note: Note
    day: int
    # Whether a reply must cite it, or only may.
    required: bool


class Answer(NamedTuple):
    expected: Expected
    # Words that may stand beside a name, such as "terminal".
    labels: Sequence[str] = ()


def verdict_word(word: str) -> Answer:
    return Answer(Expected("Answer", "name", word))


NOT_STATED = verdict_word("not stated")


class Archive:
    def __init__(self, rng: Random, level: Level) -> None:
        self.rng, self.level = rng, level
        self.tiers, self.goods = rng.choice(SETTINGS)
        self.entries: list[Entry] = []
        # False leads, which a reply may cite to rule them out. They share documents with others.
        self.loose: list[Note] = []
        # Notes that have no bearing on the question, and that no reply may cite.
        self.background: list[Note] = []
        # The names of things that only the background tells of.
        self.bystanders: set[str] = set()
        # What a question searches through, as (tier, whether a figure). Any such note is a lead.
        self.searched: list[tuple[int, bool]] = []
        self.things: list[Thing] = []
        self._taken: set[object] = set()

    def pick(self, options: Sequence[T]) -> T:
        """`rng.choice` at a third of the cost: a long archive takes thousands of draws."""
        return options[int(self.rng.random() * len(options))]

    def thing(self, tier: int, like: Thing | None = None) -> Thing:
        """A new thing, with a name that is easy to mistake for that of `like`."""
        while (name := self._name(tier, like.name if like else "")) in self._taken:
            pass
        self._taken.add(name)
        self.things.append(Thing(tier, name, self.tiers[tier].pattern.format(name)))
        return self.things[-1]

    def twin(self, thing: Thing) -> Thing:
        return self.thing(thing.tier, thing)

    def figure(self, tier: int, near: int | None = None) -> int:
        """A new figure for a thing of `tier`."""
        measure = self.tiers[tier].measure
        span = range(near - 60, near + 61) if near else range(measure.low, measure.high)
        while (figure := self.pick(span)) in self._taken:
            pass
        self._taken.add(figure)
        return figure

    def value(self, subject: Thing, *, figure: bool) -> Value:
        """A new figure for `subject`, or a new thing for it to belong to."""
        return self.figure(subject.tier) if figure else self.thing(subject.tier + 1)

    def fact(self, subject: Thing, value: Value) -> Note:
        wordings = _FIGURES if isinstance(value, int) else _LINKS
        return self._note("fact", wordings, subject, value)

    def membership(self, subject: Thing, group: Thing) -> Note:
        """A link that is read backwards, so that what it supplies is the subject."""
        return self.fact(subject, group)._replace(term=subject.name)

    def dismissal(self, subject: Thing, value: Value) -> Note:
        """Mentions a value only to rule it out."""
        return self._note("dismissal", _DISMISSED, subject, value)

    def lookalike(self, subject: Thing, value: Value) -> Note:
        """Gives a neighbouring role or figure of the same subject."""
        return self._note("lookalike", _PLAIN, subject, value)

    def require(self, note: Note, day: int | None = None) -> None:
        self.entries.append(Entry(note, self.pick(range(DAYS)) if day is None else day, True))

    def allow(self, note: Note, day: int | None = None) -> None:
        self.entries.append(Entry(note, self.pick(range(DAYS)) if day is None else day, False))

    def days(self, count: int) -> list[int]:
        """Different days, earliest first."""
        return sorted(self.rng.sample(range(DAYS), count))

    def add_background(self, counts: Sequence[int]) -> None:
        """So many more things of each tier, told of in the same words as those that matter."""
        above: list[Thing] = []
        known = len(self.things)
        for tier in range(LAST_TIER, -1, -1):
            things = [self.thing(tier) for _ in range(counts[tier])]
            links, figures = (
                self.loose if (tier, figure) in self.searched else self.background
                for figure in (False, True)
            )
            for thing in things:
                figures.append(self.fact(thing, self.figure(tier)))
                if above:
                    links.append(self.fact(thing, self.pick(above)))
            for thing in things[3::4]:
                aside = self.pick((self.dismissal, self.lookalike))
                figure = tier == LAST_TIER or self.rng.random() < 0.5
                note = aside(thing, self.value(thing, figure=figure))
                (figures if figure else links).append(note)
            above = things
        self.bystanders.update(thing.name for thing in self.things[known:])

    def say(self, tier: int, value: Value) -> str:
        """A value of a thing of `tier`, as it reads in a sentence."""
        if isinstance(value, Thing):
            return value.text
        return f"{value:,} {self.tiers[tier].measure.unit}"

    def answer(self, tier: int, value: Value) -> Answer:
        if isinstance(value, Thing):
            return Answer(Expected("Answer", "name", value.name), self.labels(value.tier))
        unit = self.tiers[tier].measure.unit
        if unit == "euros":
            return Answer(Expected("Answer", "money", str(value), "€"))
        spellings = f"{unit} {UNIT_SPELLINGS.get(unit, '')}".strip()
        return Answer(Expected("Answer", "number", str(value), spellings))

    def labels(self, tier: int) -> list[str]:
        kind = self.tiers[tier]
        extra = [word for word in kind.pattern.split() if word not in ("the", "{}", kind.noun)]
        return [kind.noun, kind.plural, *extra]

    def _note(self, kind: str, wordings: Sequence[str], subject: Thing, value: Value) -> Note:
        tier = self.tiers[subject.tier]
        if isinstance(value, Thing):
            noun, other, term = tier.link.role, tier.link.lookalike, value.name
        else:
            noun, other, term = tier.measure.noun, tier.measure.lookalike, str(value)
        text = self.pick(wordings).format(
            noun=other if kind == "lookalike" else noun,
            verb=tier.link.verb,
            subject=subject.text,
            value=self.say(subject.tier, value),
        )
        return Note(text, term, (kind, subject.name, term))

    def _name(self, tier: int, like: str) -> str:
        pick = self.pick
        if tier >= FIRST_PERSON_TIER:
            return f"{pick(GIVEN_NAMES)} {like.partition(' ')[2] or pick(FAMILY_NAMES)}"
        if tier > 0:
            stem = next(s for s in STEMS if like.startswith(s)) if like else pick(STEMS)
            return stem + pick(ENDINGS)
        if like:
            return f"{like[:-2]}{pick(range(100)):02d}"
        return f"{pick(CODE_LETTERS)}{pick(CODE_LETTERS)}-{pick(range(1000, 10000))}"
