"""Formulas, atomic masses and balanced reactions."""

import re
from collections import Counter
from collections.abc import Iterable
from math import fsum

# In g/mol. Prompts quote the ones that they need.
ATOMIC_MASSES = {
    "H": 1.008,
    "C": 12.01,
    "N": 14.01,
    "O": 16.0,
    "Na": 22.99,
    "Mg": 24.31,
    "Al": 26.98,
    "P": 30.97,
    "S": 32.06,
    "Cl": 35.45,
    "K": 39.1,
    "Ca": 40.08,
    "Fe": 55.85,
    "Cu": 63.55,
    "Zn": 65.38,
    "Ag": 107.87,
    "Ba": 137.33,
}
COMPOUNDS = """
    NaCl KNO3 CaCO3 MgSO4 CuSO4 Na2CO3 Fe2O3 C6H12O6 NH4NO3 K2SO4 ZnCl2 AgNO3 BaCl2 NaHCO3
    Ca(OH)2 Al2(SO4)3 Mg(NO3)2 Ca3(PO4)2 (NH4)2SO4 Cu(NO3)2 Fe(NO3)3 (NH4)3PO4
""".split()
# Each has two reactants, and the product of interest comes first.
REACTIONS = [
    "N2 + 3 H2 → 2 NH3",
    "2 Al + 3 Cl2 → 2 AlCl3",
    "4 Fe + 3 O2 → 2 Fe2O3",
    "Fe2O3 + 3 CO → 2 Fe + 3 CO2",
    "Fe2O3 + 2 Al → 2 Fe + Al2O3",
    "C3H8 + 5 O2 → 3 CO2 + 4 H2O",
    "2 C2H6 + 7 O2 → 4 CO2 + 6 H2O",
    "4 NH3 + 5 O2 → 4 NO + 6 H2O",
    "Zn + 2 HCl → ZnCl2 + H2",
    "2 Al + 3 CuSO4 → 3 Cu + Al2(SO4)3",
    "Cu + 2 AgNO3 → 2 Ag + Cu(NO3)2",
    "BaCl2 + Na2SO4 → BaSO4 + 2 NaCl",
    "3 Ca(OH)2 + 2 H3PO4 → Ca3(PO4)2 + 6 H2O",
    "3 Mg + N2 → Mg3N2",
]

_PART = re.compile(r"(?:([A-Z][a-z]?)|\((\w+)\))(\d*)")


def atoms(formula: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for element, group, times in _PART.findall(formula):
        for name, count in (atoms(group) if group else {element: 1}).items():
            counts[name] += count * int(times or 1)
    return counts


def molar_mass(formula: str) -> float:
    return fsum(ATOMIC_MASSES[element] * count for element, count in atoms(formula).items())


def species(reaction: str) -> list[tuple[int, str]]:
    """Each coefficient and formula, from left to right."""
    terms = (term.rpartition(" ") for term in re.split(" [+→] ", reaction))
    return [(int(count or 1), formula) for count, _, formula in terms]


def masses_for(formulas: Iterable[str]) -> tuple[dict[str, float], str]:
    """The atomic masses that these formulas need, and a sentence that states them."""
    masses = {element: ATOMIC_MASSES[element] for element in sorted(atoms("".join(formulas)))}
    stated = ", ".join(f"{element} {mass:g}" for element, mass in masses.items())
    return masses, f"[Use these atomic masses|Atomic masses], in g/mol: {stated}."
