"""Inheritance, populations and enzymes."""

from fractions import Fraction
from math import comb, log, prod, sqrt
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.science_verifiable.posing import reading, science_bucket

_ORGANISMS = ["pea plants", "fruit flies", "mice", "maize plants", "guppies", "tomato plants"]


def _genotype(letter: str, dominant: int) -> str:
    return letter * dominant + letter.lower() * (2 - dominant)


@science_bucket("Each gene gets its own Punnett square, and independent chances are combined.")
def punnett_cross(rng: Random, level: Level) -> Question | None:
    """Find the chance of a genotype or of a number of dominant traits in a multi-gene cross."""
    genes = "ABDEFG"[: rng.randint(*level.pick((2, 3), (3, 4), (5, 6)))]
    # How many dominant alleles each parent has, gene by gene.
    crosses = sorted((rng.choice([0, 1, 1, 2]), rng.choice([0, 1, 1])) for _ in genes)
    quarters = [[(2 - m) * (2 - f), m * (2 - f) + f * (2 - m), m * f] for m, f in crosses]
    mother, father = ("".join(map(_genotype, genes, side)) for side in zip(*crosses, strict=True))
    text = (
        f"In a study of {rng.choice(_ORGANISMS)}, {mother} is [crossed|bred] with {father}. The "
        "genes are autosomal and assort independently, each capital allele is completely dominant, "
        "and all genotypes survive equally. "
    )
    facts: dict[str, object] = {"parents": (mother, father)}
    if level is Level.easy:
        child = [rng.choices(range(3), odds)[0] for odds in quarters]
        chances = [Fraction(odds[n], 4) for odds, n in zip(quarters, child, strict=True)]
        facts["child"] = wanted = "".join(map(_genotype, genes, child))
        text += f"What is the probability that an offspring is {wanted}?"
        working = f"Gene by gene the chances are {listed(chances)}. Multiply them."
        answer = prod(chances, start=Fraction(1))
        return Question(facts, text, working, answer) if answer < 1 else None
    # ways[k] of the 4^n equally likely offspring show k dominant traits.
    ways = [1]
    for hidden, *_ in quarters:
        ways = [a * hidden + b * (4 - hidden) for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    least = facts["dominant"] = rng.randint(2, len(genes) - 1)
    chance = Fraction(sum(ways[least:]), sum(ways))
    if chance in (0, 1):
        return None
    shows = f"the dominant phenotype for at least {least} of the genes"
    working = (
        f"The dominant phenotypes have chances {listed(Fraction(4 - q[0], 4) for q in quarters)}"
    )
    working += f", so at least {least} appear with chance {chance}."
    if level is Level.medium:
        text += f"What is the probability that an offspring shows {shows}?"
        return Question(facts, text, working, chance)
    brood = rng.randint(3, 4)
    some = rng.randint(1, brood - 1)
    text += f"Of {brood} independent offspring, what is the probability that exactly {some} will "
    working += f" The binomial formula then gives the chance for {some} of {brood}."
    answer = comb(brood, some) * chance**some * (1 - chance) ** (brood - some)
    if answer.denominator > 2**32:
        return None
    return Question(facts | {"brood": (brood, some)}, f"{text}show {shows}?", working, answer)


@science_bucket("Allele frequencies come from the recessive class, and selection reweights them.")
def allele_frequencies(rng: Random, level: Level) -> Question:
    """Find carrier frequencies under Hardy-Weinberg, before and after generations of selection."""
    animals = rng.choice(["moths", "snails", "field mice", "beetles", "sticklebacks"])
    size = rng.randrange(800, 9000, 50)
    affected = rng.randint(size // 50, size // 3)
    q = sqrt(affected / size)
    facts: dict[str, object] = {"size": size, "affected": affected}
    text = (
        f"In a [survey|census] of {size} newborn {animals}, {affected} show a recessive trait that "
        "is set by one autosomal gene with two alleles. Assume that these are exactly the "
        "Hardy-Weinberg proportions of a very large population. "
    )
    working = f"The recessive allele has frequency q = √({affected}/{size}) = {q:.6g}."
    if level is Level.easy:
        text += "What percentage of the newborns are heterozygous?"
        return Question(facts, text, f"{working} Take 2q(1 - q).", 200 * q * (1 - q), "%")
    rounds = rng.randint(*level.pick((1, 1), (1, 2), (3, 5)))
    mixed, recessive = rng.randint(75, 97) if level is Level.hard else 0, rng.randrange(10, 75, 5)
    middle, low, history = (mixed or 100) / 100, recessive / 100, []
    for _ in range(rounds):
        p = 1 - q
        q = (p * q * middle + q * q * low) / (p * p + 2 * p * q * middle + q * q * low)
        history.append(f"{q:.6g}")
    text += (
        "With the fitness of dominant homozygotes as 100%, that of heterozygotes is "
        f"{mixed or 100}% and that of recessive homozygotes is "
        f"{recessive}%. Mating is random, generations do not overlap, and nothing else alters the "
        f"gene pool. What percentage of newborns show the trait "
        f"{counted(rounds, 'generation')} later?"
    )
    working += f" Selection takes it to {listed(history)}, and the trait's frequency is q²."
    facts |= {"fitness": (mixed, recessive), "generations": rounds}
    return Question(facts, text, working, 100 * q * q, "%")


@science_bucket("Doublings, lags and dilutions are applied in order, in consistent units.")
def culture_growth(rng: Random, level: Level) -> Question | None:
    """Project a culture's growth, infer its doubling time, or fit a logistic curve."""
    microbe = rng.choice(
        ["gut bacteria", "soil bacteria", "marine bacteria", "lactic acid bacteria"]
    )
    start, hours = rng.randrange(200, 9000, 50), reading(rng, 3, 9, 2)
    facts: dict[str, object] = {"start": start, "hours": hours}
    text = f"A [culture|flask] of {microbe} starts with {start} cells per mL. "
    if level is Level.easy:
        lag, doubling = rng.randrange(10, 90, 5), rng.randint(35, 120)
        doublings = (60 * hours - lag) / doubling
        text += (
            f"After a lag of {lag} minutes with no growth, it grows exponentially, doubling every "
            f"{doubling} minutes. How many cells are in one mL {hours} hours after the start?"
        )
        working = f"There is time for {doublings:.6g} doublings."
        return Question(
            facts | {"lag": lag, "doubling": doubling}, text, working, start * 2**doublings
        )
    steps, colonies = rng.randint(2, 4), rng.randint(30, 300)
    plated = rng.choice([0.05, 0.1, 0.2])
    later = colonies * 10**steps / plated
    doublings = log(later / start, 2)
    # Few bacteria double in under 20 minutes.
    if 60 * hours / doublings < 20:
        return None
    facts["plate"] = (steps, plated, colonies)
    text += (
        f"After {hours} hours, a sample goes through {steps} successive tenfold dilutions, and "
        f"{plated} mL of the last dilution is spread on an agar plate. Each cell forms one "
        f"colony, and {colonies} colonies appear. "
    )
    working = f"The plate shows {later:.6g} cells per mL."
    if level is Level.medium:
        text += "Growth in the original culture was exponential throughout. "
        text += "What is the doubling time?"
        working += f" That is {doublings:.6g} doublings."
        return Question(facts, text, working, 60 * hours / doublings, "min")
    ceiling, share = int(reading(rng, 3 * later, 9 * later, 2)), rng.randrange(60, 96, 5)
    odds = start / (ceiling - start)
    rate = log(later / (ceiling - later) / odds) / hours
    text += (
        f"Growth is continuous and logistic, with a carrying capacity of {ceiling:,} cells per mL. "
        f"How long after the start does the culture reach {share}% of that capacity?"
    )
    working += f" ln(N/(K - N)) rises steadily, here by {rate:.6g} per hour."
    time = log(share / (100 - share) / odds) / rate
    return Question(facts | {"capacity": ceiling, "share": share}, text, working, time, "hours")


@science_bucket("The Michaelis-Menten law is used with the constants as the inhibitor alters them.")
def enzyme_kinetics(rng: Random, level: Level) -> Question:
    """Find a reaction rate from Km and Vmax, under an inhibitor, or from two measurements."""
    enzyme = rng.choice(["A lactase", "A protease", "A kinase", "An esterase", "A dehydrogenase"])
    top, half, substrate = reading(rng, 20, 400), reading(rng, 0.5, 9, 2), reading(rng, 0.5, 20, 2)
    facts: dict[str, object] = {"substrate": substrate}
    text = f"{enzyme} [follows|obeys] Michaelis-Menten kinetics. "
    working = ""
    if level is Level.hard:
        low, high = reading(rng, 0.3 * half, 0.8 * half, 2), reading(rng, 2 * half, 6 * half, 2)
        slow, fast = (float(f"{top * s / (half + s):.3g}") for s in (low, high))
        half = (fast - slow) / (slow / low - fast / high)
        top = slow * (half + low) / low
        facts["assays"] = [(low, slow), (high, fast)]
        text += f"Uninhibited, its rate is {slow:g} μmol/min with {low} mM of substrate and "
        text += f"{fast:g} μmol/min with {high} mM. "
        working = f"The two assays give Km = {half:.6g} mM and Vmax = {top:.6g} μmol/min. "
    else:
        facts |= {"Vmax": top, "Km": half}
        text += f"Its Vmax is {top} μmol/min and its Km is {half} mM. "
    on_km = on_substrate = 1.0
    if level:
        kind = rng.choice(["competitive", "uncompetitive", "pure noncompetitive"])
        dose, binding = rng.randint(5, 90), rng.randint(5, 60)
        on_km = 1.0 if kind == "uncompetitive" else 1 + dose / binding
        on_substrate = 1.0 if kind == "competitive" else 1 + dose / binding
        facts["inhibitor"] = (kind, dose, binding)
        text += f"{'An' if kind[0] == 'u' else 'A'} {kind} inhibitor with Ki = {binding} μM is "
        text += f"added, at a free concentration of {dose} μM. "
    text += f"What is the initial rate with {substrate} mM of substrate?"
    below = on_km * half + on_substrate * substrate
    working += f"The rate is {top:.6g} × {substrate} / ({on_km * half:.6g} + "
    working += f"{on_substrate * substrate:.6g})."
    return Question(facts, text, working, top * substrate / below, "μmol/min")
