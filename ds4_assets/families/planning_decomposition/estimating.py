"""Plans whose steps feed one another, and end in values with one right answer."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import bullets, capital, cash, clock, listed
from ds4_assets.families.planning_decomposition.briefs import RUBRIC, brief
from ds4_assets.grading.values import Expected

WORKSHOPS = {
    "furniture workshop": ("desk cabinet bookcase", "screw dowel bracket panel"),
    "electronics club": ("radio timer doorbell", "resistor capacitor diode connector"),
    "flower shop": ("bouquet wreath garland", "rose tulip fern ribbon"),
    "toy workshop": ("robot tractor crane", "wheel axle gear spring"),
}


@bucket(RUBRIC)
def purchase_order(rng: Random, level: Level) -> Problem:
    """Turn a production target into whole packs to buy, net of stock, and price the order."""
    shop, sign = rng.choice(list(WORKSHOPS)), rng.choice("$€£")
    products = rng.sample(WORKSHOPS[shop][0].split(), level.pick(1, 2, 3))
    parts = rng.sample(WORKSHOPS[shop][1].split(), level.pick(2, 3, 4))
    wanted = {product: rng.randint(6, 45) for product in products}
    uses = {product: {part: rng.randint(2, 12) for part in parts} for product in products}
    spare, bulk = level.pick(0, 0, rng.choice([5, 10, 15])), rng.randint(5, 12)
    values, offers, facts, total = [], [], [], 0
    for part in parts:
        need = sum(wanted[product] * uses[product][part] for product in products)
        stock, size = rng.randint(2, need - 2), rng.choice([8, 12, 20, 25, 30, 50])
        price = 10 * rng.randint(25, 190)
        packs = -((100 * stock - need * (100 + spare)) // (100 * size))
        total += packs * (price * 9 // 10 if level > Level.easy and packs >= bulk else price)
        offers.append(f"{part}s, {stock} in stock, {cash(price, sign)} for a pack of {size}")
        values.append(Expected(f"Packs of {part}s", "number", str(packs)))
        facts.append([need, stock, size, price])
    rules = "Parts are sold only in whole packs, and we buy no more packs than we must."
    if spare:
        rules += f" To allow for waste, we must have at least {spare}% more of each than we use."
    if level > Level.easy:
        rules += f" Buying {bulk} or more packs of one part takes 10% off all packs of that part."
    lead = rng.choice(["Our {} has to make {}.", "Work out what our {} must buy to make {}."])
    return brief(
        rng,
        f"{lead.format(shop, listed([f'{count} {name}s' for name, count in wanted.items()]))} "
        + " ".join(
            f"Each {name} uses {listed([f'{count} {part}s' for part, count in used.items()])}."
            for name, used in uses.items()
        )
        + f"\n{bullets(offers)}\n{rules}",
        identity=[spare, sorted(facts)],
        terms=["stock", "pack"],
        steps=[
            f"Work out how many {listed([f'{part}s' for part in parts])} the job calls for.",
            "Subtract what is already in stock.",
            "Round each shortfall up to whole packs.",
            "Price the packs and add them up.",
        ],
        values=[*values, Expected("Total cost", "money", cash(total, sign), sign)],
    )


@bucket(RUBRIC)
def backward_itinerary(rng: Random, level: Level) -> Problem:
    """Plan backwards through timetabled connections to the latest departure that is on time."""
    modes = rng.sample(["bus", "train", "ferry", "tram", "shuttle"], level.pick(2, 3, 5))
    change, walk = rng.randint(4, 12), rng.randint(6, 25)
    due = 5 * rng.randint(level.pick(130, 160, 204), 260)
    values, legs, facts, ready = [], [], [], due
    for mode in reversed(modes):
        first, every = 300 + rng.randrange(60), rng.choice([12, 15, 20, 25, 30, 35, 40, 45])
        takes = rng.randint(14, 65)
        leaves = first + (ready - takes - first) // every * every
        legs.append(
            f"the {mode} first leaves at {clock(first)}, then every {every} minutes all day, and "
            f"takes {takes} minutes"
        )
        values.append(Expected(f"{capital(mode)} departs", "time", clock(leaves)))
        facts.append([first, every, takes])
        ready = leaves - change
    values.append(Expected("Leave home", "time", clock(leaves - walk)))
    occasion = rng.choice(["an interview", "a wedding", "a concert", "an exam", "a match"])
    lead = rng.choice(["I have {} and must arrive by {}.", "For {}, I need to be there by {}."])
    return brief(
        rng,
        f"{lead.format(occasion, clock(due))} I walk {walk} minutes from home to the first stop, "
        "where I can board at once, and then take these in order. The last one stops at the door."
        f"\n{bullets(reversed(legs))}\nEach change takes at least {change} minutes. For every leg, "
        "find the latest departure that still gets me there on time, and then the latest that I "
        "can leave home. Use the 24-hour clock.",
        identity=[due, change, walk, facts],
        terms=["latest", "walk"],
        steps=[
            f"Find the latest {modes[-1]} that arrives by {clock(due)}.",
            f"Go back leg by leg, allowing {change} minutes for each change.",
            f"Take the walk off the departure time of the {modes[0]}.",
        ],
        values=values[::-1],
    )
