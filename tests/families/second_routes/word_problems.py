"""Arithmetic, money, rates and algebra, solved by simulation and search where the buckets use
formulas, and forwards where they work backwards. Each function is named after its bucket."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import count
from math import prod

import numpy as np

from tests.support.second_routes import solve


def _evaluate(text, **names):
    text = text.replace("×", "*").replace("÷", "/").replace("^", "**")
    text = re.sub(r"(\d)([x(])", r"\1*\2", text)
    return eval(re.sub(r"\d+", r"F(\g<0>)", text), {"F": Fraction, **names})


def _zero(line):
    """Where a linear function is zero."""
    at_zero = line(Fraction(0))
    return at_zero / (at_zero - line(Fraction(1)))


def _cents(amount):
    exact = Decimal(amount.numerator) / amount.denominator
    return Fraction(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))


def order_of_operations(expression):
    return _evaluate(expression)


def fractions_of_the_rest(steps, left):
    def remaining(amount):
        for share, extra in steps:
            amount -= amount * share + extra
        return amount

    return _zero(lambda amount: remaining(amount) - left)


def linked_ratios(ratios, total=None, gap=None, gift=None, after=None):
    def held(first):
        return [first * prod(Fraction(b, a) for a, b in ratios[:n]) for n in range(len(ratios) + 1)]

    def error(first):
        if gift:
            return (first - gift) * after[1] - (held(first)[-1] + gift) * after[0]
        return sum(held(first)) - total if total else first - held(first)[-1] - gap

    return held(_zero(error))[1]


def combined_averages(groups, errors=None, joining=None):
    values = [mean for size, mean in groups for _ in range(size)]
    size, total = len(values), Fraction(sum(values))
    if errors:
        size, total = size - 1, total + errors[1] - errors[0] - errors[2]
    if not joining:
        return total / size
    return _zero(lambda mean: (total + joining[0] * mean) / (size + joining[0]) - joining[1])


def shopping_bill(lines, paid, voucher=0, tax=0):
    total = sum(
        price for price, n, every in lines for i in range(1, n + 1) if not every or i % every
    )
    return paid - _cents((total - voucher) * (100 + tax) / 100)


def successive_percentages(changes, start=None, end=None):
    def price(amount, steps):
        for change in steps:
            amount += amount * Fraction(change, 100)
        return amount

    if start and end:
        return abs(_zero(lambda p: price(start, [*changes, p]) - end))
    return price(start, changes) if start else _zero(lambda first: price(first, changes) - end)


def tiered_tariff(widths, rates, fee, used=None, bill=None, tax=0):
    each = [rate for width, rate in zip([*widths, 999], rates, strict=True) for _ in range(width)]
    if used:
        return fee + Fraction(sum(each[:used]), 100)
    return next(
        n for n in range(len(each)) if (100 * fee + sum(each[:n])) * (100 + tax) == bill * 10**4
    )


def compound_interest(start, rate, payment, periods):
    for _ in range(periods):
        start = _cents(start * (100 + rate) / 100) + payment
    return start


def shared_work(alone, starts, stop):
    left = Fraction(1)
    for hour in range(999):
        running = [t for t, start in zip(alone, starts, strict=True) if hour >= start]
        rate = sum(Fraction(1, t) for t in running[bool(stop and hour >= stop) :])
        if rate >= left:
            return hour + left / rate
        left -= rate
    raise AssertionError("it never ends")


def travellers_meeting(distance, first, second, delay=0, rest=0, pause=0, back=0, other_back=0):
    def place(minutes, out, wait, home):
        going = Fraction(60 * distance, out)
        returning = max(0, minutes - going - wait) * home
        return max(0, min(max(0, minutes), going) * out - returning) / Fraction(60)

    def gap(t):
        return distance - place(t, first, rest, back) - place(t - delay, second, pause, other_back)

    low, high = Fraction(0), Fraction(10**4)
    if back:
        low = next(Fraction(t) for t in count(0, 10) if gap(t) < 0)
    apart = gap(low) > 0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if (gap(middle) > 0) == apart else (low, middle)
    # The gap is linear over so short a stretch, so this is exact.
    return low + (high - low) * gap(low) / (gap(low) - gap(high))


def mixtures(start, steps):
    volume, percent = start
    for drawn, added, strength in steps:
        percent = Fraction((volume - drawn) * percent + added * strength, volume - drawn + added)
        volume += added - drawn
    return percent


def linear_equation(sides):
    return _zero(lambda x: _evaluate(sides[0], x=x) - _evaluate(sides[1], x=x))


def simultaneous_prices(orders, totals, wanted):
    prices = solve([[*map(Fraction, o), t] for o, t in zip(orders, totals, strict=True)])
    return sum(n * price for n, price in zip(wanted, prices, strict=True))


def powers_of_roots(coefficients, power):
    scale = coefficients[0 if power > 0 else -1] ** abs(power)
    total = sum(np.roots(coefficients).astype(complex) ** power).real
    return Fraction(round(total * scale), scale)


def best_production_plan(products, hours, stock):
    @cache
    def best(h, m):
        return max(
            [0] + [gain + best(h - a, m - b) for a, b, gain in products if a <= h and b <= m]
        )

    return best(hours, stock)
