"""Telling whether two spellings name the same unit, such as `J`, `N·m` and `joules`."""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ds4_assets.grading.numbers import plain


class Unit(NamedTuple):
    scale: Fraction
    # Base units and their powers, in order of name.
    powers: tuple[tuple[str, int], ...]


# Symbols, then names, then a definition in terms of the rows above. A base unit has none.
_TABLE = """
    m; metre meter;
    g; gram;
    s sec; second;
    A; ampere amp;
    K; kelvin;
    °C; celsius;
    °F; fahrenheit;
    mol; mole;
    ° deg; degree;
    %; percent;
    USD; dollar;
    ¢; cent; 1/100 USD
    u; unit;
    min mins; minute; 60 s
    h hr hrs; hour; 60 min
    d; day; 24 h
    wk; week; 7 d
    yr yrs y; year; 1461/4 d
    ft; foot feet; 0.3048 m
    ; inch inches; 1/12 ft
    mi; mile; 5280 ft
    mph; ; 1 mi/h
    kph; ; 1 km/h
    ha; hectare; 10000 m^2
    L l; litre liter; 1/1000 m^3
    gal; gallon; 3.785411784 L
    lb lbs; pound; 453.59237 g
    ; tonne; 1000 kg
    Hz; hertz; 1 s^-1
    N; newton; 1 kg m/s^2
    J; joule; 1 N m
    W; watt; 1 J/s
    Wh; ; 1 W h
    eV; electronvolt; 1.602176634e-19 J
    Pa; pascal; 1 N/m^2
    atm; atmosphere; 101325 Pa
    C; coulomb; 1 A s
    V; volt; 1 J/C
    Ω; ohm; 1 V/A
    F; farad; 1 C/V
    Bq; becquerel; 1 s^-1
    M; molar; 1 mol/L
"""
_PREFIXES = [
    ("G", "giga", 9),
    ("M", "mega", 6),
    ("k", "kilo", 3),
    ("d", "deci", -1),
    ("c", "centi", -2),
    ("m", "milli", -3),
    ("μ", "micro", -6),
    ("u", "micro", -6),
    ("n", "nano", -9),
]
_PREFIXED = "m g s A mol L l Hz N J W Wh eV Pa C V Ω F Bq M".split()
_WORD_POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3}

_SPLIT_SYMBOL = re.compile(r"(?<![^\W\d])(?:μ (?=[^\W\d])|[kM] (?=Ω)|° (?=[CF]\b))")
_DEGREES = re.compile(r"degrees? (?=celsius|fahrenheit|kelvin)", re.IGNORECASE)
_FACTOR = re.compile(
    r" ?(?P<join>/|per |[·*-]|) ?(?P<open>\()?(?:(?P<before>square|sq|cubic) )?"
    r"(?P<name>°[CF]?|%|¢|[^\W\d_]+)(?:\^?(?P<power>-?[1-4])| (?P<after>squared|cubed))?"
    r"(?!\w)(?(open)\)?)"
)

_symbols: dict[str, Unit] = {}
_names: dict[str, Unit] = {}


@lru_cache(maxsize=1024)
def leading_unit(text: str) -> tuple[Unit | None, str]:
    """The unit that a plain text starts with, if any, and the text after it.

    Everything after a `/` or a "per" divides, so `J/kg K` is `J/(kg K)`.
    """
    text = _DEGREES.sub("", _SPLIT_SYMBOL.sub(lambda m: m[0][0], text))
    scale, powers, sign, position = Fraction(1), Counter[str](), 1, 0
    while (factor := _FACTOR.match(text, position)) and (unit := _look_up(factor["name"])):
        # A bracket that does not follow a `/` holds a remark: "J (joules)".
        if factor["open"] and factor["join"] != "/":
            break
        sign = -1 if factor["join"] in ("/", "per ") else sign
        power = sign * int(
            factor["power"] or _WORD_POWERS.get(factor["before"] or factor["after"], 1)
        )
        scale *= unit.scale**power
        powers.update({base: times * power for base, times in unit.powers})
        position = factor.end()
    if not position:
        return None, text.strip()
    rest = text[position:].removeprefix(")" if "(" in text[:position] else "")
    return Unit(scale, tuple(sorted(p for p in powers.items() if p[1]))), rest.strip()


@lru_cache(maxsize=256)
def parse_unit(text: str) -> Unit | None:
    unit, rest = leading_unit(plain(text))
    return None if rest else unit


def _look_up(name: str) -> Unit | None:
    # Case tells mW from MW, but not "Watts" from "watts".
    word = name.lower()
    return _symbols.get(name) or _names.get(word) or _names.get(word.removesuffix("s"))


def _define(symbols: list[str], names: list[str], definition: list[str]) -> None:
    if definition:
        base = parse_unit(" ".join(definition[1:]))
        assert base, definition
        unit = Unit(Fraction(definition[0]) * base.scale, base.powers)
    else:
        unit = Unit(Fraction(1), ((symbols[0], 1),))
    _symbols.update(dict.fromkeys(symbols, unit))
    _names.update(dict.fromkeys(names, unit))
    if prefixed := [symbol for symbol in symbols if symbol in _PREFIXED]:
        for letter, word, power in _PREFIXES:
            scaled = Unit(unit.scale * Fraction(10) ** power, unit.powers)
            _symbols.update({letter + symbol: scaled for symbol in prefixed})
            _names.update({word + name: scaled for name in names})


for _row in _TABLE.strip().splitlines():
    _define(*map(str.split, _row.split(";")))
