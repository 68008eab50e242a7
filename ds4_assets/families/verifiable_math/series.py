"""Progressions and recurrences."""

from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed, ordinal
from ds4_assets.families.verifiable_math.posing import math_bucket, nonzero, proper_fraction, terms

_PROGRESSIONS = [
    ("In a stadium", "row", "seats"),
    ("In a terraced orchard", "terrace", "trees"),
    ("In a mosaic", "ring", "tiles"),
    ("In a knitted shawl", "row", "stitches"),
]


@math_bucket("The first term and the difference are found, and the right terms are summed.")
def arithmetic_series(rng: Random, level: Level) -> Question:
    """Sum part of an arithmetic progression that is given by its start, two terms or two sums."""
    place, part, things = rng.choice(_PROGRESSIONS)
    first, step = rng.randint(8, 90), rng.randint(2, level.pick(6, 12, 19))
    early, late = sorted(rng.sample(range(3, 25), 2))
    low = rng.randint(5, 30) if level else 1
    high = low + rng.randint(*level.pick((7, 25), (20, 50), (60, 150)))
    skip = rng.randint(3, 7) if level is Level.hard else 0

    def term(n: int) -> int:
        return first + step * (n - 1)

    def total(start: int, end: int, stride: int = 1) -> int:
        return ((end - start) // stride + 1) * (term(start) + term(end)) // 2

    rule = f"the number of {things} rises by the same amount from each {part} to the next"
    clues: dict[str, object]
    if level is Level.easy:
        clues = {"first": first, "step": step}
        text = (
            f"{part} 1 has {first} {things}, and each {part} has {step} more than the one before."
        )
    elif level is Level.medium:
        clues = {"terms": [(early, term(early)), (late, term(late))]}
        text = (
            f"{rule}. There are {term(early)} in {part} {early} and {term(late)} in {part} {late}."
        )
    else:
        clues = {"sums": [(early, total(1, early)), (late, total(1, late))], "skip": skip}
        text = (
            f"{rule}. The first {early} {part}s have {total(1, early)} in all, and the first "
            f"{late} have {total(1, late)}."
        )
    answer = total(low, high)
    text += f" [How many {things} are there|What is the total number of {things}] in {part}s {low} "
    text += f"to {high} inclusive"
    working = (
        f"The first term is {first} and the difference is {step}. The {high - low + 1} terms from "
        f"{term(low)} to {term(high)} sum to {answer}."
    )
    if skip:
        skipped = total(low + -low % skip, high - high % skip, skip)
        text += f", leaving out every {part} whose number is a multiple of {skip}"
        working += f" Those left out form a progression too, with sum {skipped}."
        answer -= skipped
    return Question(clues | {"range": (low, high)}, f"{place}, {text}?", working, answer)


@math_bucket("The ratio and the number of terms are right, and the sum is left exact.")
def geometric_series(rng: Random, level: Level) -> Question:
    """Sum a finite geometric series, a ball's bounces or an infinite weighted series."""
    if level is Level.easy:
        first, factor, days = rng.randint(2, 60), rng.randint(2, 4), rng.randint(5, 9)
        subject = rng.choice(["A video gets {} views", "A petition gains {} signatures"])
        return Question(
            {"first": first, "ratio": factor, "terms": days},
            f"{subject.format(first)} on its first day, and on each later day {factor} times as "
            f"many as on the day before. [How many is that in all|What is the total] over the "
            f"first {days} days?",
            f"The total is {first} × ({factor}^{days} - 1) / ({factor} - 1).",
            first * (factor**days - 1) // (factor - 1),
        )
    ratio = proper_fraction(rng, level.pick(6, 9, 9))
    if level is Level.medium:
        height, hits = rng.randint(2, 60), rng.randint(4, 7)
        rises = height * ratio * (1 - ratio ** (hits - 1)) / (1 - ratio)
        return Question(
            {"height": height, "ratio": ratio, "hits": hits},
            f"A ball is dropped from {height} metres. After each bounce it [rises|climbs back] to "
            f"{ratio} of the height it fell from. How many metres has it travelled, up and down, "
            f"when it hits the ground for the {ordinal(hits)} time?",
            f"The {hits - 1} rises form a geometric series with sum {rises}. Each is also a fall, "
            f"so the distance is {height} + 2 × {rises}.",
            height + 2 * rises,
            "metres",
        )
    ratio *= rng.choice([-1, 1])
    factors, start = [rng.randint(1, 6), nonzero(rng, 9), nonzero(rng, 12)], rng.randint(2, 4)
    a, b, c = factors
    whole = a * ratio * (1 + ratio) / (1 - ratio) ** 3 + b * ratio / (1 - ratio) ** 2
    whole += c / (1 - ratio)
    head = sum((a * n * n + b * n + c) * ratio**n for n in range(start))
    term = f"({terms(zip(factors, ['n^2', 'n', ''], strict=True))}) × ({ratio})^n"
    return Question(
        {"coefficients": factors, "ratio": ratio, "from": start},
        f"[Find|Evaluate|Compute] the infinite sum of {term} over all integers n ≥ {start}.",
        "From n = 0, the sums of r^n, n r^n and n^2 r^n are 1/(1 - r), r/(1 - r)^2 and "
        f"r(1 + r)/(1 - r)^3, which give {whole}. The terms before n = {start} sum to {head}, "
        "and are taken away.",
        whole - head,
    )


@math_bucket("The rule is applied without slips, and a far term is reached through the cycle.")
def recurrence(rng: Random, level: Level) -> Question | None:
    """Find a term of a recurrence, by iteration or from the cycle of its remainders."""
    start = [rng.randint(1, 12) for _ in range(level.pick(1, 2, 2))]
    factors, added = [rng.randint(2, 4), nonzero(rng, 5)][: len(start)], nonzero(rng, 9)
    index = rng.randint(*level.pick((5, 7), (9, 13), (10**4, 10**7)))
    rule = terms([*zip(factors, ["a(n-1)", "a(n-2)"], strict=False), (added, "")])
    text = (
        f"A sequence [has|starts with] {listed(f'a({n}) = {v}' for n, v in enumerate(start, 1))}, "
        f"and [after that|for every later n,] a(n) = {rule}. "
    )
    facts = {"start": start, "factors": factors, "added": added, "index": index}
    values = list(start)

    def following() -> int:
        return added + sum(f * value for f, value in zip(factors, reversed(values), strict=False))

    if level is not Level.hard:
        while len(values) < index:
            values.append(following())
        if values[-1] == values[-2]:
            return None
        text += f"[Find a({index}).|What is a({index})?]"
        return Question(facts, text, f"The terms are {listed(values)}.", values[-1])
    modulus = rng.randint(13, 60)
    seen: dict[tuple[int, int], int] = {}
    while (pair := (values[-2], values[-1])) not in seen:
        if len(seen) > 60:
            return None
        seen[pair] = len(values)
        values.append(following() % modulus)
    period = len(values) - seen[pair]
    if period < 16:
        return None
    same = seen[pair] + (index - seen[pair]) % period
    return Question(
        facts | {"modulus": modulus},
        f"{text}[Find|Work out] the least non-negative residue of a({index}) modulo {modulus}.",
        f"Modulo {modulus} the terms are {listed(values)}. The last two have stood together "
        f"before, so the period is {period}, and a({index}) matches a({same}).",
        values[same - 1],
    )
