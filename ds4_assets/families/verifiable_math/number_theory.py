"""Remainders, divisors and bases."""

from itertools import accumulate
from math import lcm, prod
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verifiable_math.posing import math_bucket

_PRIMES = [2, 3, 5, 7, 11, 13]


@math_bucket("The conditions are merged one at a time, allowing for common factors.")
def simultaneous_remainders(rng: Random, level: Level) -> Question | None:
    """Find the least count that leaves given remainders, where the divisors may share factors."""
    things, groups = rng.choice(
        [("eggs", "trays"), ("dancers", "rows"), ("coins", "stacks"), ("books", "boxes")]
    )
    sizes = sorted(rng.sample(range(3, level.pick(14, 20, 48)), level.pick(2, 3, 5)))
    cycle, above = lcm(*sizes), 10 * rng.randint(2, level.pick(20, 200, 5000))
    answer = above + rng.randint(1, cycle)
    pairs = [(size, answer % size) for size in sizes]
    if not all(left for _, left in pairs) or cycle < 2 * sizes[-1]:
        return None
    clues = " ".join(f"In {groups} of {size}, they leave {left} over." for size, left in pairs)
    merged = [f"{answer % m} modulo {m}" for m in accumulate(sizes, lcm)]
    return Question(
        {"remainders": pairs, "above": above},
        f"[There are|Someone is arranging] more than {above} {things}. {clues} What is the "
        f"[smallest|least] possible number of {things}?",
        f"Merging the conditions in turn gives {', then '.join(merged)}. "
        f"Take the first such number above {above}.",
        answer,
    )


@math_bucket("Powers are reduced by repeated squaring or by their cycle, never written out.")
def modular_powers(rng: Random, level: Level) -> Question | None:
    """Find the remainder of a large power, a sum of powers or a power tower."""
    modulus = rng.randint(*level.pick((7, 30), (31, 200), (201, 2000)))
    powers = sorted(
        (rng.randint(2, level.pick(19, 60, 99)), rng.randint(20, level.pick(200, 3000, 99)))
        for _ in range(level.pick(1, 2, 2))
    )
    if any(base % modulus < 2 for base, _ in powers):
        return None
    top = rng.randint(11, 40) if level is Level.hard else 1
    written = [f"{base}^({e}^{top})" if top > 1 else f"{base}^{e}" for base, e in powers]
    residues = [pow(base, e**top, modulus) for base, e in powers]
    steps = [f"{power} ≡ {residue}" for power, residue in zip(written, residues, strict=True)]
    number = " + ".join(written)
    return Question(
        {"powers": powers, "modulus": modulus} | ({"top": top} if top > 1 else {}),
        f"[What is the remainder when {number} is divided by {modulus}?|"
        f"Find the least non-negative residue of {number} modulo {modulus}.]",
        f"By repeated squaring modulo {modulus}, {listed(steps)}.",
        sum(residues) % modulus,
    )


@math_bucket("The number is factorised, and the divisors are built from the allowed exponents.")
def divisors(rng: Random, level: Level) -> Question | None:
    """Count or sum the divisors of a number that meet conditions."""
    primes = sorted(rng.sample(_PRIMES, level.pick(3, 3, 4)))
    powers = [rng.randint(1, level.pick(4, 5, 5)) for _ in primes]
    number = prod(p**e for p, e in zip(primes, powers, strict=True))
    least = [rng.randint(0, min(e, 2)) if level else 0 for e in powers]
    factor = prod(p**e for p, e in zip(primes, least, strict=True))
    if number > level.pick(10**5, 10**6, 10**8) or (level and factor in (1, number)):
        return None
    allowed = [range(low, high + 1) for low, high in zip(least, powers, strict=True)]
    written = " × ".join(f"{p}^{e}" for p, e in zip(primes, powers, strict=True))
    working = f"{number} = {written}. "
    condition = f" that are multiples of {factor}" if level else ""
    facts: dict[str, object] = {"number": number} | ({"factor": factor} if level else {})
    if level is not Level.hard and rng.random() < 0.5:
        choices = [len(options) for options in allowed]
        text = f"[How many positive divisors does {number} have{condition}?|"
        text += f"Count the positive divisors of {number}{condition}.]"
        working += f"The exponents can be chosen in {' × '.join(map(str, choices))} ways."
        return Question(facts | {"ask": "count"}, text, working, prod(choices))
    sums = [sum(p**e for e in options) for p, options in zip(primes, allowed, strict=True)]
    answer = prod(sums)
    working += f"Summing each prime's allowed powers gives {' × '.join(map(str, sums))} = {answer}."
    if level is Level.hard:
        squares = prod(
            sum(p**e for e in options if e % 2 == 0)
            for p, options in zip(primes, allowed, strict=True)
        )
        if not squares:
            return None
        condition += " but are not perfect squares"
        working += f" Those with only even exponents sum to {squares}, and are taken away."
        answer -= squares
    text = f"[Find|Compute] the sum of all the positive divisors of {number}{condition}."
    ask = "sum_without_squares" if level is Level.hard else "sum"
    return Question(facts | {"ask": ask}, text, working, answer)


def _in_base(number: int, base: int) -> str:
    return (_in_base(number // base, base) if number >= base else "") + str(number % base)


@math_bucket(
    "Each numeral is read in its own base, and the result is written in the one asked for."
)
def number_bases(rng: Random, level: Level) -> Question:
    """Add or multiply numerals in different bases and write the result in yet another."""
    *bases, target = rng.sample(range(2, 10), level.pick(3, 3, 4))
    values = [rng.randint(*level.pick((10, 120), (30, 400), (500, 9000))) for _ in bases]
    numerals = [(_in_base(value, base), base) for value, base in zip(values, bases, strict=True)]
    names = "ABC"[: len(values)]
    formula = level.pick("A + B", "A × B", "A × B + C")
    result = values[0] * values[1] + sum(values[2:]) if level else sum(values)
    given = [f"{n} is {d} in base {base}" for n, (d, base) in zip(names, numerals, strict=True)]
    return Question(
        {"numerals": numerals, "formula": formula, "base": target},
        f"[Suppose that|You are told that] {listed(given)}. [Write|Express] {formula} in base "
        f"{target}. Give the digits alone, with no subscript or prefix.",
        f"In base ten the numbers are {listed(values)}, so {formula} = {result}. Dividing by "
        f"{target} again and again gives the digits from the right.",
        int(_in_base(result, target)),
    )
