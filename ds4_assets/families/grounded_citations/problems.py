"""Questions whose documents fit on a page or two."""

from itertools import pairwise
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.archive.documents import RUBRIC, pose
from ds4_assets.families._shared.archive.facts import (
    NOT_STATED,
    Answer,
    Archive,
    Thing,
    Value,
    verdict_word,
)
from ds4_assets.families._shared.archive.trails import (
    Question,
    Route,
    add_turnings,
    ask,
    choose_route,
    describe,
    lay_trail,
    lay_versions,
    trail_question,
)
from ds4_assets.families._shared.writing import capital, listed
from ds4_assets.grading.citations import Style
from ds4_assets.grading.values import Expected

STYLES: tuple[Style, ...] = ("bracket", "inline")


def _pose(archive: Archive, question: Question) -> Problem:
    archive.add_background([1, 1, 1, 0, 0])
    spare = 3 + (len(archive.loose) + len(archive.background)) // 3
    return pose(archive, question, archive.pick(STYLES), spare)


@bucket(RUBRIC)
def follow_chain(rng: Random, level: Level) -> Problem:
    """Follow two to five linked facts past similar names, neighbouring roles and false reports."""
    archive = Archive(rng, level)
    hops = level.pick(2, 3, rng.randint(4, 5))
    return _pose(archive, trail_question(archive, hops, level.pick(1, 1, 3), broken=False))


@bucket(RUBRIC)
def unanswerable(rng: Random, level: Level) -> Problem:
    """Notice that one link of the chain is missing, though a similar name offers an answer."""
    archive = Archive(rng, level)
    hops = level.pick(2, 3, rng.randint(4, 5))
    return _pose(archive, trail_question(archive, hops, level.pick(1, 1, 3), broken=True))


@bucket(RUBRIC)
def check_claim(rng: Random, level: Level) -> Problem:
    """Decide whether a multi-hop claim is supported, refuted or left open."""
    archive = Archive(rng, level)
    route = choose_route(archive, level.pick(2, 3, 4))
    outcome = rng.choice(["supported", "refuted", "not stated"])
    trail = lay_trail(archive, route, level.pick(1, 1, 2), broken=outcome == "not stated")
    value = trail.end if trail.end and outcome == "supported" else rng.choice(trail.false_ends)
    claim = _statement(archive, route, trail.start, value)
    text = rng.choice(
        [
            f'A colleague writes: "{claim}" Do the documents bear this out?',
            f'Check this claim against the documents: "{claim}"',
            f'Is the following sentence safe to print? "{claim}"',
        ]
    )
    text += " Trace each step to its true value, and answer supported, refuted or not stated."
    answer = verdict_word(outcome) if trail.end else NOT_STATED
    conclusion = f"The claim is {outcome}." if trail.end else "No document supplies the next step."
    return _pose(archive, Question(text, answer, conclusion, [route, value]))


@bucket(RUBRIC)
def audit_draft(rng: Random, level: Level) -> Problem:
    """Check each statement of a draft against its own sources, and list the false ones."""
    archive = Archive(rng, level)
    letters = "ABCDE"[: level.pick(3, 4, 5)]
    false = sorted(rng.sample(letters, rng.randint(1, len(letters) - 1)))
    lines, claims = [], []
    for letter in letters:
        route = choose_route(archive, rng.randint(*level.pick((1, 1), (1, 2), (2, 2))))
        trail = lay_trail(archive, route, 1)
        value = trail.end if trail.end and letter not in false else rng.choice(trail.false_ends)
        lines.append(f"{letter}. {_statement(archive, route, trail.start, value)}")
        claims.append(value)
    request = rng.choice(
        [
            "Which statements of this draft are false?",
            "I wrote these lines from memory. Which did I get wrong?",
            "Fact-check the summary below. Which of its statements do the documents contradict?",
        ]
    )
    text = f"{request} Trace every statement to its true value, and answer with the letters of "
    text += "the false ones, separated by commas.\n" + "\n".join(lines)
    answer = Answer(Expected("Answer", "set", ", ".join(false)), ["statement", "statements"])
    conclusion = f"The draft departs from these facts in {listed(false)}."
    return _pose(archive, Question(text, answer, conclusion, claims))


@bucket(RUBRIC)
def latest_version(rng: Random, level: Level) -> Problem:
    """Follow a chain whose links have changed, taking the newest document at each step."""
    archive = Archive(rng, level)
    route = rest = choose_route(archive, level.pick(2, 3, 4))
    start = archive.thing(route.tier)
    here: Value = start
    while rest.hops and isinstance(here, Thing):
        days = archive.days(rng.randint(2, level.pick(2, 2, 3)))
        add_turnings(archive, rest, here, level.pick(0, 0, 1))
        here, rest = lay_versions(archive, rest, here, days, len(days) - 1), rest.rest()
    text = f"{ask(archive, route, start)} " + rng.choice(
        ["Go by the latest information.", "I mean as things stand now.", "Some records are stale."]
    )
    conclusion = "Each of these is the most recent record of its fact."
    return _pose(archive, Question(text, archive.answer(route.end_tier, here), conclusion, route))


@bucket(RUBRIC)
def compare_chains(rng: Random, level: Level) -> Problem:
    """Trace a figure for each of several things, and work out how far apart they lie."""
    archive = Archive(rng, level)
    route = choose_route(archive, level.pick(2, 2, 3), figure=True)
    trails = [lay_trail(archive, route, level.pick(0, 1, 1)) for _ in range(level.pick(2, 3, 3))]
    figures = [trail.end for trail in trails if isinstance(trail.end, int)]
    high, low = max(figures), min(figures)
    starts = listed(trail.start.text for trail in trails)
    target = describe(archive, route, "each")
    unit = archive.tiers[route.end_tier].measure.unit
    text = f"Take {starts}, and find {target}. " + rng.choice(
        [
            f"By how many {unit} does the highest figure exceed the lowest?",
            f"What is the gap, in {unit}, between the highest figure and the lowest?",
            "What is the highest figure minus the lowest?",
        ]
    )
    answer = archive.answer(route.end_tier, high - low)
    conclusion = f"The gap is {high:,} - {low:,} = {high - low:,} {unit}."
    return _pose(archive, Question(text, answer, conclusion, route))


@bucket(RUBRIC)
def meet_conditions(rng: Random, level: Level) -> Problem:
    """Search backwards for the one thing that meets two conditions, where others meet only one."""
    archive = Archive(rng, level)
    route = choose_route(archive, level.pick(1, 2, 3), figure=False)
    kind = archive.tiers[route.tier]
    chain = [archive.thing(tier) for tier in range(route.tier, route.end_tier + 1)]
    for lower, upper in pairwise(chain):
        archive.require(archive.membership(lower, upper))
    archive.searched = [(route.tier, True), *((thing.tier, False) for thing in chain[:-1])]
    rivals = level.pick(1, 2, 4)
    figures = sorted(archive.figure(route.tier) for _ in range(2 * rivals + 2))
    above = rng.random() < 0.5
    if not above:
        figures.reverse()
    failing, limit, passing = figures[:rivals], figures[rivals], figures[rivals + 1 :]
    archive.require(archive.fact(chain[0], passing.pop(rng.randrange(len(passing)))))
    for figure in failing:
        rival = archive.thing(route.tier)
        archive.allow(archive.fact(rival, chain[1]))
        archive.allow(archive.fact(rival, figure))
    for figure in passing:
        # This rival's trail runs beside the true one, through similar names.
        beside = [archive.twin(thing) for thing in chain]
        archive.allow(archive.fact(beside[0], figure))
        for lower, upper in pairwise(beside):
            archive.allow(archive.fact(lower, upper))
    link = describe(archive, route._replace(tier=route.tier + 1, links=route.links - 1), "")
    conditions = (
        f"{link}its {kind.link.role} is {chain[-1].text}, and its {kind.measure.noun} is "
        f"{'above' if above else 'below'} {archive.say(route.tier, limit)}"
    )
    text = rng.choice(
        [
            f"Which {kind.noun} fits this description: {conditions}?",
            f"I am looking for one {kind.noun}. All I know is that {conditions}. Which is it?",
            f"Name the {kind.noun} that meets both of these conditions: {conditions}.",
        ]
    )
    conclusion = f"Only {chain[0].text} meets both conditions."
    return _pose(archive, Question(text, archive.answer(route.tier, chain[0]), conclusion, limit))


def _statement(archive: Archive, route: Route, start: Thing, value: Value) -> str:
    subject = capital(describe(archive, route, start.text))
    return f"{subject} is {archive.say(route.end_tier, value)}."
