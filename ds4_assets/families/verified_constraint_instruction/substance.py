"""What keeps a reply from meeting the letter of its constraints and saying nothing."""

import re
from typing import Annotated

import msgspec

from ds4_assets.episode import Verdict
from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Phrases,
    Positive,
    Word,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply

# In ordinary writing nearly all runs of three words differ. In a text said twice, half do.
MIN_DISTINCT_RUNS = 0.6
# These make up much of ordinary English, and next to none of a list of keywords.
COMMON_WORDS = frozenset(
    """a about after all also an and any are as at be because been before but by can could did do
    does down each even every for from get had has have he her here his how i if in into is it its
    just like make many may me more most much must my no not now of off on once one only or our
    out over she should so some than that the their them then there these they this those through
    to too under until up us use very was we were what when where which while who why will with
    would yet you your""".split()
)
MIN_COMMON_SHARE = 0.08
ONLY_ENGLISH = frozenset("the and you your is are with this that of for my from have".split())

_FINE = Verdict.accept()
_STUTTER = re.compile(r"\b([^\W\d]++)(?:[ ,.!]++\1\b){2}")
_HELD_KEY = re.compile(r"([^\W\d_])\1{5}")


class Substance(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    min_words: Positive
    # Words of the topic, all of which the reply must use.
    terms: Phrases
    # How each instruction of the prompt begins. A reply that holds two of these is an echo.
    prompt_pieces: Annotated[list[Word], msgspec.Meta(min_length=2)]
    english: bool = True

    def judge(self, reply: Reply) -> dict[str, Verdict]:
        count = len(reply.words)
        spoken = " ".join(reply.words)
        missing = [term for term in self.terms if not reply.count(term)]
        copied = [piece for piece in self.prompt_pieces if piece in spoken]
        return {
            "length": _unless(
                count < self.min_words, "too_short", f"{count} of {self.min_words} words"
            ),
            "topic": _unless(bool(missing), "off_topic", f"never mentions {', '.join(missing)}"),
            "own_words": _unless(len(copied) > 1, "echoed_prompt", "; ".join(copied)),
            "variety": _unless(self._repetitive(reply), "repetitive"),
            "prose": self._prose(reply.words),
        }

    def _prose(self, words: list[str]) -> Verdict:
        if self.english:
            common = sum(map(COMMON_WORDS.__contains__, words))
            return _unless(common < MIN_COMMON_SHARE * len(words), "not_prose")
        # The language check goes by most of the text, and would let an English passage through.
        english = sorted(ONLY_ENGLISH.intersection(words))
        return _unless(len(english) > 1, "mixed_language", ", ".join(english))

    def _repetitive(self, reply: Reply) -> bool:
        words = reply.words
        runs = set(zip(words, words[1:], words[2:], strict=False))
        return bool(
            len(runs) < MIN_DISTINCT_RUNS * (len(words) - 2)
            or 3 * len(set(words)) < min(len(words), self.min_words)
            or _HELD_KEY.search(reply.lowered)
            or (any(a == b == c for a, b, c in runs) and _STUTTER.search(reply.lowered))
        )


def _unless(fault: bool, reason: str, detail: str = "") -> Verdict:
    return Verdict.reject(reason, detail) if fault else _FINE
