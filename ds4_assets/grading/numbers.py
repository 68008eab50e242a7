"""Reading one written number exactly."""

import re
import unicodedata
from fractions import Fraction

LONGEST = 200

# Folding everything would read 4² as 42, so only these forms are folded.
_FOLDED = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(ord("！"), ord("～") + 1)}
    | {digit: str(int(digit)) for digit in "٠١٢٣٤٥٦٧٨٩"}
    | {c: " " + unicodedata.normalize("NFKC", c).replace("⁄", "/") for c in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
    | {"−": "-", "–": "-", "⁄": "/", "⋅": "·", "\u00b5": "μ", "\u2126": "Ω", "℃": "°C"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SYMBOLS = {"times": "×", "cdot": "·", "approx": "≈", "Omega": "Ω", "mu": "μ", "circ": "°"}
_STYLE = (
    r"\\(?:text(?:bf|rm|it)?|math(?:bf|rm|it)|mbox|bold(?:symbol)?|boxed|fbox|ce) ?\{([^{}]*)\}"
)

_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+")
_SYMBOL = re.compile(rf"\\({'|'.join(_SYMBOLS)})(?![a-zA-Z])")
_DELIMITER = re.compile(r"\\[!()\[\]$]|\$|\\(?:displaystyle|left|right)\b|\\(?=%)")
_GAP = re.compile(r"\\[,;: ]|\\q?quad|~(?<=\S~)")
_EXPONENT = re.compile(r"\^[{(] ?([+-]?\d+|°) ?[})]")
_STYLED = re.compile(rf"((?<=[\d}}]))?{_STYLE}")
_QUOTIENT = re.compile(r"\\[dtc]?frac ?(?:\{([^{}]*)\}|(\d)) ?(?:\{([^{}]*)\}|(\d))")
# A star with a space or a digit on both sides is a product, not emphasis.
_EMPHASIS = re.compile(r"(?<!\S)[*_`]+(?=[^\s*_`])|(?<=[^\s*_`])[*_`]+(?![\w*`])")

_WHOLE = r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ ]\d{3})+)(?!\d)|\d+)"
_NUMBER = re.compile(
    rf"""(?P<sign>[+-]?)[ ]?(?:
        (?:(?P<whole>\d+)[ ])?(?P<top>-?{_WHOLE})[ ]?/[ ]?(?P<bottom>-?{_WHOLE})
      | (?P<lead>\d*\.\d*)\\overline\{{(?P<cycle>\d+)\}}
      | (?P<decimal>{_WHOLE}(?:\.\d*)?|\.\d+)
        (?:(?:[eE]|[ ]?[×x*·][ ]?10\^)(?P<power>[+-]?\d{{1,3}})(?!\d))?
    )""",
    re.ASCII | re.VERBOSE,
)


def parse_number(text: str) -> Fraction | None:
    """The value of one plain number, or None for anything else, a number with a unit included.

    It may be an integer, a decimal, a fraction, a mixed number or in exponent form, in plain
    text, markdown or LaTeX. A dollar sign is read as a LaTeX delimiter and ignored.
    """
    if len(text) > LONGEST:
        return None
    if text.isascii() and text.isdigit():
        return Fraction(int(text))
    found = leading_number(plain(text))
    return found[0] if found and not found[1] else None


def plain(text: str) -> str:
    """A short text without its typesetting: `$\\frac{1}{2}\\,\\text{m}²$` becomes `1/2 m^2`."""
    if not text.isascii():
        text = _SUPERSCRIPT.sub(lambda m: "^" + m[0].translate(_RAISED), text.translate(_FOLDED))
    text = _GAP.sub(" ", _DELIMITER.sub("", text.replace("{,}", ",")))
    text = _EXPONENT.sub(r"^\1", _SYMBOL.sub(lambda m: _SYMBOLS[m[1]], text)).replace("^°", "°")
    while "\\" in text:
        before = text
        text = _STYLED.sub(lambda m: m[2] if m[1] is None else f" {m[2]}", text)
        text = _QUOTIENT.sub(lambda m: f" {m[1] or m[2] or '?'}/{m[3] or m[4] or '?'} ", text)
        if text == before:
            break
    return " ".join(_EMPHASIS.sub("", text).split())


def leading_number(text: str) -> tuple[Fraction, str] | None:
    """The number that a `plain` text starts with, and the text after it."""
    found = _NUMBER.match(text)
    if not found or (value := _magnitude(found)) is None:
        return None
    return -value if found["sign"] == "-" else value, text[found.end() :]


def _magnitude(found: re.Match[str]) -> Fraction | None:
    if found["decimal"]:
        return Fraction(f"{_ungrouped(found['decimal'])}e{found['power'] or 0}")
    if cycle := found["cycle"]:
        places = len(found["lead"].partition(".")[2])
        tail = Fraction(int(cycle), (10 ** len(cycle) - 1) * 10**places)
        return Fraction(f"0{found['lead']}") + tail
    top, bottom = int(_ungrouped(found["top"])), int(_ungrouped(found["bottom"]))
    if not bottom or (found["whole"] and not 0 < top < bottom):
        return None
    return int(found["whole"] or 0) + Fraction(top, bottom)


def _ungrouped(digits: str) -> str:
    return digits.replace(",", "").replace(" ", "")
