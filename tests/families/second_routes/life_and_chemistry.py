"""Chemistry and biology by balances, root finding and enumeration."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import exp, prod

from tests.support.second_routes import root, solve


def elements(formula):
    """Every atom of a formula, written out."""
    formula = re.sub(r"\((\w+)\)(\d)", lambda m: m[1] * int(m[2]), formula)
    return [e for e, n in re.findall(r"([A-Z][a-z]?)(\d*)", formula) for _ in range(int(n or 1))]


def sides(reaction):
    return [
        [(int(n or 1), formula) for n, formula in re.findall(r"(?:(\d+) )?([A-Z]\S*)", side)]
        for side in reaction.split("→")
    ]


def _weight(formula, masses):
    return sum(masses[element] for element in elements(formula))


def moles_and_mass(formulas, grams, masses, element=None, purity=None, avogadro=None, found=None):
    if not element:
        return grams / _weight(formulas[0], masses)
    weights = [_weight(formula, masses) for formula in formulas]
    counts = [elements(formula).count(element) for formula in formulas]
    if purity:
        return counts[0] * grams * purity / (100 * weights[0] / (avogadro * 1e23))
    moles = solve([[*weights, grams], [*counts, found / masses[element]]])
    return 100 * moles[0] * weights[0] / grams


def reaction_yield(reaction, charges, masses, **given):
    reactants, products = sides(reaction)
    per_run = [n * _weight(formula, masses) for n, formula in [*reactants, products[0]]]

    def scarcest(runs):
        pairs = zip(charges, per_run, strict=False)
        return min(grams * (purity or 100) / 100 - runs * used for (grams, purity), used in pairs)

    return root(scarcest, 0, 100) * per_run[-1] * (given["yield"] or 100) / 100


def titration(base, titrant, portion, acid, dilution=(1, 1), mineral=None, **given):
    hydroxide = prod(titrant) / 1000 * elements(base).count("O")
    if not mineral:
        per_molar = dilution[0] / dilution[1] * portion / 1000 * elements(acid).count("H")
        return root(lambda stock: stock * per_molar - hydroxide, 0, 99)

    def excess(percent):
        carbonate = given["grams"] * percent / 100 / _weight(mineral, given["masses"])
        return (prod(acid) / 1000 - 2 * carbonate) * portion / given["flask"]

    return root(lambda percent: excess(percent) - hydroxide, 0, 100)


def acidity(strength, volume=1, final=None, power=None, base=0, added=0, **given):
    def charge(ph):
        h, whole = 10**-ph, final or volume + added
        ionised = 1 if final else 1 / (1 + h * 10**power / given["Ka"])
        return h + (base * added - strength * volume * ionised) / whole

    return root(charge, 0, 7)


def chemical_equilibrium(first, second, litres, made=None, squeezed=None, extra=0, **given):
    volume, bound = squeezed or litres, given["product"]

    def quotient(c):
        a, b = first + bound - c, second + extra + bound - c
        return (c / volume) / ((a / volume) * (b / volume))

    if made:
        return quotient(made)
    made = root(lambda c: quotient(c) - given["Kc"], 0, bound + min(first, second + extra) - 1e-9)
    return (first + bound - made) / volume


def punnett_cross(parents, child=None, dominant=None, brood=None):
    gametes = [list(product(*re.findall("..", parent))) for parent in parents]
    young = Counter(
        "".join(min(a + b, b + a) for a, b in zip(egg, sperm, strict=True))
        for egg, sperm in product(*gametes)
    )
    if child:
        return Fraction(young[child], young.total())
    showing = sum(n for g, n in young.items() if sum(map(str.isupper, g[::2])) >= dominant)
    p, (size, some) = Fraction(showing, young.total()), brood or (1, 1)
    litters = (litter for litter in product([0, 1], repeat=size) if sum(litter) == some)
    return sum(prod(p if shows else 1 - p for shows in litter) for litter in litters)


def allele_frequencies(size, affected, fitness=(0, 0), generations=0):
    q = root(lambda q: size * q * q - affected, 0, 1)
    young = [(1 - q) ** 2, 1 - q * q - (1 - q) ** 2, q * q]
    for _ in range(generations):
        adults = [n * w for n, w in zip(young, [100, fitness[0] or 100, fitness[1]], strict=True)]
        young = [0, 0, 0]
        for mother, father, a, b in product(range(3), range(3), (0, 1), (0, 1)):
            young[(a < mother) + (b < father)] += adults[mother] * adults[father]
    return 100 * young[2 if generations else 1] / sum(young)


def culture_growth(start, hours, lag=0, doubling=None, plate=None, capacity=None, share=None):
    if doubling:
        return start * (2 ** (1 / doubling)) ** (hours * 60 - lag)
    steps, plated, colonies = plate
    if not capacity:
        return root(
            lambda d: start * 2 ** (hours * 60 / d) * 0.1**steps * plated - colonies, 1, 1e5
        )

    def cells(rate, time):
        return capacity / (1 + (capacity / start - 1) * exp(-rate * time))

    rate = root(lambda r: cells(r, hours) * 0.1**steps * plated - colonies, 0, 50)
    return root(lambda time: cells(rate, time) - capacity * share / 100, 0, 999)


def enzyme_kinetics(substrate, assays=None, inhibitor=("", 0, 1), **given):
    top, half = (
        solve([[s, -v, v * s] for s, v in assays]) if assays else (given["Vmax"], given["Km"])
    )
    kind, dose, binding = inhibitor
    # The share of the enzyme in each state: free, working, and either of those inhibited.
    states = [1, substrate / half]
    states += [dose / binding] * (kind != "uncompetitive")
    states += [substrate / half * dose / binding] * (kind != "competitive")
    return top * states[1] / sum(states)
