"""Questions whose few facts lie among a hundred documents or more."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.archive.documents import RUBRIC, pose, written_date
from ds4_assets.families._shared.archive.facts import Answer, Archive, Note, Thing, Value
from ds4_assets.families._shared.archive.trails import (
    Question,
    Route,
    add_turnings,
    choose_route,
    describe,
    lay_versions,
    trail_question,
)
from ds4_assets.grading.values import Expected

# Characters of documents at each level. Tokenizers differ by about a tenth on this text,
# so both ends keep clear of 16K and 32K tokens.
SIZES = (88_000, 108_000, 126_000)
CHARACTERS_PER_DOCUMENT = 900

_MOVEMENTS = {
    "count": ("a stock count at {0} found {1}", "{0} counted its stock and had exactly {1}"),
    "in": ("{0} took delivery of {1}", "a load of {1} arrived at {0}"),
    "out": ("{0} sent out {1}", "a load of {1} left {0}"),
    "void": (
        "a delivery of {1} to {0} was called off",
        "{0} was asked to send out {1}, but declined",
    ),
}


def _pose(archive: Archive, question: Question) -> Problem:
    scale, size = archive.level.pick(2, 3, 4), archive.level.pick(*SIZES)
    archive.add_background([count * scale for count in (6, 4, 3, 2, 1)])
    spare = size // CHARACTERS_PER_DOCUMENT - len(archive.entries)
    return pose(archive, question, "inline", spare, size)


def _gather(archive: Archive, count: int) -> tuple[Thing, list[Thing], str]:
    """A group, its members and a phrase for them, with outsiders that nearly belong."""
    tier = archive.rng.randint(0, 1)
    group = archive.thing(tier + 1)
    members = [archive.thing(tier) for _ in range(count)]
    movers = archive.level.pick(0, 1, 2)
    for index, member in enumerate(members):
        earlier, later = archive.days(2)
        archive.require(archive.membership(member, group), later if index < movers else None)
        if index < movers:
            archive.allow(archive.fact(member, archive.thing(tier + 1)), earlier)
    outsiders = [archive.thing(tier) for _ in range(movers + 4)]
    refused, adjacent, *others = outsiders
    archive.allow(archive.dismissal(refused, group))
    archive.loose.append(archive.lookalike(adjacent, group))
    twin = archive.twin(group)
    archive.loose += [archive.fact(outsider, twin) for outsider in others[:2]]
    for leaver in others[2:]:
        earlier, later = archive.days(2)
        archive.allow(archive.fact(leaver, group), earlier)
        archive.allow(archive.fact(leaver, archive.thing(tier + 1)), later)
    archive.loose += [archive.fact(outsider, archive.figure(tier)) for outsider in outsiders]
    kind = archive.tiers[tier]
    return group, members, f"the {kind.plural} whose {kind.link.role} is now {group.text}"


def _evidence(archive: Archive, group: Thing, measured: str) -> str:
    kind = archive.tiers[group.tier - 1]
    return (
        f" Give a source for the {kind.link.role} of every {kind.noun} in that group, and for the "
        f"{kind.measure.noun} of {measured}."
    )


def _measure(archive: Archive, members: list[Thing]) -> list[int]:
    """Give each member a figure that must be cited. At the harder levels some were revised."""
    figures = []
    for index, member in enumerate(reversed(members)):
        route = Route(member.tier, 0, True)
        days = archive.days(2 if index < archive.level else 1)
        figure = lay_versions(archive, route, member, days, len(days) - 1)
        assert isinstance(figure, int)
        add_turnings(archive, route, member, 1)
        figures.append(figure)
    return figures[::-1]


@bucket(RUBRIC)
def multi_hop(rng: Random, level: Level) -> Problem:
    """Follow three to five linked facts across the archive, or find that one is missing."""
    archive = Archive(rng, level)
    question = trail_question(
        archive, level.pick(3, 4, 5), level.pick(1, 2, 3), broken=rng.random() < 0.2
    )
    return _pose(archive, question)


@bucket(RUBRIC)
def aggregate_total(rng: Random, level: Level) -> Problem:
    """Find every member of a group and add up their figures, which other documents give."""
    archive = Archive(rng, level)
    group, members, phrase = _gather(archive, rng.randint(*level.pick((3, 4), (5, 6), (7, 9))))
    figures = _measure(archive, members)
    noun, unit, *_ = archive.tiers[group.tier - 1].measure
    text = rng.choice(
        [
            f"What is the combined {noun}, in {unit}, of {phrase}?",
            f"Add up the {noun} of each of {phrase}. What is the total in {unit}?",
            f"I need one figure, in {unit}: the {noun} summed over {phrase}.",
        ]
    )
    text += _evidence(archive, group, "each one")
    conclusion = f"The total is {' + '.join(map(str, figures))} = {sum(figures)} {unit}."
    return _pose(archive, Question(text, archive.answer(group.tier - 1, sum(figures)), conclusion))


@bucket(RUBRIC)
def rank_members(rng: Random, level: Level) -> Problem:
    """Find every member of a group and put them in order of their current figures."""
    archive = Archive(rng, level)
    group, members, phrase = _gather(archive, rng.randint(*level.pick((3, 4), (4, 5), (6, 8))))
    falling = rng.random() < 0.5
    ranked = sorted(zip(_measure(archive, members), members, strict=True), reverse=falling)
    noun = archive.tiers[group.tier - 1].measure.noun
    order = "highest" if falling else "lowest"
    text = rng.choice(
        [
            f"Rank {phrase} by {noun}, {order} first.",
            f"List {phrase} in order of {noun}, starting with the {order}.",
            f"How do {phrase} compare on {noun}? Put the {order} first.",
        ]
    )
    text += _evidence(archive, group, "each one")
    text += " Answer with the names, separated by commas."
    names = ", ".join(member.name for _, member in ranked)
    answer = Answer(Expected("Answer", "list", names), archive.labels(group.tier - 1))
    return _pose(archive, Question(text, answer))


@bucket(RUBRIC)
def missing_record(rng: Random, level: Level) -> Problem:
    """Find the one member of a group whose figure no document gives."""
    archive = Archive(rng, level)
    group, members, phrase = _gather(archive, rng.randint(*level.pick((3, 4), (5, 6), (7, 8))))
    tier, missing = group.tier - 1, members.pop(rng.randrange(len(members)))
    _measure(archive, members)
    add_turnings(archive, Route(tier, 0, True), missing, level.pick(1, 2, 3))
    noun = archive.tiers[tier].measure.noun
    text = rng.choice(
        [
            f"Among {phrase}, exactly one has no valid {noun} on record. Which?",
            f"We should have the {noun} of each of {phrase}, but one is missing. Which one?",
            f"For which one of {phrase} do the documents fail to establish the {noun}?",
        ]
    )
    text += _evidence(archive, group, "each of the others") + " Answer with the name."
    conclusion = f"No document establishes the {noun} of {missing.text}."
    return _pose(archive, Question(text, archive.answer(tier, missing), conclusion))


@bucket(RUBRIC)
def contradiction(rng: Random, level: Level) -> Problem:
    """Find two documents of one date that disagree, among pairs that agree or record a change."""
    archive = Archive(rng, level)
    tier = rng.randint(0, 2)
    kind, subject, figure = archive.tiers[tier], archive.thing(tier), archive.figure(tier)
    other = archive.figure(tier, near=None if level is Level.easy else figure)
    archive.searched = [(tier, True)]
    # On different dates, the later figure would only be a change.
    [day] = archive.days(1)
    for value in (figure, other):
        archive.require(archive.fact(subject, value), day)
    for index in range(level.pick(0, 6, 18)):
        thing, value, days = archive.thing(tier), archive.figure(tier), archive.days(2)
        archive.allow(archive.fact(thing, value), days[0])
        if index % 3:
            archive.allow(archive.fact(thing, archive.figure(tier, near=value)), days[1])
        else:
            archive.allow(archive.fact(thing, value), days[0])
    for index in range(level.pick(6, 12, 16)):
        thing, value = archive.thing(tier), archive.figure(tier)
        archive.loose += [archive.fact(thing, value), archive.fact(thing, value)]
        # Seeming conflicts: a similar name, a neighbouring figure, or a report that was denied.
        if index % 2:
            aside = rng.choice([archive.lookalike, archive.dismissal, archive.fact])
            about = archive.twin(thing) if aside == archive.fact else thing
            archive.loose.append(aside(about, archive.figure(tier, near=value)))
    noun = kind.measure.noun
    text = rng.choice(
        [
            f"For exactly one {kind.noun}, two documents of the same date disagree about the "
            f"{noun}. Which is it?",
            f"Which {kind.noun} has two different figures for its {noun} in documents of one date?",
            f"An audit found one {kind.noun} whose {noun} was reported inconsistently on a single "
            "day. Find it.",
        ]
    )
    text += " Ignore figures that are mentioned only to be rejected. Give both figures with their "
    text += "sources, and answer with the name."
    conclusion = f"These two figures for {subject.text} date from the same day, and disagree."
    return _pose(archive, Question(text, archive.answer(tier, subject), conclusion))


@bucket(RUBRIC)
def as_of_date(rng: Random, level: Level) -> Problem:
    """Follow a chain as it stood on a past date, when every link has changed more than once."""
    archive = Archive(rng, level)
    route = rest = choose_route(archive, level.pick(2, 3, 4))
    start, asked = archive.thing(route.tier), rng.randint(200, 530)
    here: Value = start
    while rest.hops and isinstance(here, Thing):
        before = sorted(rng.sample(range(asked - 190, asked), rng.randint(1, level.pick(2, 2, 3))))
        after = sorted(rng.sample(range(asked + 1, asked + 190), 2 if len(before) == 1 else 1))
        add_turnings(archive, rest, here, level.pick(0, 1, 1))
        here, rest = lay_versions(archive, rest, here, before + after, len(before) - 1), rest.rest()
    target, day = describe(archive, route, start.text), written_date(asked)
    text = rng.choice(
        [
            f"Find {target} as matters stood on {day}.",
            f"Go back to {day}, ignoring every later change, and identify {target}.",
            f"If someone had looked up {target} on {day}, what would the right answer have been?",
        ]
    )
    conclusion = f"Each of these is the last record of its fact before {day}."
    answer = archive.answer(route.end_tier, here)
    return _pose(archive, Question(text, answer, conclusion, [route, asked]))


@bucket(RUBRIC)
def running_balance(rng: Random, level: Level) -> Problem:
    """Work out a stock from its last count and the movements since, in a shuffled record."""
    archive = Archive(rng, level)
    site = archive.thing(2)
    stale = ["count", "in", "out"][: level.pick(0, 2, 3)]
    moves = ["in", "out", *rng.choices(["in", "out"], k=level.pick(1, 3, 7))]
    moves += ["void"] * level.pick(1, 2, 3)
    rng.shuffle(moves)
    kinds = [*stale, "count", *moves]
    amounts, changes = rng.sample(range(21, 200), len(kinds)), []
    for index, (kind, day) in enumerate(zip(kinds, archive.days(len(kinds)), strict=True)):
        # A count is larger than all that can leave after it.
        amount = amounts[index] + (rng.randint(18, 40) * 100 if kind == "count" else 0)
        if index < len(stale) or kind == "void":
            archive.allow(_movement(archive, kind, site, amount), day)
        else:
            archive.require(_movement(archive, kind, site, amount), day)
            changes.append(-amount if kind == "out" else amount)
    for other in (archive.twin(site), *(archive.thing(2) for _ in range(level.pick(2, 4, 6)))):
        archive.loose.append(_movement(archive, "count", other, rng.randint(1800, 4200)))
        for kind in rng.choices(["in", "out", "void"], k=5):
            archive.loose.append(_movement(archive, kind, other, rng.randint(21, 199)))
    goods, total = archive.goods, sum(changes)
    text = rng.choice(
        [
            f"How many {goods} does {site.text} hold now?",
            f"Work out the present stock of {goods} at {site.text}.",
            f"If {site.text} counted its {goods} today, how many should it find?",
        ]
    )
    text += " Start from its most recent count; every movement since then is on record."
    working = " ".join(f"{'-' if n < 0 else '+'} {abs(n)}" for n in changes).removeprefix("+ ")
    answer = Answer(Expected("Answer", "number", str(total), goods))
    return _pose(archive, Question(text, answer, f"That leaves {working} = {total} {goods}."))


def _movement(archive: Archive, kind: str, site: Thing, amount: int) -> Note:
    text = archive.pick(_MOVEMENTS[kind]).format(site.text, f"{amount:,} {archive.goods}")
    return Note(text, str(amount), (kind, site.name, str(amount)))
