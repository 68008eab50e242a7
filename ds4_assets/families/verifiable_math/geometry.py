"""Areas, lengths and volumes with exact values."""

from fractions import Fraction
from itertools import pairwise
from math import gcd, isqrt
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.verifiable_math.posing import math_bucket

# Directions in anticlockwise order, each less than a quarter turn from the next.
_RAYS = [(1, 0), (2, 1), (1, 2), (0, 1), (-1, 2), (-2, 1), (-1, 0), (-2, -1), (-1, -2), (0, -1)]
_RAYS += [(1, -2), (2, -1)]


@math_bucket("The shoelace formula is applied in order, with Pick's theorem for grid points.")
def polygon_on_a_grid(rng: Random, level: Level) -> Question | None:
    """Find a polygon's area, or the grid points inside it, from its corners."""
    rays = sorted(rng.sample(range(len(_RAYS)), rng.randint(*level.pick((3, 4), (5, 6), (7, 9)))))
    # With no gap of half a turn, the corners circle the centre and the sides cannot cross.
    if any(b - a >= 6 for a, b in pairwise([*rays, rays[0] + len(_RAYS)])):
        return None
    dx, dy = rng.randint(-6, 12), rng.randint(-6, 12)
    reaches = [rng.randint(1, level.pick(4, 7, 12)) for _ in rays]
    corners = [
        (dx + _RAYS[ray][0] * reach, dy + _RAYS[ray][1] * reach)
        for ray, reach in zip(rays, reaches, strict=True)
    ]
    sides = list(pairwise([*corners, corners[0]]))
    steps = [(c - a, d - b) for (a, b), (c, d) in sides]
    if any(a * d == b * c for (a, b), (c, d) in pairwise([*steps, steps[0]])):
        return None
    crosses = [a * d - b * c for (a, b), (c, d) in sides]
    area = Fraction(sum(crosses), 2)
    text = (
        f"On a map with a unit grid, a [field|nature reserve|building plot|pond] is a polygon "
        f"whose corners, in order, are {listed(corners)}. "
    )
    working = f"The shoelace terms are {listed(crosses)}, so the area is {area}."
    if level is not Level.hard:
        text += "[What is its area in square units?|Find its area in square units.]"
        return Question({"corners": corners, "ask": "area"}, text, working, area, "square units")
    border = sum(gcd(*step) for step in steps)
    text += "How many points with two integer coordinates lie strictly inside it?"
    working += f" The boundary has {border} grid points, and Pick's theorem gives the rest."
    answer = area - Fraction(border, 2) + 1
    return Question({"corners": corners, "ask": "inside"}, text, working, answer)


@math_bucket("The area is found first, and the length follows from the right formula.")
def triangle_from_sides(rng: Random, level: Level) -> Question | None:
    """Find a triangle's altitude, radii or the gap between its centres from its three sides."""
    # Three whole tangent ratios give Brahmagupta's triangles, whose areas are rational.
    m, n = rng.randint(2, level.pick(7, 9, 11)), rng.randint(2, level.pick(7, 9, 11))
    k = rng.randint(1, isqrt(m * n - 1))
    raw = [n * (m * m + k * k), m * (n * n + k * k), (m + n) * (m * n - k * k)]
    scale = Fraction(rng.randint(1, 6), gcd(*raw))
    a, b, c = sorted(int(side * scale) for side in raw)
    if c > level.pick(120, 250, 400):
        return None
    half, area = Fraction(a + b + c, 2), m * n * k * raw[2] * scale**2
    inner, outer = area / half, a * b * c / (4 * area)
    measures = {
        "area": ("its area", "", area),
        "altitude": ("its shortest altitude", f"Take 2 × area / {c}.", 2 * area / c),
        "inradius": ("the radius of its inscribed circle", "Take area / s.", inner),
        "circumradius": ("the radius of its circumcircle", "Take abc / (4 × area).", outer),
        "centres": (
            "the square of the distance between its incentre and its circumcentre",
            f"The radii are r = {inner} and R = {outer}, and Euler's formula gives R(R - 2r).",
            outer * (outer - 2 * inner),
        ),
        "contact": (
            "the area of the triangle whose corners are where its incircle touches its sides",
            f"The radii are r = {inner} and R = {outer}, and that triangle has area × r / (2R).",
            area * inner / (2 * outer),
        ),
    }
    ask = rng.choice(list(measures)[2 * level : 2 * level + 2])
    wanted, step, answer = measures[ask]
    return Question(
        {"sides": (a, b, c), "ask": ask},
        f"A triangle has sides [of length|measuring] {listed(rng.sample([a, b, c], 3))}. "
        f"[Find|Work out|Determine] {wanted}, as an exact number.",
        f"With s = {half}, Heron's formula gives an area of {area}. {step}".strip(),
        answer,
    )


@math_bucket(
    "The water's volume is kept constant while the free cross-section changes with height."
)
def water_levels(rng: Random, level: Level) -> Question | None:
    """Find the water level in a tank after blocks, some only partly covered, are put in."""
    length, width, depth = 5 * rng.randint(8, 18), 5 * rng.randint(5, 9), rng.randint(6, 30)
    count = level.pick(1, 2, 4)
    # Each block fits in its own strip of the floor.
    blocks = sorted(
        (rng.randint(3, 40), rng.randint(5, length // max(2, count)), rng.randint(8, width - 2))
        for _ in range(count)
    )
    volume, free = length * width * depth, length * width - sum(a * b for _, a, b in blocks)
    covered = 0
    for height, a, b in blocks:
        if volume > free * height:
            volume, free, covered = volume + a * b * height, free + a * b, covered + 1
    if covered != count if level is Level.easy else covered in (0, count):
        return None
    sizes = listed(f"{a} × {b} × {height}" for height, a, b in blocks)
    placed = "A solid steel block is" if count == 1 else f"Then {count} solid steel blocks are"
    return Question(
        {"tank": (length, width), "depth": depth, "blocks": blocks},
        f"A tall [tank|aquarium|trough] with upright sides has a floor {length} cm by {width} cm, "
        f"and holds water {depth} cm deep. {placed} [stood|set] upright on its floor, measuring "
        f"{sizes} (base length × base width × height, in cm). No water spills. What is the exact "
        "depth of the water now, in centimetres?",
        f"The water covers {counted(covered, 'block')}. With what it covers, it fills {volume} cm³ "
        f"over {free} cm² of floor.",
        Fraction(volume, free),
        "cm",
    )
