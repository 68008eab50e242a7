"""Reading one written number exactly."""

import re
import unicodedata
from fractions import Fraction

LONGEST = 200

_LAYOUT = re.compile(r"\\[!()\[\]$]|\$")
_GROUPED = re.compile(r"(?<![\d.])\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+(?!\d)")
_DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_FRACTION = re.compile(
    r"([+-]?)(?:\\[dt]?frac\{(-?\d+)\}\{(\d+)\}|(\d+) ?/ ?(\d+))",
    re.ASCII,
)


def parse_number(text: str) -> Fraction | None:
    """The value of an integer, decimal or fraction, or None for anything else."""
    if len(text) > LONGEST:
        return None
    # Folding everything would read 4² as 42, so only full-width forms are folded.
    text = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    text = _LAYOUT.sub("", text.replace("−", "-")).strip()
    text = _GROUPED.sub(lambda digits: re.sub(r"\D", "", digits[0]), text)
    if _DECIMAL.fullmatch(text):
        return Fraction(text)
    if found := _FRACTION.fullmatch(text):
        numerator, denominator = int(found[2] or found[4]), int(found[3] or found[5])
        if denominator:
            return Fraction(-numerator if found[1] == "-" else numerator, denominator)
    return None
