"""Whether a bold span gives an expected value, in any of the forms that a language allows."""

import re
import unicodedata
from functools import lru_cache

# Room for an article, a unit or a counted noun, and none for a list of guesses.
_LONGEST_SPAN = 48

# Latin accents, Arabic vowel marks and hamza, and the marks of writing direction.
_MARKS = re.compile("[\u0300-\u036f\u0640\u064b-\u0655\u200e\u200f\u061c]")
_SYNONYMS = [
    (re.compile(pattern), standard)
    for pattern, standard in [
        ("(?:周|週|礼拜|禮拜)(?=[一二三四五六日天])", "星期"),
        ("星期天", "星期日"),
        ("曜日", "曜"),
        ("sonnabend", "samstag"),
        ("مجهولة", "مجهول"),
        (r"\bال(?=\w\w)", ""),
    ]
]
_FIGURES = re.compile(r"\d+(?:[:-]\d+)*")
_GROUP_MARK = re.compile(r"(?<=\d)[., '٬](?=\d{3}(?!\d))")
_NO_CENTS = re.compile(r"(?<=\d)[.,٫]0{1,2}(?!\d)")
# A sign, a bound or a scale word makes it another value.
_ALTERED = re.compile(
    r"(?<![\w-])[-−]\d|[<>≤≥%]|\d ?(?:[万千百亿億]|(?:k|mil|mille|mill[io]\w+|tausend|الف|مليون)\b)"
)
_AFTERNOON = re.compile(r"\bp\.? ?m\b|午後|下午|晚上|مساء")


def gives(span: str, answer: str, rivals: list[str]) -> bool:
    """`answer` is a whole number, HH:MM, YYYY-MM-DD or a name. No rival name may stand with it."""
    if len(span) > _LONGEST_SPAN:
        return False
    text = _fold(span)
    if _FIGURES.fullmatch(answer):
        return _gives_figures(text, answer)
    return bool(_name(answer).search(text)) and not any(
        _name(rival).search(text) for rival in rivals if rival != answer
    )


def _gives_figures(text: str, answer: str) -> bool:
    wanted = [int(part) for part in re.findall(r"\d+", answer)]
    if len(wanted) == 1:
        text = _NO_CENTS.sub("", _GROUP_MARK.sub("", text))
    found = [int(part) for part in re.findall(r"\d+", text)]
    if ":" in answer and found:
        found += [0] * (len(found) == 1)  # "14 h" and "14時"
        found[0] += 12 * (found[0] < 12 and bool(_AFTERNOON.search(text)))
    return found == wanted and not _ALTERED.search(text)


def _fold(text: str) -> str:
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for pattern, standard in _SYNONYMS:
        text = pattern.sub(standard, text)
    return text


@lru_cache(maxsize=1024)
def _name(name: str) -> re.Pattern[str]:
    # A Latin name is a whole word, give or take an ending: "Stühlen", "desconocida", "silla".
    folded = _fold(name)
    stem = re.sub("(?<=[a-z]{3})(?:[aeo]|e?[nsx])$", "", folded)
    return re.compile(rf"(?<![a-z])(?:{re.escape(folded)}|{re.escape(stem)}[aeo]?)[ensx]?(?![a-z])")
