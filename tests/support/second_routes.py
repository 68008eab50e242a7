"""Solving a numeric problem again from its givens, without the generator's code."""

import re
from fractions import Fraction
from functools import cache
from random import Random

from ds4_assets import families
from ds4_assets.episode import Level

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


@cache
def problems(family, name, per_level=6):
    (bucket,) = [item for item in families.get(family).buckets if item.name == name]
    return [bucket.make(Random(f"{name}{n}"), level) for level in Level for n in range(per_level)]


def givens(data):
    """A problem's identity, with the fractions that JSON holds as text turned back."""
    if isinstance(data, dict):
        return {key: givens(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [givens(item) for item in data]
    return (
        Fraction(data) if re.fullmatch(r"-?\d+(/\d+)?", str(data)) and data == str(data) else data
    )


def unstated(problem):
    """The givens that the prompt does not show. Zero and one may go without saying."""
    shown = {Fraction(text.replace(",", "")) for text in _NUMBER.findall(problem.prompt)} | {0, 1}
    sizes = (abs(Fraction(str(value))) for value in _numbers(givens(problem.identity)))
    return [size for size in sizes if size not in shown and str(size) not in problem.prompt]


def _numbers(data):
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _numbers(item)
    elif type(data) in (int, float, Fraction):
        yield data


def root(function, low, high):
    """Where `function` changes sign, by bisection."""
    rising = function(high) > 0
    assert (function(low) > 0) != rising
    for _ in range(70):
        middle = (low + high) / 2
        low, high = (low, middle) if (function(middle) > 0) == rising else (middle, high)
    return low


def solve(rows):
    """The solution of a linear system whose rows end in their right-hand sides."""
    for column in range(len(rows)):
        rows = rows[:column] + sorted(rows[column:], key=lambda row: -abs(row[column]))
        pivot = [value / rows[column][column] for value in rows[column]]
        rows = [[v - row[column] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return [row[-1] for row in rows]
