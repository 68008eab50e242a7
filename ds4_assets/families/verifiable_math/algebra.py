"""Equations, roots of polynomials and optimisation."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question, decimal
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.verifiable_math.posing import dollars, math_bucket, nonzero, terms

_GOODS = [
    ("A café's receipts show", ["coffee", "scone", "salad", "smoothie"]),
    ("A museum shop's records show", ["poster", "mug", "puzzle", "tote bag"]),
    ("A sports club's invoices show", ["racket", "helmet", "jersey", "net"]),
    ("A florist's orders show", ["wreath", "bouquet", "vase", "garland"]),
]
_WORKSHOPS = [
    ("joinery", ["stool", "bench seat", "cabinet"], "planks"),
    ("tailor's shop", ["shirt", "jacket", "coat"], "metres of cloth"),
    ("pottery", ["bowl", "jug", "planter"], "kilograms of clay"),
]


@math_bucket("Brackets and denominators are cleared with the right signs.")
def linear_equation(rng: Random, level: Level) -> Question | None:
    """Solve an equation with the unknown on both sides, inside brackets and fractions."""
    name, sides, lines = rng.choice("xytn"), [], []
    for _ in range(2):
        pieces: list[tuple[int, str]] = []
        slope = constant = Fraction(0)
        for _ in range(level.pick(1, 2, 3)):
            inner, shift = (
                rng.randint(1, level.pick(1, 6, 13)),
                nonzero(rng, level.pick(15, 20, 40)),
            )
            outer = rng.randint(2, 9) * (rng.choice([-1, 1]) if pieces else 1)
            below = rng.randint(2, 13) if level is Level.hard else 1
            if gcd(outer, below) > 1:
                below = 1
            bracket = f"({terms([(inner, 'x'), (shift, '')])})"
            pieces.append((outer, bracket + (f"/{below}" if below > 1 else "")))
            slope += Fraction(outer * inner, below)
            constant += Fraction(outer * shift, below)
        sides.append(terms(pieces))
        lines.append((slope, constant))
    slope, constant = lines[0][0] - lines[1][0], lines[1][1] - lines[0][1]
    if not slope or not constant:
        return None
    equation = " = ".join(sides).replace("x", name)
    return Question(
        {"sides": sorted(sides)},
        f"[Solve {equation} for {name}.|Which value of {name} satisfies {equation}?|"
        f"Find {name}, given that {equation}.]",
        f"Expanding and collecting terms gives {slope} × {name} = {constant}.",
        constant / slope,
    )


def _determinant(rows: Sequence[Sequence[int]]) -> int:
    if len(rows) == 1:
        return rows[0][0]
    return sum(
        (-1 if i % 2 else 1) * entry * _determinant([[*r[:i], *r[i + 1 :]] for r in rows[1:]])
        for i, entry in enumerate(rows[0])
    )


@math_bucket("One equation is written per order, and the system is solved for every price.")
def simultaneous_prices(rng: Random, level: Level) -> Question | None:
    """Recover up to four unit prices from order totals, then price a new order."""
    opening, goods = rng.choice(_GOODS)
    goods = rng.sample(goods, level.pick(2, 3, 4))
    cents = [rng.randrange(200, 3000, level.pick(100, 25, 5)) for _ in goods]
    *orders, wanted = [
        [rng.randint(1, level.pick(6, 8, 12)) for _ in goods] for _ in range(len(goods) + 1)
    ]
    if not _determinant(orders) or wanted in orders:
        return None
    orders.sort()
    *totals, answer = [
        Fraction(sum(n * price for n, price in zip(order, cents, strict=True)), 100)
        for order in [*orders, wanted]
    ]
    rows = "\n".join(
        f"- {listed(map(counted, order, goods))}: {dollars(total)}"
        for order, total in zip(orders, totals, strict=True)
    )
    equations = [
        f"{terms(zip(order, 'abcd', strict=False))} = {decimal(total)}"
        for order, total in zip(orders, totals, strict=True)
    ]
    prices = [f"{x} = {decimal(Fraction(c, 100))}" for x, c in zip("abcd", cents, strict=False)]
    return Question(
        {"orders": orders, "totals": totals, "wanted": wanted},
        f"{opening} these totals, with no discounts and no change in prices:\n{rows}\n\n"
        f"[What|How much] would {listed(map(counted, wanted, goods))} cost? "
        "Answer in dollars.",
        f"With the prices in the order listed, {listed(equations)}. Elimination gives "
        f"{listed(prices)}, and the new order costs {terms(zip(wanted, 'abcd', strict=False))}.",
        answer,
        "dollars",
    )


@math_bucket("The sum is found from the coefficients, by Vieta's formulas or Newton's identities.")
def powers_of_roots(rng: Random, level: Level) -> Question | None:
    """Sum powers of a polynomial's roots, or of their reciprocals, without finding the roots."""
    degree, power = level.pick(2, 3, 4), rng.randint(*level.pick((2, 3), (3, 4), (5, 7)))
    factors = [rng.randint(1, 3), *(nonzero(rng, level.pick(15, 9, 7)) for _ in range(degree))]
    if gcd(*factors) > 1:
        return None
    inverted = bool(level) and rng.random() < 0.5
    # Reversing the coefficients gives the polynomial whose roots are the reciprocals.
    lead, *rest = factors[::-1] if inverted else factors
    sums: list[Fraction] = []
    for k in range(1, power + 1):
        earlier = sum(c * s for c, s in zip(rest, reversed(sums), strict=False))
        sums.append(-Fraction(earlier + (k * rest[k - 1] if k <= degree else 0), lead))
    polynomial = terms(zip(factors, ["x^4", "x^3", "x^2", "x", ""][-degree - 1 :], strict=True))
    roots = rng.choice(["pqrs", "abcd"])[:degree]
    wanted = " + ".join(f"{'1/' if inverted else ''}{root}^{power}" for root in roots)
    return Question(
        {"coefficients": factors, "power": -power if inverted else power},
        f"[Let {listed(roots)} be|Write {listed(roots)} for] the roots, real or complex and "
        f"counted with multiplicity, of {polynomial} = 0. [Find|Compute|Evaluate] {wanted}.",
        f"By Newton's identities, the sums of the first {power} powers of the "
        f"{'reciprocals' if inverted else 'roots'} are {listed(sums)}.",
        sums[-1],
    )


@math_bucket("Whole-number plans within both limits are compared, not just the best ratio.")
def best_production_plan(rng: Random, level: Level) -> Question | None:
    """Maximise profit over whole numbers of products under two resource limits."""
    shop, goods, material = rng.choice(_WORKSHOPS)
    needs = sorted((rng.randint(2, 11), rng.randint(2, 11)) for _ in range(level.pick(2, 2, 3)))
    # Profits close to the resources used keep any one product from being plainly the best.
    products = [(h, m, 4 * (h + m) + rng.randint(-5, 5)) for h, m in needs]
    hours, stock = (rng.randint(*level.pick((15, 30), (50, 120), (60, 110))) for _ in range(2))
    plans: list[tuple[int, int, int, tuple[int, ...]]] = [(0, hours, stock, ())]
    for index, (time, use, gain) in enumerate(products, 1):
        plans = [
            (profit + n * gain, h - n * time, m - n * use, (*made, n))
            for profit, h, m, made in plans
            for most in [min(h // time, m // use)]
            for n in range(most if index == len(products) else 0, most + 1)
        ]
    best, _, _, made = max(plans)
    if sum(map(bool, made)) < 2:
        return None
    rows = " ".join(
        f"A {name} [takes|needs] {time} hours and {use} {material}, for a profit of ${gain}."
        for name, (time, use, gain) in zip(goods, products, strict=False)
    )
    return Question(
        {"products": products, "hours": hours, "stock": stock},
        f"A {shop} has {hours} hours of labour and {stock} {material} [this week|to hand]. {rows} "
        "Only finished items count, and all of them sell. What is the [greatest|largest] possible "
        "profit, in dollars?",
        f"For each choice of the other items, make as many {goods[len(made) - 1]}s as still fit. "
        f"The best of these plans is {listed(map(counted, made, goods))}.",
        best,
        "dollars",
    )
