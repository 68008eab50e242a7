"""Putting things in an order. Constraints are drawn around one solution, so there always is one."""

from itertools import combinations
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import bullets, counted, listed
from ds4_assets.families.planning_decomposition.briefs import RUBRIC, brief
from ds4_assets.families.planning_decomposition.goals import Pair, Route, Sequencing
from ds4_assets.grading.values import Expected

# Each list is in an order in which the jobs could sensibly be done.
PROJECTS = {
    "kitchen refit": "surveying ordering demolition plumbing wiring insulation plastering glazing "
    "flooring tiling painting joinery inspection cleaning",
    "product launch": "research budgeting design prototyping testing certification sourcing "
    "pricing manufacturing packaging photography copywriting advertising shipping",
    "short film": "scripting storyboarding casting scouting costuming rehearsal filming editing "
    "grading dubbing scoring mixing subtitling screening",
    "data migration": "scoping profiling mapping provisioning backup extraction cleansing "
    "conversion loading indexing validation training cutover archiving",
}
ERRANDS = "bakery bank clinic florist garage library market museum pharmacy school studio theatre"


def _jobs(rng: Random, count: int) -> tuple[str, dict[str, int]]:
    project = rng.choice(list(PROJECTS))
    names = PROJECTS[project].split()
    chosen = sorted(rng.sample(range(len(names)), count))
    return project, {names[at]: rng.randint(1, 12) for at in chosen}


def _precedences(rng: Random, order: list[str], count: int) -> list[Pair]:
    return rng.sample(list(combinations(order, 2)), count)


@bucket(RUBRIC)
def job_sequence(rng: Random, level: Level) -> Problem:
    """Order one worker's jobs so that every prerequisite and deadline is met."""
    project, hours = _jobs(rng, level.pick(5, 7, 14))
    order = list(hours)
    before = _precedences(rng, order, level.pick(3, 4, 13))
    goal = Sequencing(hours, before, {}, rng.choice(order[1:-1]))
    # The solution is a random valid order, so that common sense about the jobs does not give it.
    waiting, order = order, []
    while waiting:
        ready = [job for job in waiting if not any(b == job and a in waiting for a, b in before)]
        order.append(rng.choice(ready))
        waiting.remove(order[-1])
    finishes = goal.finishes(order)
    for job in rng.sample(order[:-1], level.pick(1, 3, 7)):
        goal.due[job] = finishes[job] + rng.randint(0, level.pick(3, 2, 0))
    shown = list(order)
    while not any(goal.faults({"Order": shown})):
        rng.shuffle(shown)
    goal.hours = {job: hours[job] for job in shown}

    def line(job: str) -> str:
        needs = [a for a, b in before if b == job]
        after = f", can start only after {listed(needs)}" if needs else ""
        due = f", must be done by hour {goal.due[job]}" if job in goal.due else ""
        return f"{job} takes {counted(hours[job], 'hour')}{after}{due}"

    lead = rng.choice(["I am doing a {} on my own.", "Only one person is free for our {}."])
    return brief(
        rng,
        f"{lead.format(project)} The jobs are done one at a time, each in one go, with no gaps, "
        "starting at hour 0. Find an order that meets every condition; any such order will do.\n"
        + bullets(map(line, shown)),
        identity=[sorted(hours.items()), sorted(before), sorted(goal.due.items())],
        terms=["order", "deadline"],
        steps=[
            "List what each job has to wait for.",
            f"Work back from the deadline on {listed(list(goal.due))}.",
            "Fix an order and add up the hours along it.",
            f"Check every condition, and read off when {goal.watched} is done.",
        ],
        goal=goal,
        choice={"Order": order},
        listing="list",
    )


@bucket(RUBRIC)
def delivery_route(rng: Random, level: Level) -> Problem:
    """Find a round trip within a distance limit in which pick-ups come before drop-offs."""
    while True:
        names = rng.sample(ERRANDS.split(), level.pick(4, 6, 11))
        points = [divmod(code, 13) for code in rng.sample(range(1, 169), len(names))]
        goal = Route(dict(zip(names, points, strict=True)), [], 0)
        # Inserting each stop where it adds least gives a short route, though not always the best.
        order: list[str] = []
        for stop in sorted(names, key=lambda name: -sum(goal.stops[name])):
            options = ([*order[:at], stop, *order[at:]] for at in range(len(order) + 1))
            order = min(options, key=goal.length)
        goal.limit = goal.length(order) + level.pick(4, 2, 0)
        goal.before = _precedences(rng, order, level.pick(1, 2, 6))
        if goal.length(names) > goal.limit:
            break
    lead = rng.choice(["I have a courier round to do by bike.", "Our van has a round of calls."])
    rules = " ".join(f"A parcel from the {a} must go to the {b}." for a, b in goal.before)
    return brief(
        rng,
        f"{lead} The streets form a grid, so the distance between two points is their difference "
        "in x plus their difference in y, in blocks. The round starts and ends at the depot at "
        f"(0, 0), calls once at each stop, and may be at most {goal.limit} blocks long. Any round "
        "that keeps to the rules will do; it need not be the shortest.\n"
        + bullets(f"{name} at {point}" for name, point in goal.stops.items())
        + f"\n{rules} A parcel has to be collected before it is dropped off. Leave the depot out "
        "of the list of stops, but count both of its legs in the distance.",
        identity=[sorted(points), sorted([goal.stops[a], goal.stops[b]] for a, b in goal.before)],
        terms=["route", "parcel"],
        steps=[
            "Note which stops must come first because of a parcel.",
            "Sketch a route that loops through nearby stops in turn.",
            f"Add up the legs, and adjust until they come to at most {goal.limit} blocks.",
        ],
        goal=goal,
        choice={"Route": order},
        listing="list",
    )


@bucket(RUBRIC)
def critical_path(rng: Random, level: Level) -> Problem:
    """Find a project's shortest duration, its critical jobs and how far another job can slip."""
    while True:
        project, days = _jobs(rng, level.pick(5, 7, 14))
        jobs = list(days)
        needs = {
            job: rng.sample(jobs[:at], min(at, rng.randint(at > 1, level.pick(2, 2, 3))))
            for at, job in enumerate(jobs)
        }
        starts: dict[str, int] = {}
        for job in jobs:
            starts[job] = max((starts[x] + days[x] for x in needs[job]), default=0)
        duration = max(starts[job] + days[job] for job in jobs)
        latest: dict[str, int] = {}
        for job in reversed(jobs):
            ends = min((latest[x] for x in latest if job in needs[x]), default=duration)
            latest[job] = ends - days[job]
        slack = {job: latest[job] - starts[job] for job in jobs}
        if loose := [job for job in jobs if slack[job]]:
            break
    watched = rng.choice(loose)
    lead = rng.choice(["We are scheduling a {}.", "I need a timeline for a {}."])
    return brief(
        rng,
        f"{lead.format(project)} Any number of jobs can run at once, and each can start as soon as "
        "those it needs are finished. A job's slack is the number of days that it can be delayed "
        "without delaying the project's earliest finish. The critical jobs are all those with no "
        "slack.\n"
        + bullets(
            f"{job} takes {counted(days[job], 'day')} and needs {listed(needs[job] or ['nothing'])}"
            for job in rng.sample(jobs, len(jobs))
        ),
        identity=[[days[job], sorted(map(jobs.index, needs[job]))] for job in jobs],
        terms=["earliest", "slack"],
        steps=[
            "Sort the jobs so that each follows those it needs.",
            "Go forwards to find each job's earliest start and the project's length.",
            "Go backwards to find each job's latest start.",
            f"Subtract to get the slack of {watched}, and list the jobs that have none.",
        ],
        values=[
            Expected("Project length in days", "number", str(duration)),
            Expected("Critical jobs", "set", ", ".join(job for job in jobs if not slack[job])),
            Expected(f"Slack of {watched}", "number", str(slack[watched]), "days"),
        ],
    )
