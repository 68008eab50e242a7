"""Amounts of substance, solutions and equilibria."""

from math import log10, sqrt
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.science_verifiable.posing import reading, science_bucket
from ds4_assets.families.science_verifiable.substances import (
    COMPOUNDS,
    REACTIONS,
    atoms,
    masses_for,
    molar_mass,
    species,
)

_ACIDS = {"HCl": 1, "HNO3": 1, "H2SO4": 2, "H2C2O4": 2}
_BASES = {"NaOH": 1, "KOH": 1, "Ba(OH)2": 2}


@science_bucket("Molar masses follow the formula, brackets included, and convert mass to moles.")
def moles_and_mass(rng: Random, level: Level) -> Question | None:
    """Convert a mass to moles, to atoms, or to the make-up of a two-salt mixture."""
    formulas, grams = rng.sample(COMPOUNDS, level.pick(1, 1, 2)), reading(rng, 2, 250)
    masses, stated = masses_for(formulas)
    first, molar = formulas[0], molar_mass(formulas[0])
    element = rng.choice(list(atoms(first)))
    facts: dict[str, object] = {"formulas": formulas, "grams": grams, "masses": masses}
    working = f"The molar mass of {first} is {molar:.6g} g/mol."
    text = f"A [chemist|technician|student] weighs out {grams} g of "
    if level is Level.easy:
        text += f"{first}. {stated} What amount of {first} is that?"
        return Question(facts, text, working, grams / molar, "mol")
    facts["element"] = element
    if level is Level.medium:
        purity, each = rng.randint(60, 98), atoms(first)[element]
        text += (
            f"a powder that is {purity}% {first} by mass. The rest contains no {element}. {stated} "
            f"Avogadro's constant is 6.022 × 10^23 per mole. How many {element} atoms are there?"
        )
        moles = grams * purity / 100 / molar
        working += f" There are {moles:.6g} mol, with {counted(each, f'{element} atom')} per unit."
        facts |= {"purity": purity, "avogadro": 6.022}
        return Question(facts, text, working, moles * each * 6.022e23)
    own, other = (masses[element] * atoms(f)[element] / molar_mass(f) for f in formulas)
    if not other or abs(own - other) < 0.08:
        return None
    found = reading(rng, grams * (0.8 * own + 0.2 * other), grams * (0.2 * own + 0.8 * other), 4)
    text += (
        f"a mixture of only {first} and {formulas[1]}. Analysis finds {found} g of the element "
        f"{element} in it. {stated} What percentage of the mixture's mass is {first}?"
    )
    working = f"The mass fraction of {element} is {own:.6g} in {first}, {other:.6g} in "
    working += f"{formulas[1]} and {found / grams:.6g} in the mixture. Interpolate between them."
    share = 100 * (found / grams - other) / (own - other)
    return Question(facts | {"found": found}, text, working, share, "%")


@science_bucket("Masses become moles, and the limiting reactant fixes the product.")
def reaction_yield(rng: Random, level: Level) -> Question:
    """Find the mass of a product, allowing for the limiting reactant, purity and yield."""
    reaction = rng.choice(REACTIONS)
    *reactants, (made, product) = species(reaction)[:3]
    masses, stated = masses_for(formula for _, formula in reactants)
    size = rng.uniform(0.1, 2)
    charges = [
        (reading(rng, 0.6 * ideal, 1.5 * ideal), rng.randint(70, 98) if level is Level.hard else 0)
        for count, formula in reactants[: level.pick(1, 2, 2)]
        for ideal in [size * count * molar_mass(formula)]
    ]
    extents = [
        grams * (purity or 100) / 100 / molar_mass(formula) / count
        for (grams, purity), (count, formula) in zip(charges, reactants, strict=False)
    ]
    amounts = [
        f"{grams} g of {formula}" + (f" ({purity}% pure by mass)" if purity else "")
        for (grams, purity), (_, formula) in zip(charges, reactants, strict=False)
    ]
    amounts.append(f"an excess of {reactants[1][1]}")
    collected = rng.randint(55, 95) if level is Level.hard else 0
    outcome = "The reaction goes to completion."
    if collected:
        outcome = f"The impurities are inert, and the yield is {collected}% of the theoretical."
    most = min(extents) * made * molar_mass(product)
    return Question(
        {"reaction": reaction, "charges": charges, "yield": collected, "masses": masses},
        f"[Consider the reaction|A process uses the reaction] {reaction}. A batch starts from "
        f"{amounts[0]} and {amounts[1]}. {outcome} {stated} What mass of {product} is "
        "[obtained|produced]?",
        f"Moles divided by coefficients come to {listed(f'{e:.6g}' for e in extents)}, so at most "
        f"{min(extents) * made:.6g} mol of {product} forms, which is {most:.6g} g.",
        most * (collected or 100) / 100,
        "g",
    )


@science_bucket("Acid and base are matched by protons, and any dilution is undone.")
def titration(rng: Random, level: Level) -> Question | None:
    """Find a concentration by titration, after a dilution, or a purity by back titration."""
    strength, used = reading(rng, 0.05, 0.25), reading(rng, 12, 45, 4)
    portion, flask = rng.choice([10, 20, 25, 50]), rng.choice([100, 200, 250, 500])
    base = rng.choice(list(_BASES))
    protons = strength * used * _BASES[base]
    facts: dict[str, object] = {"base": base, "titrant": (strength, used), "portion": portion}
    needs = f"[needs|takes] {used} mL of {strength} mol/L {base} for complete neutralisation"
    working = f"The titrant neutralises {protons:.6g} mmol of H+."
    if level is not Level.hard:
        acid, taken = rng.choice(list(_ACIDS)), rng.choice([20, 25, 40, 50])
        text = f"A sample of {portion} mL of aqueous {acid} {needs}."
        found = protons / _ACIDS[acid] / portion
        working += f" The titrated acid is {found:.6g} mol/L."
        if level:
            text = (
                f"A stock solution of {acid} is diluted from {taken} mL to {flask} mL. A portion "
            )
            text += f"of {portion} mL of the diluted acid {needs}."
            found *= flask / taken
            facts["dilution"] = (taken, flask)
            working += f" The stock is {flask}/{taken} times as strong."
        text += f" What is the concentration of the {'stock' if level else 'acid'}?"
        return Question(facts | {"acid": acid}, text, working, found, "mol/L")
    mineral = rng.choice(["CaCO3", "MgCO3", "Na2CO3", "ZnCO3", "K2CO3"])
    left = protons * flask / portion
    acid_strength = reading(rng, 1.4 * left / 50, 3 * left / 50)
    if acid_strength > 6:
        return None
    pure = (50 * acid_strength - left) / 2000 * molar_mass(mineral)
    grams = reading(rng, 1.05 * pure, 1.8 * pure, 4)
    masses, stated = masses_for([mineral])
    text = (
        f"An impure sample of {mineral} weighing {grams} g is dissolved in 50 mL of "
        f"{acid_strength} mol/L HCl, and the CO2 is boiled off. The solution is made up to "
        f"{flask} mL, and the excess acid in {portion} mL of it {needs}. Only the carbonate reacts "
        f"with the acid, and only the acid with the base. {stated} What percentage of the sample's "
        f"mass is {mineral}?"
    )
    working += f" The flask held {left:.6g} mmol of excess acid. The rest reacted 2:1 with "
    working += f"{pure:.6g} g of {mineral}."
    facts |= {"mineral": mineral, "grams": grams, "acid": (50, acid_strength), "flask": flask}
    return Question(facts | {"masses": masses}, text, working, 100 * pure / grams, "%")


@science_bucket("Neutralisation comes first, and the equilibrium is solved without shortcuts.")
def acidity(rng: Random, level: Level) -> Question | None:
    """Find the pH of a diluted strong acid, a weak acid, or a partly neutralised one."""
    strength, volume = reading(rng, 0.01, 0.2, 2), rng.randrange(20, 100, 5)
    ideal = "Take activities as concentrations, and neglect the ions from water itself."
    if level is Level.easy:
        acid, final = rng.choice(["HCl", "HNO3", "HBr"]), rng.randrange(200, 2000, 50)
        protons = strength * volume / final
        text = f"A sample of {volume} mL of {strength} mol/L {acid}, a strong acid, is [diluted|"
        text += f"made up with water] to {final} mL. {ideal} What is the pH?"
        facts = {"strength": strength, "volume": volume, "final": final}
        return Question(facts, text, f"H+ is at {protons:.6g} mol/L.", -log10(protons))
    digits, power = reading(rng, 1.1, 9.8, 2), rng.randint(2, level.pick(4, 3, 3))
    constant = digits / 10**power
    facts = {"strength": strength, "Ka": digits, "power": power}
    text = f"A weak monoprotic acid HA has Ka = {digits} × 10^-{power}. "
    total, salt, working = strength, 0.0, ""
    if level is Level.hard:
        base, added = reading(rng, 0.01, 0.1, 2), rng.randint(5, 40)
        total, salt = strength * volume / (volume + added), base * added / (volume + added)
        if not 0.1 < salt / total < 0.8:
            return None
        facts |= {"volume": volume, "base": base, "added": added}
        text += f"To {volume} mL of {strength} mol/L HA, a [chemist|student] adds {added} mL of "
        text += f"{base} mol/L NaOH. The volumes add. "
        working = f"Mixing leaves HA at {total - salt:.6g} mol/L and A- at {salt:.6g} mol/L. "
    else:
        text += f"A solution is [prepared|made] with {strength} mol/L of it. "
    protons = (sqrt((constant + salt) ** 2 + 4 * constant * (total - salt)) - constant - salt) / 2
    text += f"{ideal} Do not assume that the acid's dissociation is small. What is the pH?"
    working += f"The quadratic for Ka puts H+ at {protons:.6g} mol/L."
    return Question(facts, text, working, -log10(protons))


@science_bucket("Concentrations change in step with the equation until their quotient equals Kc.")
def chemical_equilibrium(rng: Random, level: Level) -> Question | None:
    """Find an equilibrium constant, or the amounts at equilibrium from any starting mixture."""
    a, b, c = rng.choice([("A", "B", "C"), ("X", "Y", "Z"), ("P", "Q", "R")])
    first, second, litres = reading(rng, 0.5, 4), reading(rng, 0.5, 4), reading(rng, 2, 9, 2)
    start = reading(rng, 0.5, 6) if level is Level.hard else 0
    facts = {"first": first, "second": second, "product": start, "litres": litres}
    charge = [f"{n} mol of {x}" for n, x in [(first, a), (second, b), (start, c)] if n]
    text = (
        f"Gases react as {a} + {b} ⇌ {c} at a fixed temperature. A sealed [vessel|reactor|flask] "
        f"of {litres} L is charged with only {listed(charge)}. "
    )
    if level is Level.easy:
        made = reading(rng, 0.2 * min(first, second), 0.8 * min(first, second))
        text += f"At equilibrium it holds {made} mol of {c}. What is Kc?"
        working = f"That leaves {first - made:.6g} mol of {a} and {second - made:.6g} mol of {b}. "
        working += f"Divide each amount by {litres} L and form the quotient."
        quotient = made * litres / ((first - made) * (second - made))
        return Question(facts | {"made": made}, text, working, quotient, "L/mol")
    constant = facts["Kc"] = reading(rng, 0.8, 30)
    text += f"Kc is {constant} L/mol. "
    if level is Level.hard:
        litres = facts["squeezed"] = reading(rng, 0.3 * litres, 0.7 * litres, 2)
        extra = facts["extra"] = reading(rng, 0.3, 2, 2)
        second += extra
        text += (
            f"Once it has settled, {extra} mol more of {b} is added and the volume is reduced to "
            f"{litres} L at the same temperature. "
        )
    middle = first + second + litres / constant
    shift = (middle - sqrt(middle**2 - 4 * (first * second - start * litres / constant))) / 2
    text += f"What is the concentration of {a} at {'the new ' * bool(start)}equilibrium?"
    working = (
        f"If x mol of {a} reacts overall, ({start} + x) × {litres} = {constant} × ({first} - x)"
    )
    working += f"({second:g} - x). The root that keeps all amounts positive is x = {shift:.6g}."
    return Question(facts, text, working, (first - shift) / litres, "mol/L")
