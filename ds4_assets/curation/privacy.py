"""Finding credentials and personal data in a transcript.

Every pattern opens with a literal, which lets `re` skip ahead at the speed of a string search.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

# Set aside for examples by RFC 2606, so no one can own an address there.
_RESERVED = re.compile(
    r"(?:^|\.)(?:example\.(?:com|org|net)|example|test|invalid|localhost)$", re.IGNORECASE
)


class _Pattern(NamedTuple):
    kind: str
    regex: re.Pattern[str]
    is_real: Callable[[re.Match[str]], bool] = bool


def _token(prefix: str, rest: str) -> _Pattern:
    regex = re.compile(rf"{prefix}(?<![A-Za-z0-9]{prefix}){rest}")
    # Prose joined by hyphens, such as sk-learn-based-feature-selection, has no digit or capital.
    return _Pattern("API key", regex, lambda m: bool(re.search("[0-9A-Z]", m[0])))


def _is_a_card(found: re.Match[str]) -> bool:
    digits = [
        int(c) for c in found.string[max(0, found.end() - 19) : found.end()] if c.isdecimal()
    ][-16:]
    luhn = sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])
    return luhn % 10 == 0


def _is_a_phone(found: re.Match[str]) -> bool:
    # 555-0100 to 555-0199 are kept for fiction.
    return not found.string.startswith("555-01", found.start() - 3)


_PATTERNS = [
    _Pattern(
        "e-mail address",
        re.compile(r"@(?<=\w@)((?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24})(?![\w(])"),
        lambda m: not _RESERVED.search(m[1]),
    ),
    _token("sk-", r"[A-Za-z0-9_-]{20}"),
    _token("sk_live_", r"[A-Za-z0-9]{16}"),
    _token("hf_", r"[A-Za-z0-9]{30}"),
    _token("gh[pousr]_", r"[A-Za-z0-9]{30}"),
    _token("github_pat_", r"\w{30}"),
    _token("xox[abprs]-", r"[A-Za-z0-9-]{15}"),
    _token("AKIA", r"[A-Z0-9]{16}"),
    _token("AIza", r"[\w-]{35}"),
    _token("eyJ", r"[\w-]{10,500}\.eyJ[\w-]{10}"),
    _Pattern("API key", re.compile(r"\[REDACTED_API_KEY\]")),
    _Pattern("private key", re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")),
    _Pattern(
        "social security number",
        re.compile(r"-(?<=(?<![\w-])[0-8]\d\d-\d\d-)\d{4}(?![\w-])"),
    ),
    _Pattern(
        "phone number",
        re.compile(
            r"-(?:(?<=(?<![\w.-])[2-9]\d\d-[2-9]\d\d-)|(?<=\([2-9]\d\d\) [2-9]\d\d-)"
            r"|(?<=\+1-[2-9]\d\d-[2-9]\d\d-))\d{4}(?![\w-])"
        ),
        _is_a_phone,
    ),
    _Pattern("phone number", re.compile(r"\+1 [2-9]\d\d (?!555.01)[2-9]\d\d[ .]\d{4}(?!\w)")),
    _Pattern(
        "card number",
        re.compile(r"-(?<=(?<![\w-])[45]\d{3}-)\d{4}-\d{4}-\d{4}(?![\w-])"),
        _is_a_card,
    ),
]
# Digits are too common to search for, so these are tried only where a card is spoken of.
_CARD_WORDS = ("card", "Card", "CARD", "Visa", "VISA")
_OTHER_CARD = re.compile(r"[45](?<![\w.].)\d{3}(?:(?: \d{4}){3}|\d{12})(?!\w)")


def find_private(messages: Iterable[str]) -> str | None:
    """The kind of private data in these JSON messages, if any. Never the data itself."""
    # An escape's letter would otherwise join the next word and hide where a key starts.
    text = " ".join(messages).replace("\\n", " ").replace("\\t", " ")
    for kind, regex, is_real in _PATTERNS:
        if any(map(is_real, regex.finditer(text))):
            return kind
    speaks_of_one = any(word in text for word in _CARD_WORDS)
    if speaks_of_one and any(map(_is_a_card, _OTHER_CARD.finditer(text))):
        return "card number"
    return None
