"""Work, travel and mixtures."""

from fractions import Fraction
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.word_problems import Question, decimal
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verifiable_math.posing import math_bucket

_CREWS = [
    ("Pump", "drain a flooded cellar"),
    ("Printer", "print a run of catalogues"),
    ("Harvester", "clear a field"),
    ("Scanner", "digitise an archive"),
    ("Robot", "sort a day's parcels"),
]


@math_bucket("Rates, not times, are added, and each stretch is worked with those then running.")
def shared_work(rng: Random, level: Level) -> Question | None:
    """Find when a job ends as machines of different speeds start and stop."""
    machine, job = rng.choice(_CREWS)
    alone = sorted(rng.sample(range(4, level.pick(40, 48, 60)), level.pick(2, 3, 4)))
    starts = [0] + [rng.randint(1, 5) if level else 0 for _ in alone[1:]]
    stop = max(starts) + rng.randint(1, 3) if level is Level.hard else None
    names = [f"{machine} {letter}" for letter in "ABCD"[: len(alone)]]
    # By the end every machine has started, so the work done is linear in the time.
    running = list(zip(alone, starts, strict=True))[1 if stop else 0 :]
    done = Fraction(stop or 0, alone[0]) - sum(Fraction(start, hours) for hours, start in running)
    time = (1 - done) / sum(Fraction(1, hours) for hours, _ in running)
    if time <= (stop or max(starts)):
        return None
    text = f"Working alone, {names[0]} can {job} in {alone[0]} hours. " + " ".join(
        f"{name} would [take|need] {hours} hours."
        for name, hours in zip(names[1:], alone[1:], strict=True)
    )
    joins = [
        f"{name} joins at the {start}-hour mark"
        for name, start in zip(names[1:], starts[1:], strict=True)
    ]
    text += f" {names[0]} starts alone; {listed(joins)}." if level else " They start together."
    shares = [f"(t - {start})/{hours}" if start else f"t/{hours}" for hours, start in running]
    if stop:
        text += f" At the {stop}-hour mark {names[0]} [breaks down|is switched off] for good."
        shares.insert(0, f"{stop}/{alone[0]}")
    return Question(
        {"alone": alone, "starts": starts, "stop": stop},
        f"{text} [How many hours after the start is the job done?|"
        "How long does the whole job take, in hours?]",
        f"If it takes t hours, the shares of the job give {' + '.join(shares)} = 1.",
        time,
        "hours",
    )


@math_bucket("Head starts and stops are accounted for before the closing speed is used.")
def travellers_meeting(rng: Random, level: Level) -> Question | None:
    """Find when two travellers meet, with a head start, a stop or a return leg."""
    one, other = rng.sample(GIVEN_NAMES, 2)
    verb, slowest = rng.choice([("cycles", 12), ("drives", 50), ("rides a moped", 25)])
    first, second = rng.sample(range(slowest, 2 * slowest), 2)
    distance, delay = rng.randint(2 * slowest, 8 * slowest), 5 * rng.randint(1, 11)
    facts = {"distance": distance, "first": first, "second": second}
    text = (
        f"[Two towns are|A road joins two towns that are] {distance} km apart. {one} leaves one of "
        f"them and {verb} towards the other at a steady {first} km/h. "
    )
    ask = f"How many minutes after {one} sets off do they"
    if level is Level.easy:
        text += f"At the same moment {other} sets off the opposite way from the other town, "
        text += f"at {second} km/h. {ask} [meet|pass each other]?"
        working = (
            f"They close the gap at {first + second} km/h: 60 × {distance} / {first + second}."
        )
        return Question(facts, text, working, Fraction(60 * distance, first + second), "minutes")
    facts["delay"] = delay
    text += f"{other} sets off the opposite way from the other town {delay} minutes later, "
    text += f"at {second} km/h. "
    if level is Level.medium:
        time = Fraction(60 * distance + second * delay, first + second)
        working = f"After t minutes, {first}t + {second}(t - {delay}) = 60 × {distance}."
        return Question(facts, f"{text}{ask} [meet|pass each other]?", working, time, "minutes")
    rest, pause = facts["rest"], facts["pause"] = rng.sample(range(4, 40), 2)
    back, other_back = facts["back"], facts["other_back"] = rng.sample(
        range(slowest, 2 * slowest), 2
    )
    turn = Fraction(60 * distance, first) + rest
    other_turn = delay + Fraction(60 * distance, second) + pause
    time = (60 * distance + back * turn + other_back * other_turn) / (back + other_back)
    if time <= max(turn, other_turn):
        return None
    text += (
        f"Each carries on to the far town. There {one} [rests|waits] for {rest} minutes and heads "
        f"back at {back} km/h, while {other} stops for {pause} minutes and heads back at "
        f"{other_back} km/h. {ask} meet for the second time?"
    )
    working = (
        f"They start back at {turn} and {other_turn} minutes, so they meet when "
        f"{back}(t - {turn}) + {other_back}(t - {other_turn}) = 60 × {distance}."
    )
    return Question(facts, text, working, time, "minutes")


@math_bucket("The volume and the amount of the pure substance are tracked through every step.")
def mixtures(rng: Random, level: Level) -> Question:
    """Track a concentration as liquid is added and drawn off."""
    stuff = rng.choice(["antifreeze", "syrup", "vinegar", "dye", "juice", "disinfectant"])
    start = rng.randint(12, 60), 5 * rng.randint(2, 16)
    volume, pure = start[0], Fraction(start[0] * start[1], 100)
    steps, story, working = [], [], []
    for _ in range(level.pick(1, 2, 4)):
        drawn = rng.randint(2, volume // 2) if level else 0
        added, strength = rng.randint(4, 30), rng.choice([0, 100, *range(5, 80, 5)])
        liquid = {0: "water", 100: f"pure (100%) {stuff}"}.get(
            strength, f"{strength}% {stuff} mixture"
        )
        taken = f"{drawn} litres are [drawn off|drained] and " if drawn else ""
        story.append(f"{taken}{added} litres of {liquid} are [stirred|mixed] in.")
        pure = pure * (volume - drawn) / volume + Fraction(added * strength, 100)
        volume += added - drawn
        steps.append((drawn, added, strength))
        working.append(f"{decimal(pure)} litres of {stuff} in {volume}")
    return Question(
        {"start": start, "steps": steps},
        f"A [tank|vat|drum] holds {start[0]} litres of a mixture that is {start[1]}% {stuff} by "
        f"volume, the rest being water. Then {' [Next,|After that,] '.join(story)} Volumes simply "
        f"add. What percentage of the final mixture is {stuff}? Give the exact percentage, as a "
        "fraction if need be.",
        f"Step by step there are {', then '.join(working)}. Divide, and multiply by 100.",
        100 * pure / volume,
        "%",
    )
