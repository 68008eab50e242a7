"""Splitting text into sentences, in time that is linear in its length.

The segmenters on offer take quadratic time on some replies, read a reply in quotation marks as
one sentence, or cut a Japanese sentence at the end of a quotation.
"""

import re
from functools import cache
from itertools import groupby

# Abbreviations that never end a sentence.
_LEADING = {
    "en": "mr mrs ms dr prof st mt rev gen capt lt sgt sen gov vs cf e.g i.e approx p.s p.p.s",
    "es": "sr sra srta dr dra prof av avda pág núm aprox ee ej p.ej",
    "fr": "mme mlle mm dr pr st ste av bd cf env p.ex",
    "de": "dr prof hr fr nr st ca bzw vgl ggf evtl inkl zzgl bspw sog z.b d.h u.a",
    "it": "sig dott prof avv ing pag",
    "pt": "sr sra dr dra prof av pág",
}
# Abbreviations that end one only before a capital.
_TRAILING = "etc inc ltd co corp jr sr ph.d al fig vol pp oz lb lbs ft min uu ud uds usw mio mrd"
_MONTHS = "jan feb mar apr jun jul aug sep sept oct nov dec"
# A lone letter is an initial or part of "U.S.", unless a word that opens sentences comes next.
_OPENERS = """A An The This That These Those It Its He She They We You I My Our Your His Her Their
    There Then However But If In When El La Los Las Il Elle Le Les Der Die Das Er Sie Es Wir Ich"""
# In German, "am 3. Mai" and "der 2. Platz" hold ordinals.
_BEFORE_ORDINAL = "am im vom zum zur beim der die das dem den des ab bis"
_AFTER_ORDINAL = """Januar Februar März April Mai Juni Juli August September Oktober November
    Dezember Stelle Position"""

_CLOSERS = r"""(?:["'”“’)\]*_`]|[ \u00a0\u202f]?»|«(?=\s)){0,6}+"""
# A line runs on after a comma, or into a small letter unless a blank line lies between.
_LINE_BREAK = r"\n(?<![,;，、،]\n)(?<!\n\n)(?![a-zß-ÿ])"
_WIDE_STOP = r"[。！？｡][。！？｡!?]*+[」』”’）)*_]{0,6}+(?!(?<=[」』”’）)])(?:と|って|[，、]))"
_LIST_NUMBER = re.compile(r"^([ \t#>*_]{0,12}\d{1,3})\.(?=[*_]{0,2}[ \t])", re.MULTILINE)
_LETTER = re.compile(r"[^\W\d_]")
# Noncharacters, which stand for a cut and for a list number's dot.
_CUT, _DOT = "\ufdd0", "\ufdd1"


def sentences(text: str, language: str = "en") -> list[str]:
    """The sentences of `text`, stripped. Each holds at least one letter.

    One ends at a stop, question mark or exclamation mark, and at the end of a heading, list item
    or paragraph. The dots of abbreviations, initials, decimals and list numbers end nothing.
    """
    text = text.replace(_CUT, "").replace(_DOT, "").replace("\r\n", "\n")
    text = _LIST_NUMBER.sub(lambda number: number[1] + _DOT, text)
    marked = _ending(language).sub(lambda end: end[0] + _CUT, text).replace(_DOT, ".")
    return [piece.strip() for piece in marked.split(_CUT) if _LETTER.search(piece)]


def _not_after(words: str, then: str = r"\.") -> str:
    """A look-behind has one width, so there is one for each length of word."""
    by_length = groupby(sorted(words.split(), key=len), len)
    choices = ("|".join(map(re.escape, group)) for _, group in by_length)
    return "".join(rf"(?<!\b(?i:{choice}){then})" for choice in choices)


@cache
def _ending(language: str) -> re.Pattern[str]:
    never = _not_after(_LEADING.get(language, _LEADING["en"]))
    lone_letter = r"(?<![\w'’°/-][A-Za-z]\.)(?<=[A-Za-z]\.)(?<!\ I\.)"
    opener = rf"(?=\s(?:{'|'.join(_OPENERS.split())})[\s,'’])"
    capital = r"(?=\s[¿¡A-ZÀ-Þ])"
    # "It takes 5 h. Bring food." In German that capital may be a noun's, as in "u. a. Äpfel".
    unit = r"(?<=[ap]\.m\.)" if language == "de" else r"(?:(?<=[ap]\.m\.)|(?<= [a-uw-z]\.))"
    if language == "de":
        ordinal = _not_after(_BEFORE_ORDINAL, r" \d\.") + _not_after(_BEFORE_ORDINAL, r" \d\d\.")
        never += rf"(?!(?<=\d\.) (?:{'|'.join(_AFTER_ORDINAL.split())})\b)(?:{opener}|{ordinal})"
    dot = (
        rf"\.(?<!\.\.)(?={_CLOSERS}\s)(?!(?<=\bNo\.) \d)"
        rf"(?:(?!{lone_letter})|{opener}|{unit}{capital}){never}"
        rf"(?:{capital}|{_not_after(f'{_TRAILING} {_MONTHS}')}){_CLOSERS}(?=\s)"
    )
    # '"Why?" she asked' and "Well... maybe" run on.
    mark = rf"[!?؟।۔](?:(?=\s)(?![ \u00a0\u202f]»)|{_CLOSERS}(?=\s(?![a-zß-ÿ])))"
    ellipsis = rf"(?:…|\.(?<=\.\.)){_CLOSERS}{capital}"
    # Chinese and Japanese put no space after a narrow mark either.
    unspaced = r"[!?](?=[\u3040-\u9fff])"
    ends = "|".join([dot, mark, ellipsis, unspaced, _WIDE_STOP, _LINE_BREAK])
    return re.compile(rf"(?=[.!?؟।۔…。！？｡\n])(?:{ends})")
