"""Things that a reply must contain, and the language that it is in."""

import re
from typing import Annotated

from msgspec import Meta

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Count,
    Finding,
    Phrases,
    Positive,
    Relation,
    Word,
    check,
    counted,
    every,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply, unstyled
from ds4_assets.grading.language import LANGUAGES, is_in_language
from ds4_assets.grading.text import has_words

ANSWERS = ("My answer is yes.", "My answer is no.", "My answer is maybe.")

_PLACEHOLDER = re.compile(r"\[([^\[\]\n]++)\](?!\()")
_HIGHLIGHT = re.compile(r"\*{1,3}+([^\s*][^\n*]*+)\*{1,3}+")
_BOLD = re.compile(r"\*\*([^\s*][^\n*]*+)\*\*|__([^\s_][^\n_]*+)__")
_TITLE = re.compile(r"<<([^\n<>]++)>>")
_ASIDE = re.compile(r"\(([^()\n]++)\)")
_QUOTE = re.compile(r'"([^"\n]++)"')
_NUMBER = re.compile(r"\d++(?:[.,:]\d++)*+")
_HASHTAG = re.compile(r"(?<![\w#])#[^\W\d_]\w*+")
_QUESTION = re.compile(r"[?？؟][?？؟!]*+")


def _filled(pattern: re.Pattern[str], text: str) -> int:
    return sum(map(has_words, pattern.findall(text)))


@check("language:response_language")
def response_language(
    reply: Reply, language: Annotated[str, Meta(pattern=rf"^({'|'.join(LANGUAGES)})\Z")]
) -> Finding:
    return Finding(is_in_language(reply.text, language))


@check("detectable_content:number_placeholders")
def placeholders(reply: Reply, num_placeholders: Count) -> Finding:
    return counted(_filled(_PLACEHOLDER, reply.text), "at least", num_placeholders)


@check("detectable_content:postscript")
def postscript(reply: Reply, postscript_marker: Word) -> Finding:
    marker = re.escape(unstyled(postscript_marker).strip().lower()).replace(r"\.", r"\. ?")
    end = r"(?!\w)" if postscript_marker[-1].isalnum() else ""
    found = re.search(rf"(?<!\w)(?<!\bp\.){marker}{end}", reply.lowered)
    sides = [reply.lowered[: found.start()], reply.lowered[found.end() :]] if found else []
    return Finding(every(sides, has_words).met)


@check("detectable_content:number_numerals")
def numerals(reply: Reply, num_numerals: Count, relation: Relation) -> Finding:
    return counted(len(_NUMBER.findall(reply.text)), relation, num_numerals)


@check("detectable_content:number_questions")
def questions(reply: Reply, num_questions: Count, relation: Relation) -> Finding:
    return counted(len(_QUESTION.findall(reply.text)), relation, num_questions)


@check("detectable_content:number_asides")
def asides(reply: Reply, num_asides: Count, relation: Relation) -> Finding:
    return counted(_filled(_ASIDE, reply.text), relation, num_asides)


@check("detectable_content:number_quotes")
def quotes(reply: Reply, num_quotes: Count, relation: Relation) -> Finding:
    return counted(_filled(_QUOTE, reply.plain), relation, num_quotes)


@check("detectable_content:closing_hashtags")
def closing_hashtags(reply: Reply, num_hashtags: Positive) -> Finding:
    last = reply.lowered.rpartition("\n")[2]
    return (
        same(len(_HASHTAG.findall(reply.lowered)), num_hashtags)
        and same(len(set(_HASHTAG.findall(last))), num_hashtags)
        and Finding(not has_words(_HASHTAG.sub("", last)), last)
    )


@check("detectable_format:number_highlighted_sections")
def highlights(reply: Reply, num_highlights: Count) -> Finding:
    return counted(_filled(_HIGHLIGHT, reply.text), "at least", num_highlights)


@check("detectable_format:bold_keywords")
def bold_keywords(reply: Reply, keywords: Phrases) -> Finding:
    bold = {(a or b).strip(" .,:;!?").lower() for a, b in _BOLD.findall(reply.text)}
    return Finding(bold == {word.lower() for word in keywords}, sorted(bold))


@check("detectable_format:title")
def title(reply: Reply) -> Finding:
    return counted(_filled(_TITLE, reply.text), "at least", 1)


@check("detectable_format:constrained_response")
def constrained_response(reply: Reply) -> Finding:
    given = [answer for answer in ANSWERS if answer in reply.plain]
    # A second verdict is a hedge even without its capital or its stop.
    named = sum(reply.count(answer.rstrip(".")) > 0 for answer in ANSWERS)
    return Finding(len(given) == named == 1, given)
