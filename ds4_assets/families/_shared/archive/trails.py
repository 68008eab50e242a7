"""Trails of facts, each leading to the next, with false turnings beside them."""

from typing import NamedTuple

from ds4_assets.families._shared.archive.facts import NOT_STATED, Answer, Archive, Thing, Value
from ds4_assets.families._shared.archive.settings import FIRST_PERSON_TIER, LAST_TIER


class Question(NamedTuple):
    text: str
    answer: Answer
    # What the reference says between its facts and its answer.
    conclusion: str = ""
    # Whatever else sets the problem apart, besides the facts that bear on it.
    detail: object = None


class Route(NamedTuple):
    """Which hops a trail takes: so many links up from `tier`, and then perhaps a figure."""

    tier: int
    links: int
    figure: bool

    @property
    def hops(self) -> int:
        return self.links + self.figure

    @property
    def end_tier(self) -> int:
        return self.tier + self.links

    def rest(self) -> "Route":
        """What is left after the first hop."""
        if self.links:
            return Route(self.tier + 1, self.links - 1, self.figure)
        return Route(self.tier, 0, False)


def choose_route(archive: Archive, hops: int, *, figure: bool | None = None) -> Route:
    if figure is None:
        figure = hops > LAST_TIER or archive.rng.random() < 0.5
    links = hops - figure
    return Route(archive.rng.randint(0, min(2, LAST_TIER - links)), links, figure)


def describe(archive: Archive, route: Route, start: str) -> str:
    """Where `route` leads from `start`: "the manager of the home terminal of the MV Ashby"."""
    for tier in range(route.tier, route.end_tier):
        start = f"the {archive.tiers[tier].link.role} of {start}"
    return f"the {archive.tiers[route.end_tier].measure.noun} of {start}" if route.figure else start


def ask(archive: Archive, route: Route, start: Thing) -> str:
    target = describe(archive, route, start.text)
    if route.figure:
        unit = archive.tiers[route.end_tier].measure.unit
        wordings = [f"What is {target}, in {unit}?", f"Find {target}, in {unit}."]
    elif route.end_tier >= FIRST_PERSON_TIER:
        wordings = [f"Who is {target}?", f"Name {target}."]
    else:
        wordings = [f"Which {archive.tiers[route.end_tier].noun} is {target}?", f"Name {target}."]
    return archive.pick([*wordings, f"I need to know {target}. What do the documents say?"])


def side_trail(archive: Archive, route: Route, start: Value) -> Value:
    """Lay a whole trail of false leads, so that a wrong turning also finds an answer."""
    while route.hops and isinstance(start, Thing):
        value = archive.value(start, figure=not route.links)
        archive.loose.append(archive.fact(start, value))
        start, route = value, route.rest()
    return start


def add_turnings(archive: Archive, route: Route, subject: Thing, count: int) -> list[Value]:
    """Put false turnings at the hop from `subject`, and return where they end."""
    ends = []
    for kind in archive.rng.sample(("twin", "dismissal", "lookalike"), count):
        wrong = archive.value(subject, figure=not route.links)
        if kind == "twin":
            archive.loose.append(archive.fact(archive.twin(subject), wrong))
        elif kind == "dismissal":
            archive.allow(archive.dismissal(subject, wrong))
        else:
            archive.loose.append(archive.lookalike(subject, wrong))
        ends.append(side_trail(archive, route.rest(), wrong))
    return ends


class Trail(NamedTuple):
    start: Thing
    # None where the trail breaks off.
    end: Value | None
    false_ends: list[Value]


def lay_trail(archive: Archive, route: Route, turnings: int, *, broken: bool = False) -> Trail:
    """Lay the facts that a reply must cite. A broken trail lacks one, but never the first."""
    start = archive.thing(route.tier)
    known = archive.rng.randint(1, route.hops - 1) if broken else route.hops
    here: Value = start
    false_ends = []
    for _ in range(known):
        assert isinstance(here, Thing)
        value = archive.value(here, figure=not route.links)
        archive.require(archive.fact(here, value))
        false_ends += add_turnings(archive, route, here, turnings)
        here, route = value, route.rest()
    if not broken:
        return Trail(start, here, false_ends)
    assert isinstance(here, Thing)
    # The gap is always baited, and a claim about the far end uses only that bait.
    bait = archive.value(here, figure=not route.links)
    archive.loose.append(archive.fact(archive.twin(here), bait))
    add_turnings(archive, route, here, turnings)
    return Trail(start, None, [side_trail(archive, route.rest(), bait)])


def trail_question(archive: Archive, hops: int, turnings: int, *, broken: bool) -> Question:
    route = choose_route(archive, hops)
    trail = lay_trail(archive, route, turnings, broken=broken)
    text = ask(archive, route, trail.start)
    if trail.end is None:
        return Question(text, NOT_STATED, "No document supplies the next step.", route)
    return Question(text, archive.answer(route.end_tier, trail.end), detail=route)


def lay_versions(
    archive: Archive, route: Route, subject: Thing, days: list[int], wanted: int
) -> Value:
    """Give the hop from `subject` a new value on each day. Return that of `days[wanted]`."""
    values = [archive.value(subject, figure=not route.links) for _ in days]
    for index, (day, value) in enumerate(zip(days, values, strict=True)):
        if index == wanted:
            archive.require(archive.fact(subject, value), day)
        else:
            archive.allow(archive.fact(subject, value), day)
            side_trail(archive, route.rest(), value)
    return values[wanted]
