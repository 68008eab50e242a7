"""Chances and expectations, as exact fractions."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import comb
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verifiable_math.posing import math_bucket

_AS_A_FRACTION = "[Give an exact fraction.|Answer with an exact fraction.]"


@math_bucket("Favourable and possible draws are counted with binomial coefficients.")
def draws_without_replacement(rng: Random, level: Level) -> Question:
    """Find the chance of an exact, minimum or conditional count in a draw."""
    things = rng.choice(["counters", "marbles", "socks", "beads", "buttons"])
    colours = rng.sample(["red", "blue", "green", "white", "black"], level.pick(2, 2, 3))
    drawn = rng.randint(*level.pick((2, 3), (4, 5), (6, 8)))
    counts = [rng.randint(drawn, 20) for _ in colours]
    wanted, total = rng.randint(1 + bool(level), drawn - 1), comb(sum(counts), drawn)
    a, b = counts[:2]
    if level is Level.hard:
        ways = {
            (i, j): comb(a, i) * comb(b, j) * comb(counts[2], drawn - i - j)
            for i in range(1, drawn)
            for j in range(1, drawn - i)
        }
        facts: dict[str, object] = {"ask": "more_given_all"}
        good, total = sum(n for (i, j), n in ways.items() if i > j), sum(ways.values())
        ask = "Given that every colour appears, what is the probability that more of them are "
        ask += f"{colours[0]} than {colours[1]}?"
    else:
        facts = {"ask": "at_least" if level else "exactly", "wanted": wanted}
        hits = range(wanted, drawn + 1) if level else [wanted]
        good = sum(comb(a, k) * comb(b, drawn - k) for k in hits)
        ask = f"What is the [probability|chance] that {'at least' if level else 'exactly'} "
        ask += f"{wanted} of them {'is' if wanted == 1 else 'are'} {colours[0]}?"
    stock = listed(f"{n} {colour}" for n, colour in zip(counts, colours, strict=True))
    return Question(
        facts | {"counts": counts, "drawn": drawn},
        f"A [bag|box|drawer] holds {stock} {things}. {rng.choice(GIVEN_NAMES)} takes {drawn} at "
        f"random, [without replacement|putting none back]. {ask} {_AS_A_FRACTION}",
        f"There are {total} equally likely draws to consider, and {good} of them are favourable.",
        Fraction(good, total),
    )


@math_bucket("Each source's share is weighted by the likelihood of the evidence, then normalised.")
def bayes_rule(rng: Random, level: Level) -> Question:
    """Find the probable source of a batch from the faults seen in it."""
    source, things, fault = rng.choice(
        [
            ("supplier", "bolts", "faulty"),
            ("kiln", "tiles", "cracked"),
            ("farm", "apples", "bruised"),
            ("press", "labels", "smudged"),
        ]
    )
    cuts = sorted(rng.sample(range(5, 100, 5), level.pick(1, 2, 2)))
    shares = [high - low for low, high in pairwise([0, *cuts, 100])]
    rates = rng.sample(range(*level.pick((2, 30), (2, 30), (5, 55, 5))), len(shares))
    sources = sorted(zip(shares, rates, strict=True))
    tested = rng.randint(3, 5) if level is Level.hard else 1
    bad, asked = rng.randint(1, max(1, tested - 1)), rng.randrange(len(sources))
    weights = [share * rate**bad * (100 - rate) ** (tested - bad) for share, rate in sources]
    rows = " ".join(
        f"{source.capitalize()} {name} [sends|provides] {share}% of the crates, and each of its "
        f"{things} is {fault} with probability {rate}%."
        for name, (share, rate) in zip("ABC", sources, strict=False)
    )
    seen = f"One of its {things}, taken at random, is {fault}."
    if tested > 1:
        seen = f"Of {tested} {things} checked from it, exactly {bad} "
        seen += f"{'is' if bad == 1 else 'are'} {fault}. Within a crate, faults are independent."
    return Question(
        {
            "sources": sources,
            "sample": (tested, bad) if tested > 1 else None,
            "asked": "ABC"[asked],
        },
        f"Crates of {things} each come from a single {source}. {rows} A crate is picked at random. "
        f"{seen} What is the probability that the crate came from {source} {'ABC'[asked]}? "
        f"{_AS_A_FRACTION}",
        f"Share times likelihood is in the proportion {' : '.join(map(str, weights))}. "
        f"Divide {weights[asked]} by their sum, {sum(weights)}.",
        Fraction(weights[asked], sum(weights)),
    )


@math_bucket("Every outcome is weighted by its probability, and any choice is made optimally.")
def expected_value(rng: Random, level: Level) -> Question:
    """Find the expected prize of one spin, the best of several, or a game with costly respins."""
    prizes = sorted(rng.sample(range(2, 60), rng.randint(*level.pick((3, 5), (4, 6), (5, 8)))))
    sectors, spins = len(prizes), rng.randint(*level.pick((1, 1), (2, 4), (4, 5)))
    fee = rng.randint(2, level.pick(30, 30, 4))
    text = (
        f"A [wheel|spinner] at a [fair|school fête|games night] has {sectors} equally likely "
        f"sectors, worth {listed(prizes)} points. "
    )
    if level is Level.hard:
        values = [Fraction(sum(prizes), sectors)]
        for _ in range(spins - 1):
            values.append(
                sum(max(Fraction(p), values[-1] - fee) for p in prizes) / Fraction(sectors)
            )
        text += (
            f"The first spin is free. After any spin a player may stop and take its points, or "
            f"give them up and pay {fee} points to spin again, up to {spins} spins in all. "
            "With the best strategy, what is the expected score after costs?"
        )
        working = f"With 1 to {spins} spins in hand, the game is worth {listed(values)}."
        answer = values[-1]
    else:
        weights = [(rank + 1) ** spins - rank**spins for rank in range(sectors)]
        mean = Fraction(sum(w * p for w, p in zip(weights, prizes, strict=True)), sectors**spins)
        play = f"spins {spins} times, winning only the highest result" if level else "spins once"
        text += f"A player pays {fee} points and {play}. What is the expected net gain in points, "
        text += "counting a loss as negative?"
        working = (
            f"Of {sectors**spins} outcomes, the prizes are won in {listed(weights)}, so the mean "
            f"prize is {mean}. Take away {fee}."
        )
        answer = mean - fee
    game = level.pick("once", "highest", "respin")
    facts = {"prizes": prizes, "fee": fee, "game": game} | ({"spins": spins} if level else {})
    return Question(facts, f"{text} Give the exact value.", working, answer)


@math_bucket("The chance of winning is built up from the states that the match can reach.")
def match_odds(rng: Random, level: Level) -> Question:
    """Find the chance of winning a race to several games when the odds depend on the last game."""
    one, other = rng.sample(GIVEN_NAMES, 2)
    sport = rng.choice(["table tennis", "badminton", "squash", "darts", "backgammon"])
    goal = rng.randint(*level.pick((2, 2), (3, 4), (3, 4)))
    bottom = rng.randint(3, level.pick(20, 12, 10))
    fresh, *later = (Fraction(rng.randrange(1, bottom), bottom) for _ in range(3))
    after_win, after_loss = later if level is Level.hard else (fresh, fresh)
    # Whole-number weights over a power of `bottom` keep the fractions out of the loop.
    states = {(0, 0, int(fresh * bottom)): 1}
    odds = int(after_win * bottom), int(after_loss * bottom)
    wins = []
    for played in range(1, 2 * goal):
        reached: Counter[tuple[int, int, int]] = Counter()
        for (won, lost, chance), weight in states.items():
            reached[won + 1, lost, odds[0]] += weight * chance
            reached[won, lost + 1, odds[1]] += weight * (bottom - chance)
        if played >= goal:
            wins.append(Fraction(reached[goal, played - goal, odds[0]], bottom**played))
        states = {state: n for state, n in reached.items() if max(state[:2]) < goal}
    rule = f"{one} wins each game with probability {fresh}, independently of the others."
    if level is Level.hard:
        rule = (
            f"{one} wins the first game with probability {fresh}, and any later game with "
            f"probability {after_win} straight after a win and {after_loss} straight after a loss."
        )
    return Question(
        {"goal": goal, "chances": [fresh, after_win, after_loss]},
        f"{one} and {other} play {sport} until one of them has won {goal} games. There are no "
        f"draws. {rule} What is the [probability|chance] that {one} [wins|takes] the match? "
        f"{_AS_A_FRACTION}",
        f"The chances that {one} wins in {listed(range(goal, 2 * goal))} games are {listed(wins)}. "
        "Add them.",
        sum(wins, Fraction(0)),
    )
