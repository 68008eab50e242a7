"""Every reply must be in its turn's language, have its form and give its answers in bold."""

import re
from typing import Annotated, Literal

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.families.multilingual_multi_turn.values import gives
from ds4_assets.grading.language import LANGUAGES, is_in_language
from ds4_assets.grading.sentences import sentences

UNSPACED = ("zh", "ja")
# The least that counts as a sentence. The system message states both.
FEWEST_WORDS, FEWEST_CHARACTERS = 4, 6
# Several times the longest sensible reply.
LONGEST_REPLY = 6000

# One sentence, or a reply this short, need only be told from the languages a model slips into.
_SHORT, _LIKELY = 50, ("en", "es", "fr", "de")

_BULLET = re.compile(r"[\s\u200e\u200f]{0,8}(?:[-*+–]\s|[•・])")
_BOLD = re.compile(r"\*\*(?=[^*])([^*\n]+)\*\*|__([^_\n]+)__")
_NAME = re.compile(r"\b[A-Z][a-zß-ÿ]{3,}")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]+")
_WORD_OR_NUMBER = re.compile(r"\w+")

Text = Annotated[str, msgspec.Meta(min_length=1)]


class Turn(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    language: str
    form: Literal["sentences", "bullets"]
    count: Annotated[int, msgspec.Meta(ge=1)]
    answers: Annotated[list[Text], msgspec.Meta(min_length=1)]
    # The names that could be answers here. A span that holds a second one is a hedge.
    rivals: list[Text] = msgspec.field(default_factory=list)
    # Names from the conversation, which count neither for nor against the language.
    names: list[Text] = msgspec.field(default_factory=list)

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError(f"unknown language {self.language!r}")
        if self.form == "bullets" and self.count != len(self.answers):
            raise ValueError("`answers` needs one value for each bullet")


class MultilingualContract(Contract, kw_only=True):
    turns: list[Turn]

    def __post_init__(self) -> None:
        self.require_one_per_reply("turns")


def verify(contract: MultilingualContract, episode: Episode) -> Verdict:
    parts = {}
    for number, (turn, reply) in enumerate(zip(contract.turns, episode.replies, strict=True), 1):
        if len(reply) > LONGEST_REPLY:
            checks = [Verdict.reject("too_long", f"over {LONGEST_REPLY} characters")] * 3
        else:
            units = _units(turn, reply)
            checks = [_language(turn, units), _form(turn, reply, units), _answers(turn, units)]
        for name, check in zip(("language", "form", "answers"), checks, strict=True):
            parts[f"turn {number} {name}"] = check
    return Verdict.all_of(parts)


def _lines(reply: str) -> list[str]:
    return [line for line in reply.split("\n") if line.strip()]


def _units(turn: Turn, reply: str) -> list[str]:
    """The reply's bullets or sentences."""
    if turn.form == "bullets":
        return _lines(reply)
    units = sentences(reply, turn.language)
    # The splitter drops pieces without letters, and a second guess could hide in one.
    return units if len(_spans("\n".join(units))) >= len(_spans(reply)) else [*units, reply]


def _spans(text: str) -> list[str]:
    return [starred or underscored for starred, underscored in _BOLD.findall(text)]


def _language(turn: Turn, units: list[str]) -> Verdict:
    # Without the answers, which could lend their script to prose in another language.
    prose = [_without(turn.names, _BOLD.sub(" ", unit)) for unit in units]
    whole = " ".join(prose)
    if not _reads_as(whole, turn.language, () if len(whole) > _SHORT else _LIKELY):
        return Verdict.reject("wrong_language", f"not in {LANGUAGES[turn.language]}")
    for text in prose[: turn.count] if len(prose) > 1 else []:
        if not _reads_as(text, turn.language, _LIKELY):
            return Verdict.reject("wrong_language", "partly in another language", text)
    return Verdict.accept()


def _without(names: list[str], text: str) -> str:
    # A Latin name must be a whole word. In the other scripts a name runs on into its neighbours.
    latin = set()
    for name in sorted(names, key=len, reverse=True):
        if _LATIN_WORD.fullmatch(name):
            latin.add(name.casefold())
        else:
            text = text.replace(name, " ")
    if not latin:
        return text
    return _LATIN_WORD.sub(lambda word: "" if word[0].casefold() in latin else word[0], text)


def _reads_as(text: str, language: str, among: tuple[str, ...]) -> bool:
    # In a short sentence a name can outweigh the rest: "Lucas a versé" looks Spanish.
    return any(is_in_language(t, language, among) for t in (text, _NAME.sub("", text)))


def _form(turn: Turn, reply: str, units: list[str]) -> Verdict:
    wants_list = turn.form == "bullets"
    if any(bool(_BULLET.match(line)) != wants_list for line in _lines(reply)):
        return Verdict.reject("wrong_form", f"the reply must consist of {turn.form} alone")
    if len(units) != turn.count:
        return Verdict.reject("wrong_count", f"{len(units)} {turn.form} instead of {turn.count}")
    worded = [_WORD_OR_NUMBER.findall(unit.casefold()) for unit in units]
    for unit, words in zip(units, worded, strict=True):
        if turn.language in UNSPACED:
            enough = sum(map(len, words)) >= FEWEST_CHARACTERS
        else:
            enough = len(words) >= FEWEST_WORDS and len(set(words)) > 2
        if not enough:
            return Verdict.reject("not_a_sentence", "too short", unit)
        if worded.count(words) > 1:
            return Verdict.reject("not_a_sentence", "repeated", unit)
    return Verdict.accept()


def _answers(turn: Turn, units: list[str]) -> Verdict:
    groups = [_spans(unit) for unit in units]
    spans = [span for group in groups for span in group]
    if not spans:
        return Verdict.reject("no_answer", "nothing is in bold")
    if turn.form == "sentences":
        # A lone answer may be stressed twice. Several are told apart by their order.
        groups = [spans] if len(turn.answers) == 1 else [[span] for span in spans]
    given = " | ".join(spans)
    if len(groups) == len(turn.answers) and all(
        group and all(gives(span, answer, turn.rivals) for span in group)
        for group, answer in zip(groups, turn.answers, strict=True)
    ):
        return Verdict.accept(given)
    return Verdict.reject("wrong_answer", f"expected {' | '.join(turn.answers)}", given)
