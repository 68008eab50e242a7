"""Expressions, fractions, ratios and averages."""

from fractions import Fraction
from itertools import pairwise
from math import lcm
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verifiable_math.posing import math_bucket, proper_fraction

_BINDING = {"+": 1, "-": 1, "×": 2, "÷": 2}
_ATOM = 3
_STOCKS = [
    ("A market stall starts the day with some melons", "melons", "sells"),
    ("A print shop has a stack of posters", "posters", "ships"),
    ("A nursery has a batch of seedlings", "seedlings", "plants out"),
    ("A charity has a store of blankets", "blankets", "hands out"),
    ("A box office has a roll of tickets", "tickets", "sells"),
]


def _expression(
    rng: Random, level: Level, size: int, steps: list[str]
) -> tuple[str, Fraction, int]:
    """The text of an expression of `size` numbers, its value and how tightly it binds."""
    if size == 1:
        if level is Level.hard and rng.random() < 0.5:
            value, power = proper_fraction(rng, 9), rng.choice([1, 1, 2, 3])
            return f"({value})" + (f"^{power}" if power > 1 else ""), value**power, _ATOM
        value = Fraction(rng.randint(2, level.pick(30, 60, 40)))
        return str(value), value, _ATOM
    split = rng.randrange(1, size)
    left, a, left_binding = _expression(rng, level, split, steps)
    right, b, right_binding = _expression(rng, level, size - split, steps)
    sign = rng.choice("+-×÷" if level and b else "+-×")
    value = a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "×" else a / b
    left = f"({left})" if left_binding < _BINDING[sign] else left
    right = f"({right})" if right_binding <= _BINDING[sign] else right
    steps.append(f"{left} {sign} {right} = {value}")
    return f"{left} {sign} {right}", value, _BINDING[sign]


@math_bucket("Brackets and powers come first, then × and ÷, then + and -.")
def order_of_operations(rng: Random, level: Level) -> Question | None:
    """Evaluate a nested expression exactly, with fractions and powers at the top level."""
    steps: list[str] = []
    text, value, _ = _expression(rng, level, level.pick(4, 7, 12), steps)
    if not value or max(abs(value.numerator), value.denominator) > 10**9:
        return None
    return Question(
        {"expression": text},
        f"[Evaluate|Find the exact value of|Work out|Reduce to a single number:] {text}.",
        "From the inside out:\n" + "\n".join(steps),
        value,
    )


@math_bucket("Each fraction is taken of what was left, and the steps are undone in reverse.")
def fractions_of_the_rest(rng: Random, level: Level) -> Question | None:
    """Work back to a starting amount after fractions of what remains are taken away."""
    opening, things, verb = rng.choice(_STOCKS)
    left = amount = rng.randint(5, level.pick(60, 150, 400))
    steps: list[tuple[Fraction, int]] = []
    working = []
    for _ in range(level.pick(2, 3, 6)):
        share = proper_fraction(rng, level.pick(5, 7, 11))
        kept = 1 - share
        # The extra is chosen so that the amount before this step is whole.
        extra = -amount % kept.numerator + kept.numerator * rng.randint(2, 5) if level else 0
        if (amount + extra) % kept.numerator:
            return None
        before = int((amount + extra) / kept)
        working.append(f"{amount + extra} is {kept} of {before}.")
        steps.insert(0, (share, extra))
        amount = before
    if amount > 50_000:
        return None
    story = " ".join(
        f"{'[Next|Then|Later|After that]' if index else 'First'} it {verb} {share} of "
        + ("[what is left|the remainder|those it still has]" if index else "them")
        + (f", and then {extra} more." if extra else ".")
        for index, (share, extra) in enumerate(steps)
    )
    return Question(
        {"steps": steps, "left": left},
        f"{opening}. {story} [In the end|Now] {left} {things} remain. "
        f"[How many were there at the start?|Find the original number of {things}.]",
        "Undo the steps from the last, adding back any extra first. " + " ".join(working),
        amount,
    )


@math_bucket("The ratios are joined on their common terms before the total is shared out.")
def linked_ratios(rng: Random, level: Level) -> Question | None:
    """Join pairwise ratios to find a share from a total, a gap or the effect of a gift."""
    people = rng.sample(GIVEN_NAMES, level.pick(3, 4, 5))
    things = rng.choice(["stamps", "marbles", "trading cards", "shares", "beads", "coins"])
    weights = [Fraction(1)]
    for _ in people[1:]:
        weights.append(weights[-1] * Fraction(*rng.sample(range(1, level.pick(7, 9, 12)), 2)))
    scale, each = lcm(*(weight.denominator for weight in weights)), rng.randint(2, 30)
    parts = [int(weight * scale) for weight in weights]
    held = [part * each for part in parts]
    if held[0] <= held[-1] + 4 or sum(held) > 30_000:
        return None
    ratios = [Fraction(a, b).as_integer_ratio() for a, b in pairwise(held)]
    gift = rng.randint(2, held[0] // 2)
    after = Fraction(held[0] - gift, held[-1] + gift).as_integer_ratio()
    first, last = people[0], people[-1]
    gap = held[0] - held[-1]
    clues: tuple[tuple[dict[str, object], str, str], ...] = (
        ({"total": sum(held)}, f"Together they have {sum(held)}.", f"{sum(parts)}k = {sum(held)}"),
        ({"gap": gap}, f"{first} has {gap} more than {last}.", f"{gap // each}k = {gap}"),
        (
            {"gift": gift, "after": after},
            f"If {first} gave {gift} to {last}, the ratio of {first}'s to {last}'s would be "
            f"{after[0]}:{after[1]}.",
            f"{after[1]}({parts[0]}k - {gift}) = {after[0]}({parts[-1]}k + {gift})",
        ),
    )
    clue, sentence, equation = clues[level]
    links = " ".join(
        f"The ratio of {one}'s to {other}'s is {a}:{b}."
        for (one, other), (a, b) in zip(pairwise(people), ratios, strict=True)
    )
    return Question(
        {"ratios": ratios, **clue},
        f"{listed(people)} [each own some|all collect|are counting their] {things}. {links} "
        f"{sentence} [How many {things} does {people[1]} have?|Find the number of {things} that "
        f"{people[1]} has.]",
        f"In the order named they have {listed(f'{part}k' for part in parts)}. "
        f"Then {equation}, so k = {each} and {people[1]} has {parts[1]} × {each}.",
        held[1],
    )


@math_bucket("Means are turned into totals before they are combined or corrected.")
def combined_averages(rng: Random, level: Level) -> Question:
    """Combine group means, recover a missing one, and correct for faulty records."""
    things, group, measure = rng.choice(
        [
            ("students", "section", "score"),
            ("parcels", "van", "weight in ounces"),
            ("calls", "shift", "length in seconds"),
            ("saplings", "plot", "height in centimetres"),
        ]
    )
    groups = sorted((rng.randint(8, 45), rng.randint(52, 88)) for _ in range(level.pick(2, 3, 5)))
    size, total = sum(n for n, _ in groups), sum(n * mean for n, mean in groups)
    text = f"A report gives the mean {measure} of the {things} in each {group}. " + " ".join(
        f"{group.capitalize()} {name} has {n} {things} with a mean of {mean}."
        for name, (n, mean) in zip("ABCDE", groups, strict=False)
    )
    working = f"The {size} {things} total {' + '.join(f'{n} × {m}' for n, m in groups)} = {total}."
    facts: dict[str, object] = {"groups": groups}
    if level is Level.hard:
        wrong, right, twice = facts["errors"] = rng.sample(range(40, 100), 3)
        text += (
            f" The report has two faults: one value was entered as {wrong} instead of {right}, and "
            f"one of the {things}, with a value of {twice}, was counted twice. Correct both."
        )
        size, total = size - 1, total - wrong + right - twice
        working += f" Once corrected, {size} {things} total {total}."
    if level is Level.easy:
        text += f" What is the exact mean [over all the {things}|of both {group}s together]?"
        return Question(facts, text, f"{working} Divide by {size}.", Fraction(total, size))
    more, target = facts["joining"] = rng.randint(25, 60), total // size + rng.randint(-4, 3)
    needed = target * (size + more) - total
    text += (
        f" One more {group}, with {more} {things}, is then [added|included], and the overall mean "
        f"[becomes|comes to] exactly {target}. What is the mean of that last {group}?"
    )
    working += f" The last {more} must total {target} × {size + more} - {total} = {needed}."
    return Question(facts, text, working, Fraction(needed, more))
