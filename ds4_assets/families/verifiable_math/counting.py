"""Counting under restrictions."""

from itertools import combinations, product
from math import comb, lcm
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.verifiable_math.posing import math_bucket, terms


@math_bucket("Overlaps are corrected for with least common multiples.")
def inclusion_exclusion(rng: Random, level: Level) -> Question | None:
    """Count the numbers in a range that are multiples of some, none or exactly k of a list."""
    things = rng.choice(["Lockers", "Raffle tickets", "Parking bays", "Invoices", "Fence posts"])
    steps = sorted(rng.sample(range(2, level.pick(13, 16, 22)), level.pick(2, 3, 4)))
    if any(large % small == 0 for small, large in combinations(steps, 2)):
        return None
    low = rng.randint(20, 900) if level else 1
    high = low + rng.randint(*level.pick((60, 500), (500, 5000), (5000, 90000)))
    sums = [
        sum(high // lcm(*some) - (low - 1) // lcm(*some) for some in combinations(steps, size))
        for size in range(len(steps) + 1)
    ]
    rules = {"at least one": (1, True), "none": (0, False)}
    if level:
        rules = {"exactly one": (1, False), "exactly two": (2, False), "at least two": (2, True)}
    rule = rng.choice(list(rules))
    k, or_more = rules[rule]
    weighted = [
        ((-1) ** (j - k) * (comb(j - 1, k - 1) if or_more else comb(j, k)), j)
        for j in range(k, len(sums))
    ]
    return Question(
        {"range": (low, high), "divisors": steps, "rule": rule},
        f"{things} are numbered from {low} to {high} inclusive. How many of [them have a number "
        f"that is|these numbers are] [divisible by|a multiple of] {rule} of {listed(steps)}?",
        "Let Sj total, over every choice of j divisors, the numbers that they all divide: "
        f"{listed(f'S{j} = {sums[j]}' for _, j in weighted)}. "
        f"The count is {terms((weight, f'S{j}') for weight, j in weighted)}.",
        sum(weight * sums[j] for weight, j in weighted),
    )


@math_bucket("Routes through closed points are removed, and none is removed twice.")
def grid_routes(rng: Random, level: Level) -> Question | None:
    """Count shortest routes across a grid with closed junctions."""
    mover = rng.choice(["A courier", "A warehouse robot", "A taxi", "A tourist"])
    east, north = (rng.randint(*level.pick((3, 8), (5, 9), (9, 14))) for _ in range(2))
    inner = list(product(range(1, east), range(1, north)))
    closed = sorted(rng.sample(inner, level.pick(1, 2, 5)))
    points = [*closed, (east, north)]
    clear: list[int] = []
    for x, y in points:
        spoiled = sum(
            ways * comb(x - a + y - b, x - a)
            for ways, (a, b) in zip(clear, points, strict=False)
            if b <= y
        )
        clear.append(comb(x + y, x) - spoiled)
    counts = [f"{ways} to {point}" for ways, point in zip(clear, points, strict=True)]
    return Question(
        {"end": (east, north), "closed": closed},
        f"{mover} goes from (0, 0) to ({east}, {north}) on a square grid, each step adding 1 to "
        f"either the first or the second coordinate. [It is not possible to pass through|"
        f"No route may touch] {listed(closed, 'or')}. How many [different routes are there|"
        "routes are possible]?",
        "From all routes to a point, remove those that first touch an earlier closed point. "
        f"That leaves {listed(counts)}.",
        clear[-1],
    )


@math_bucket("The cases cover every allowed make-up of the group exactly once.")
def committees(rng: Random, level: Level) -> Question | None:
    """Count selections with a quota from each group and a pair who will not serve together."""
    body, roles = rng.choice(
        [
            ("panel", ["doctor", "nurse", "pharmacist"]),
            ("crew", ["pilot", "engineer", "scientist"]),
            ("jury", ["poet", "novelist", "critic"]),
            ("project team", ["designer", "developer", "tester"]),
        ]
    )
    groups = sorted((rng.randint(4, 14), rng.randint(1, 3)) for _ in range(level.pick(2, 3, 3)))
    size = sum(least for _, least in groups) + rng.randint(1, level.pick(2, 2, 4))
    if size >= sum(n for n, _ in groups):
        return None

    def ways(pools: list[tuple[int, int]], seats: int) -> int:
        (n, least), *others = pools
        if not others:
            return comb(n, seats) if seats >= least else 0
        return sum(comb(n, k) * ways(others, seats - k) for k in range(least, seats + 1))

    pool = listed(counted(n, role) for (n, _), role in zip(groups, roles, strict=False))
    quota = listed(f"at least {counted(k, r)}" for (_, k), r in zip(groups, roles, strict=False))
    text = f"A {body} of {size} is to be [chosen|picked] from {pool}. It must include {quota}."
    answer = ways(groups, size)
    working = f"Adding the products of binomials over every allowed make-up gives {answer}."
    feud = level is Level.hard
    if feud:
        both = ways([(n - 1, least - 1) for n, least in groups[:2]] + groups[2:], size - 2)
        one, other = rng.sample(GIVEN_NAMES, 2)
        text += (
            f" {one}, one of the {roles[0]}s, will not serve with {other}, one of the {roles[1]}s."
        )
        working += f" Of these, {both} hold both {one} and {other}, and are taken away."
        answer -= both
    text += " [In how many ways can its members be chosen?|How many sets of members are possible?]"
    return Question({"groups": groups, "size": size, "feud": feud}, text, working, answer)


@math_bucket("Minimums are handed out first, and breaches of the caps are removed by turns.")
def bounded_shares(rng: Random, level: Level) -> Question | None:
    """Count the ways to share identical items within lower and upper limits."""
    people = rng.sample(GIVEN_NAMES, level.pick(3, 4, 5))
    things = rng.choice(["tokens", "sweets", "vouchers", "pencils", "stickers"])
    capped = level.pick(0, 2, 5)
    lows = [rng.randint(1, 6) for _ in people]
    limits = sorted(
        (low, low + rng.randint(3, 12) if index < capped else 0) for index, low in enumerate(lows)
    )
    spare = rng.randint(*level.pick((4, 20), (10, 25), (14, 28)))
    widths = [high - low + 1 for low, high in limits if high]
    signed = [
        (-1) ** size
        * sum(
            comb(spare - sum(some) + len(people) - 1, len(people) - 1)
            for some in combinations(widths, size)
            if sum(some) <= spare
        )
        for size in range(len(widths) + 1)
    ]
    if sum(signed) < 10:
        return None
    rules = [
        f"{name} from {low} to {high} inclusive" if high else f"{name} at least {low}"
        for name, (low, high) in zip(people, limits, strict=True)
    ]
    rules[0] = rules[0].replace(" ", " must get ", 1)
    return Question(
        {"items": spare + sum(lows), "limits": limits},
        f"All of {spare + sum(lows)} identical {things} are to be [shared|divided] among "
        f"{listed(people)}. {listed(rules)}. [In how many ways can this be done?|"
        "How many distributions are possible?]",
        f"After the minimums, {spare} are left. Stars and bars"
        f"{', with inclusion and exclusion over the caps,' if widths else ''} gives "
        f"{terms((count, '') for count in signed)}.",
        sum(signed),
    )
