"""Telling which language a text is in: first its script, then a model of its letter sequences."""

import threading
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Any

import regex

_NAMES_BY_SCRIPT = {
    "Latin": "en:English es:Spanish pt:Portuguese fr:French de:German it:Italian pl:Polish "
    "vi:Vietnamese sw:Swahili fi:Finnish",
    "Cyrillic": "ru:Russian uk:Ukrainian bg:Bulgarian",
    "Arabic": "ar:Arabic fa:Persian ur:Urdu",
    "Devanagari": "hi:Hindi mr:Marathi ne:Nepali",
    "Han": "zh:Chinese ja:Japanese",
    "Hangul": "ko:Korean",
    "Bengali": "bn:Bengali",
    "Gujarati": "gu:Gujarati",
    "Gurmukhi": "pa:Punjabi",
    "Hebrew": "he:Hebrew",
    "Kannada": "kn:Kannada",
    "Malayalam": "ml:Malayalam",
    "Tamil": "ta:Tamil",
    "Telugu": "te:Telugu",
    "Thai": "th:Thai",
}
_ENTRIES = [
    (script, *entry.split(":"))
    for script, entries in _NAMES_BY_SCRIPT.items()
    for entry in entries.split()
]
LANGUAGES = {code: name for _, code, name in _ENTRIES}
_SCRIPT = {code: script for script, code, _ in _ENTRIES}
# The model must pick one of the languages that it is offered, so it is offered neighbours too.
# Catalan and Danish are left out: they take short Spanish, French and German sentences.
_NEIGHBOURS = "nl sv ro cs tr id hu".split()

# A longer text is judged on evenly spaced pieces of it, so that the cost has a bound.
_PIECES, _PIECE_LENGTH = 8, 400
# How far behind the model's first choice a language may be, in natural log units. Only texts
# of a few words come this close.
_MARGIN = 2.0

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LOADING = threading.Lock()


def is_in_language(text: str, code: str, among: Collection[str] = ()) -> bool:
    """Whether `text` is mostly in the language `code`, a key of `LANGUAGES`.

    `among` limits the model to some rivals, for text too short to tell close neighbours apart.
    """
    if code not in LANGUAGES:
        raise ValueError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    script = _SCRIPT[code]
    text = unicodedata.normalize("NFKC", _sample(text))
    own = _runs_of(script).findall(text)
    letters, others = sum(map(len, own)), _runs_of(script).sub(" ", text)
    # One Han character or Hangul block says about as much as three Latin letters.
    weight = 3 if script in ("Han", "Hangul") else 1
    if letters * weight <= sum(map(len, _WORD.findall(others))):
        return False
    if script == "Han":
        # Japanese prose is never without kana, and Chinese has them only in a quoted name.
        return (len(_KANA.findall(text)) * 10 >= letters) == (code == "ja")
    rivals = [other for other in LANGUAGES if _SCRIPT[other] == script]
    if len(rivals) == 1:
        return True
    if script == "Latin":
        rivals += _NEIGHBOURS
    else:
        text = " ".join(own)
    rivals = [rival for rival in rivals if rival == code or rival in (among or rivals)]
    if sum(map(str.isupper, text)) * 2 > letters:
        text = text.lower()
    with _LOADING:
        model = _model()
    scores = dict(model.rank(text))
    best, worst = max(scores[rival] for rival in rivals), min(scores.values())
    # Equal scores all round mean that the model recognised nothing.
    return bool(best > worst and scores[code] >= best - _MARGIN)


def _sample(text: str) -> str:
    if len(text) <= _PIECES * _PIECE_LENGTH:
        return text
    step = len(text) // _PIECES
    return " ".join(text[n * step : n * step + _PIECE_LENGTH] for n in range(_PIECES))


@cache
def _runs_of(script: str) -> regex.Pattern[str]:
    scripts = ["Han", "Hiragana", "Katakana"] if script == "Han" else [script]
    members = "".join(rf"\p{{scx={name}}}" for name in scripts)
    return regex.compile(rf"[[{members}]&&[\p{{L}}\p{{M}}]]+", regex.VERSION1)


@cache
def _model() -> Any:
    # An instance of our own: the library's shared one can be reconfigured by any other caller.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    model.set_languages([*LANGUAGES, *_NEIGHBOURS])
    return model
