"""Bills, percentages, tariffs and interest."""

from fractions import Fraction
from itertools import accumulate
from math import floor, lcm, prod
from operator import mul
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.word_problems import Question, decimal
from ds4_assets.families._shared.writing import listed, ordinal
from ds4_assets.families.verifiable_math.posing import dollars, in_whole_cents, math_bucket

_SHOPS = {
    "stationer's": ["notebook", "marker", "folder", "stapler", "ruler", "sketchpad"],
    "garden centre": ["trowel", "flowerpot", "seed tray", "fern", "bird feeder", "lantern"],
    "bakery": ["baguette", "muffin", "tart", "bagel", "croissant", "pretzel"],
    "hardware store": ["hinge", "padlock", "bracket", "chisel", "clamp", "drill bit"],
}
_TARIFFS = [
    ("An electricity supplier", "kWh", "kWh"),
    ("A water company", "cubic metres", "cubic metre"),
    ("A cloud host", "gigabytes", "gigabyte"),
    ("A print service", "pages", "page"),
]


def _to_the_cent(amount: Fraction) -> Fraction:
    return Fraction(floor(amount * 100 + Fraction(1, 2)), 100)


@math_bucket("Offers are applied line by line, then the voucher and the tax in the stated order.")
def shopping_bill(rng: Random, level: Level) -> Question:
    """Total a bill with multi-buy offers, a voucher and tax, and work out the change."""
    shop, person = rng.choice(list(_SHOPS)), rng.choice(GIVEN_NAMES)
    lines = sorted(
        (
            Fraction(rng.randrange(120, 1500, level.pick(10, 5, 1)), 100),
            rng.randint(*level.pick((2, 6), (5, 14), (9, 47))),
            rng.choice([0, 3, 4, 5]) if level else 0,
        )
        for _ in range(level.pick(2, 3, 6))
    )
    rows, costs, total = [], [], Fraction(0)
    for item, (price, count, every) in zip(
        rng.sample(_SHOPS[shop], len(lines)), lines, strict=True
    ):
        offer = f" (every {ordinal(every)} one is free)" if every else ""
        rows.append(f"- {count} {item}s at {dollars(price)} each{offer}")
        paid_for = count - (count // every if every else 0)
        costs.append(f"{paid_for} × {decimal(price)}")
        total += paid_for * price
    facts: dict[str, object] = {"lines": lines}
    text = f"[At the {shop}, {person} takes|{person} leaves the {shop} with] these items:\n"
    text += "\n".join(rows) + "\n\n"
    working = f"The items paid for cost {' + '.join(costs)} = {decimal(total)}."
    if level is Level.hard:
        voucher, tax = rng.randint(3, 25), Fraction(rng.randint(17, 43), 4)
        facts |= {"voucher": voucher, "tax": tax}
        text += (
            f"A voucher takes {dollars(voucher)} off the total. Tax of {decimal(tax)}% is added to "
            "the rest, and the bill is rounded to the nearest cent, with half a cent rounded up. "
        )
        total = _to_the_cent((total - voucher) * (1 + tax / 100))
        working += f" After the voucher and tax, the bill is {decimal(total)}."
    paid = facts["paid"] = (total // 20 + rng.randint(1, 2)) * 20
    text += (
        f"{person} [hands over|pays with] {dollars(paid)}. "
        "[How much change is due, in dollars?|Find the change, in dollars.]"
    )
    return Question(facts, text, f"{working} Take that from {paid}.", paid - total, "dollars")


@math_bucket("Successive changes are multiplied as factors, never added.")
def successive_percentages(rng: Random, level: Level) -> Question | None:
    """Follow a price through percentage changes: forwards, backwards, or to a missing change."""
    item = rng.choice(["bicycle", "camera", "sofa", "season ticket", "telescope", "kayak", "cello"])
    sizes = [5, 10, 15, 20, 25, 30, 40, 50, 4, 8, 12, 16, 24, 35][: level.pick(8, 11, 14)]
    changes = [rng.choice([-1, 1]) * rng.choice(sizes) for _ in range(level.pick(2, 3, 5))]
    factors = [1 + Fraction(change, 100) for change in changes]
    # The smallest price that stays in whole cents all the way.
    step = lcm(*((100 * f).denominator for f in accumulate(factors, mul)), 5)
    if step > 2500:
        return None
    start = step * rng.randint(100 // step + 1, 5000 // step)
    end = start * prod(factors, start=Fraction(1))
    told = [f"{'[raised|increased]' if c > 0 else '[cut|reduced]'} by {abs(c)}%" for c in changes]
    if level is Level.hard:
        hidden = rng.randrange(len(changes))
        told[hidden] = f"{'raised' if changes[hidden] > 0 else 'cut'} by p%"
        missing, _ = changes.pop(hidden), factors.pop(hidden)
    story = f"was {', then '.join(told)}, each time from the price then in force"
    chain = " × ".join(map(decimal, factors))
    if level is Level.easy:
        text = (
            f"A {item} cost {dollars(start)}. Its price {story}. "
            "[What does it cost now, in dollars?|Find the final price in dollars.]"
        )
        facts = {"start": start, "changes": changes}
        return Question(facts, text, f"The price is {start} × {chain}.", end, "dollars")
    if level is Level.medium:
        text = (
            f"The price of a {item} {story}. It now costs {dollars(end)}. "
            "[What did it cost at first, in dollars?|Find the original price in dollars.]"
        )
        working = f"The first price is {decimal(end)} ÷ ({chain})."
        return Question({"end": end, "changes": changes}, text, working, start, "dollars")
    return Question(
        {"start": start, "end": end, "changes": sorted(changes)},
        f"A {item} cost {dollars(start)}. Its price {story}, and ended at {dollars(end)}. "
        "[Find p.|What is the value of p?]",
        f"The missing factor is {decimal(end)} ÷ ({start} × {chain}) = "
        f"{decimal(1 + Fraction(missing, 100))}.",
        abs(missing),
        "%",
    )


@math_bucket("Each rate is charged only on the usage that falls in its band.")
def tiered_tariff(rng: Random, level: Level) -> Question | None:
    """Price usage under a banded tariff, or recover the usage from a bill."""
    seller, units, unit = rng.choice(_TARIFFS)
    widths = [10 * rng.randint(3, 30) for _ in range(level.pick(1, 2, 4))]
    rates, fee = rng.sample(range(4, 60), len(widths) + 1), rng.randint(4, 35)
    used = rng.randint(widths[0] + 1, sum(widths) + 250)
    filled = [
        max(0, min(width, used - below))
        for width, below in zip([*widths, used], accumulate([0, *widths]), strict=True)
    ]
    bill = fee + Fraction(sum(n * rate for n, rate in zip(filled, rates, strict=True)), 100)
    bands = [
        f"{rate} cents per {unit} for the {'next' if index else 'first'} {width} {units}"
        for index, (width, rate) in enumerate(zip(widths, rates, strict=False))
    ]
    text = (
        f"{seller} [charges|bills] a fixed {dollars(fee)} a month, plus "
        f"{listed([*bands, f'{rates[-1]} cents per {unit} beyond that'])}. "
    )
    facts: dict[str, object] = {"widths": widths, "rates": rates, "fee": fee}
    cents = " + ".join(f"{n} × {rate}" for n, rate in zip(filled, rates, strict=True) if n)
    if level is Level.easy:
        text += f"What is the bill, in dollars, for [a month's use of|a month with] {used} {units}?"
        working = f"Usage costs {cents} cents, and the fixed charge is added."
        return Question(facts | {"used": used}, text, working, bill, "dollars")
    charged, working = bill, ""
    if level is Level.hard:
        tax = facts["tax"] = rng.choice([5, 10, 15, 20, 25])
        charged = bill * (100 + tax) / 100
        text += f"Tax of {tax}% is added to the whole bill. "
        working = f"Before tax the bill is {decimal(bill)}. "
    if not in_whole_cents(charged):
        return None
    text += f"One month's bill [is|comes to] {dollars(charged)}. How many {units} were used?"
    working += f"Usage cost {(bill - fee) * 100} cents, which fills the bands as {cents}."
    return Question(facts | {"bill": charged}, text, working, used)


@math_bucket("Each period's interest is rounded and added before the payment is applied.")
def compound_interest(rng: Random, level: Level) -> Question:
    """Carry a loan or savings balance through periods of rounded interest and payments."""
    person, period = rng.choice(GIVEN_NAMES), rng.choice(["year", "quarter"])
    start, periods = 100 * rng.randint(20, 300), rng.randint(*level.pick((2, 2), (3, 5), (8, 12)))
    rate = Fraction(rng.randint(*level.pick((2, 9), (3, 13), (5, 23))), level.pick(1, 2, 4))
    payment = rng.choice([-1, 1]) * 10 * rng.randint(5, start // (10 * (periods + 1)))
    balances = [Fraction(start)]
    for _ in range(periods):
        balances.append(balances[-1] + _to_the_cent(balances[-1] * rate / 100) + payment)
    opens, pays = ("[saves|invests]", "deposits") if payment > 0 else ("[borrows|owes]", "repays")
    return Question(
        {"start": start, "rate": rate, "payment": payment, "periods": periods},
        f"{person} {opens} {dollars(start)}. At the end of each {period}, interest of "
        f"{decimal(rate)}% of the balance is rounded to the nearest cent (half a cent rounds up) "
        f"and added, and then {person} {pays} {dollars(abs(payment))}. [What is|How large is] the "
        f"balance, in dollars, just after the {ordinal(periods)} of these payments?",
        f"After each {period} the balance is {listed(map(decimal, balances[1:]))}.",
        balances[-1],
        "dollars",
    )
