"""Sharing out things, people and money under constraints."""

from itertools import combinations
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.writing import bullets, counted, listed
from ds4_assets.families.planning_decomposition.briefs import RUBRIC, brief
from ds4_assets.families.planning_decomposition.goals import Packing, Rota, Selection
from ds4_assets.grading.values import WEEKDAYS

CARGOES = {
    ("We are moving house.", "Van"): "piano sofa wardrobe freezer desk bookcase mattress oven "
    "dresser treadmill mirror aquarium cot safe workbench",
    ("Our expedition is setting out.", "Sledge"): "tent stove generator radio winch drill kayak "
    "toolbox antenna battery heater pump sonar tripod compressor",
    ("The band is going on tour.", "Trailer"): "amplifier keyboard mixer organ harp projector "
    "backdrop subwoofer marimba podium ladder gong cello spotlight turntable",
}
WISH_LISTS = {
    "park": "playground fountain orchard bandstand pond kiosk maze greenhouse pergola aviary "
    "boathouse sundial skatepark bridge",
    "school": "telescope kiln piano minibus library darkroom workshop garden stage gym "
    "pool planetarium laboratory canteen",
    "office": "canteen terrace sauna creche studio lounge library gym auditorium showroom "
    "atrium kitchenette garage workshop",
}


@bucket(RUBRIC)
def load_packing(rng: Random, level: Level) -> Problem:
    """Pack items into vehicles of tight capacity while keeping some pairs apart."""
    (lead, vehicle), cargo = rng.choice(list(CARGOES.items()))
    items = rng.sample(cargo.split(), level.pick(6, 9, 15))
    labels = [f"{vehicle} {letter}" for letter in "ABCDE"[: level.pick(2, 3, 5)]]
    mixed = rng.sample(items, len(items))
    homes = dict(zip(mixed, labels * 2 + rng.choices(labels, k=len(labels)), strict=True))
    choice = {label: [item for item in items if homes[item] == label] for label in labels}
    parted = [(a, b) for a, b in combinations(items, 2) if homes[a] != homes[b]]
    weights = {item: rng.randint(12, 95) for item in items}
    capacities = {label: rng.randint(0, level.pick(9, 5, 2)) for label in labels}
    goal = Packing(weights, capacities, rng.sample(parted, level.pick(1, 3, 9)))
    for label in labels:
        capacities[label] += goal.load(choice[label])
    limits = listed([f"{label} takes up to {kg} kg" for label, kg in goal.capacities.items()])
    return brief(
        rng,
        f"{lead} {limits}. Everything here has to go, in a single trip:\n"
        + bullets(f"{item}, {kg} kg" for item, kg in weights.items())
        + f"\nThese must not travel in the same {vehicle.lower()}: "
        + "; ".join(f"the {a} and the {b}" for a, b in goal.apart)
        + ". Any loading that keeps to all this will do.",
        identity=[sorted(weights.values()), sorted(capacities.values())],
        terms=["weight", "load"],
        steps=[
            "Compare the total weight with the total capacity to see how much room is spare.",
            "Place the heaviest items first, separating the pairs that must stay apart.",
            "Fit the lighter items into the room that is left.",
            f"Add up the load of each {vehicle.lower()} and check it against its limit.",
        ],
        goal=goal,
        choice=choice,
    )


@bucket(RUBRIC)
def staff_rota(rng: Random, level: Level) -> Problem:
    """Staff each day from those who are free, within limits on rest and workload, and cost it."""
    days, per_day = WEEKDAYS[: level.pick(5, 6, 7)], level.pick(1, 2, 2)
    people, most = rng.sample(GIVEN_NAMES, level.pick(3, 6, 5)), level.pick(2, 2, 3)
    choice: dict[str, list[str]] = {}
    while len(choice) < len(days):
        worked = [name for crew in choice.values() for name in crew]
        able = [x for x in people if worked.count(x) < most and x not in worked[-per_day:]]
        if len(able) < per_day:
            choice = {}
        else:
            choice[days[len(choice)]] = rng.sample(able, per_day)
    free = {
        day: [name for name in people if name in crew or rng.random() < 0.4]
        for day, crew in choice.items()
    }
    pay, sign = {name: 5 * rng.randint(14, 36) for name in people}, rng.choice("$€£")
    offers = {name: [day for day in days if name in free[day]] for name in people}
    place = rng.choice(["help desk", "bookshop", "animal shelter", "ferry kiosk", "climbing wall"])
    lead = rng.choice(["Draw up a rota for our {}.", "I have to staff the {} next week."])
    return brief(
        rng,
        f"{lead.format(place)} Each day from {days[0]} to {days[-1]} needs exactly "
        f"{'one person' if per_day == 1 else 'two people'}. Nobody may work two days in a row, or "
        f"more than {counted(most, 'day')} in all. Any rota that keeps to this will do. It need "
        "not be the cheapest: I only want to know what yours costs.\n"
        + bullets(
            f"{name} costs {sign}{pay[name]} a day and is free on "
            + listed(offers[name] or ["none of these days"])
            for name in people
        ),
        identity=sorted([pay[name], offers[name]] for name in people),
        terms=["day", "pay"],
        steps=[
            "List who is free on each day.",
            "Fill the days with the fewest candidates first.",
            f"Fill the rest so that nobody works two days running or more than {most} in all.",
            "Add up the pay for every shift.",
        ],
        goal=Rota(free, pay, sign, per_day, most),
        choice=choice,
        listing="name" if per_day == 1 else "set",
    )


@bucket(RUBRIC)
def best_selection(rng: Random, level: Level) -> Problem:
    """Choose the highest-scoring options within a budget, where some rule out others."""
    place, sign = rng.choice(list(WISH_LISTS)), rng.choice("$€£")
    names = rng.sample(WISH_LISTS[place].split(), level.pick(5, 7, 14))
    # Scores that follow costs closely leave no option that is plainly the best.
    sizes = [rng.randint(8, 60) for _ in names]
    options = {x: (500 * n, n + rng.randint(-4, 12)) for x, n in zip(names, sizes, strict=True)}
    budget = 1000 * max(max(sizes) // 2 + 1, sum(sizes) * rng.randint(40, 55) // 200)
    apart = rng.sample(list(combinations(names, 2)), level.pick(1, 2, 6))
    affordable: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, ())]
    for name, (price, worth) in options.items():
        rivals = {a for a, b in apart if b == name}
        affordable += [
            (score + worth, cost + price, (*chosen, name))
            for score, cost, chosen in affordable
            if cost + price <= budget and rivals.isdisjoint(chosen)
        ]
    target, _, best = max(affordable)
    lead = rng.choice(["We have {} to improve our {}.", "A grant gives us {} to spend on the {}."])
    return brief(
        rng,
        f"{lead.format(f'{sign}{budget:,}', place)} A survey has scored each option, and each can "
        "be had once. Choose options with the highest total score that the money allows. If "
        "several choices reach that score, any of them will do, whatever it costs.\n"
        + bullets(f"{x}, {sign}{cost:,}, score {score}" for x, (cost, score) in options.items())
        + "\n"
        + " ".join(f"We cannot have both the {a} and the {b}." for a, b in apart),
        identity=[budget, sorted(options.values())],
        terms=["cost", "score"],
        steps=[
            "Rank the options by score for their cost.",
            f"Build combinations within {sign}{budget:,} that avoid the excluded pairs.",
            "Keep the combination with the highest score, and total it up.",
        ],
        goal=Selection(options, apart, sign, budget, target),
        choice={"Chosen": best},
    )
