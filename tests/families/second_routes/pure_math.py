"""Series, number theory, counting, probability and geometry, mostly by brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count, pairwise, product
from math import gcd, isqrt, prod

import numpy as np

from tests.support.second_routes import solve


def arithmetic_series(first=None, step=None, terms=None, sums=None, skip=10**9, **given):
    if terms or sums:
        rows = [[1, n - 1, v] for n, v in terms or []]
        rows += [[n, sum(range(n)), v] for n, v in sums or []]
        first, step = solve([list(map(Fraction, row)) for row in rows])
    low, high = given["range"]
    return sum(first + step * (n - 1) for n in range(low, high + 1) if n % skip)


def geometric_series(ratio, first=0, terms=0, height=0, hits=0, coefficients=None, **given):
    if first:
        return sum(first * ratio**n for n in range(terms))
    if height:
        return height + sum(2 * height * ratio**n for n in range(1, hits))
    # Multiplying the series by (1 - r)^3 leaves only three terms.
    a, b, c = coefficients
    t = [(a * n * n + b * n + c) * ratio**n for n in range(given["from"], given["from"] + 3)]
    kept = t[0] + (t[1] - 3 * ratio * t[0]) + (t[2] - 3 * ratio * t[1] + 3 * ratio**2 * t[0])
    return kept / (1 - ratio) ** 3


def recurrence(start, factors, added, index, modulus=10**30):
    step = np.array([[*[*factors, 0][:2], added], [1, 0, 0], [0, 0, 1]], dtype=object)
    state = np.array([start[-1], start[0], 1], dtype=object)
    for bit in reversed(f"{index - len(start):b}"):
        state = step @ state % modulus if bit == "1" else state
        step = step @ step % modulus
    return state[0] - modulus if state[0] > 10**29 else state[0]


def simultaneous_remainders(remainders, above):
    number, stride = above + 1, 1
    for size, left in remainders:
        number = next(n for n in count(number, stride) if n % size == left)
        stride *= size // gcd(stride, size)
    return number


def modular_powers(powers, modulus, top=1):
    def residue(base, exponent):
        values, seen = [1], {}
        while values[-1] not in seen:
            seen[values[-1]] = len(values) - 1
            values.append(values[-1] * base % modulus)
        entry = seen[values[-1]]
        return values[min(exponent, entry + (exponent - entry) % (len(values) - 1 - entry))]

    return sum(residue(base, exponent**top) for base, exponent in powers) % modulus


def divisors(number, ask, factor=1):
    small = [d for d in range(1, isqrt(number) + 1) if number % d == 0]
    found = {d for s in small for d in (s, number // s) if d % factor == 0}
    if ask == "count":
        return len(found)
    return sum(d for d in found if ask == "sum" or isqrt(d) ** 2 != d)


def number_bases(numerals, formula, base):
    values = {name: int(str(d), b) for name, (d, b) in zip("ABC", numerals, strict=False)}
    return int(np.base_repr(eval(formula.replace("×", "*"), values), base))


def inclusion_exclusion(divisors, rule, **given):
    numbers = np.arange(given["range"][0], given["range"][1] + 1)
    hits = sum((numbers % d == 0).astype(int) for d in divisors)
    k = {"none": 0, "one": 1, "two": 2}[rule.split()[-1]]
    return int(sum(hits >= k if "least" in rule else hits == k))


def grid_routes(end, closed):
    @cache
    def ways(x, y):
        if min(x, y) < 0 or [x, y] in closed:
            return 0
        return ways(x - 1, y) + ways(x, y - 1) if x or y else 1

    return ways(*end)


def committees(groups, size, feud):
    # Decide person by person, remembering how many of the feuding pair are in.
    states = Counter({(0, 0): 1})
    for index, (members, least) in enumerate(groups):
        chosen = Counter({(0, *state): n for state, n in states.items()})
        for person in range(members):
            rival = feud and index < 2 and person == 0
            chosen += {(k + 1, s + 1, r + rival): n for (k, s, r), n in chosen.items() if s < size}
        states = Counter()
        for (k, seats, rivals), n in chosen.items():
            states[seats, rivals] += n * (k >= least)
    return states[size, 0] + states[size, 1]


def bounded_shares(items, limits):
    ways = [1]
    for low, high in limits:
        ways = np.convolve(ways, [int(low <= n <= (high or items)) for n in range(items + 1)])
    return int(ways[items])


def draws_without_replacement(counts, drawn, ask, wanted=0):
    hands = Counter({(0,) * len(counts): 1})
    for _ in range(drawn):
        before, hands = hands, Counter()
        for (hand, n), (i, stock) in product(before.items(), enumerate(counts)):
            hands[(*hand[:i], hand[i] + 1, *hand[i + 1 :])] += n * (stock - hand[i])
    possible = {hand: n for hand, n in hands.items() if wanted or all(hand)}
    good = {"exactly": lambda h: h[0] == wanted, "at_least": lambda h: h[0] >= wanted}.get(
        ask, lambda h: h[0] > h[1]
    )
    return Fraction(sum(n for hand, n in possible.items() if good(hand)), sum(possible.values()))


def bayes_rule(sources, sample, asked):
    tested, bad = sample or (1, 1)
    beliefs = [Fraction(share, 100) for share, _ in sources]
    for faulty in [True] * bad + [False] * (tested - bad):
        joint = [b * (r if faulty else 100 - r) for b, (_, r) in zip(beliefs, sources, strict=True)]
        beliefs = [value / sum(joint) for value in joint]
    return beliefs["ABC".index(asked)]


def expected_value(prizes, fee, game, spins=1):
    if game != "respin":
        return Fraction(sum(map(max, product(prizes, repeat=spins))), len(prizes) ** spins) - fee

    def worth(left):
        # The best of every rule of the form "spin again on the k lowest prizes".
        again = worth(left - 1) - fee if left > 1 else 0
        rules = range(len(prizes) + 1) if left > 1 else [0]
        return max(Fraction(k * again + sum(prizes[k:]), len(prizes)) for k in rules)

    return worth(spins)


def match_odds(goal, chances):
    # Playing out every game of the longest match does not change who wins it.
    def chance(games):
        odds = [chances[0], *(chances[1 if won else 2] for won in games[:-1])]
        return prod(p if won else 1 - p for p, won in zip(odds, games, strict=True))

    return sum(chance(g) for g in product([0, 1], repeat=2 * goal - 1) if sum(g) >= goal)


def polygon_on_a_grid(corners, ask):
    sides = list(pairwise([*corners, corners[0]]))
    if ask == "area":
        return abs(sum(Fraction((c - a) * (b + d), 2) for (a, b), (c, d) in sides))
    x, y = np.mgrid[-40:40, -40:40]
    inside, on_edge = np.zeros(x.shape, bool), np.zeros(x.shape, bool)
    for (a, b), (c, d) in sides:
        side = (c - a) * (y - b) - (d - b) * (x - a)
        on_edge |= (side == 0) & ((x - a) * (x - c) + (y - b) * (y - d) <= 0)
        inside ^= ((b > y) != (d > y)) & (side * (d - b) > 0)
    return int((inside & ~on_edge).sum())


def triangle_from_sides(sides, ask):
    # With the longest side from (0, 0) to (c, 0), and the third corner at (x, y).
    a, b, c = sides
    x = Fraction(b * b + c * c - a * a, 2 * c)
    y = Fraction(*map(isqrt, (b * b - x * x).as_integer_ratio()))
    assert x * x + y * y == b * b
    inner = (Fraction(b * c + c * x, a + b + c), c * y / (a + b + c))
    outer = (Fraction(c, 2), (b * b - c * x) / (2 * y))
    tangent = inner[0]
    p, q = (
        (x * tangent / b, y * tangent / b),
        (c + (x - c) * (c - tangent) / a, y * (c - tangent) / a),
    )
    squared_radius = outer[0] ** 2 + outer[1] ** 2
    return {
        "area": c * y / 2,
        "altitude": y,
        "inradius": inner[1],
        "circumradius": Fraction(*map(isqrt, squared_radius.as_integer_ratio())),
        "centres": (inner[0] - outer[0]) ** 2 + (inner[1] - outer[1]) ** 2,
        "contact": abs((p[0] - tangent) * q[1] - (q[0] - tangent) * p[1]) / 2,
    }[ask]


def water_levels(tank, depth, blocks):
    water = prod(tank) * depth
    for level in range(999):
        layer = prod(tank) - sum(a * b for height, a, b in blocks if height > level)
        if water <= layer:
            return level + Fraction(water, layer)
        water -= layer
    raise AssertionError("it overflows")
