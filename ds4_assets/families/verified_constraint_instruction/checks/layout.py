"""Lists, headings, tables and other shapes of a whole reply."""

import re
from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from ds4_assets.families.verified_constraint_instruction.checks.registry import (
    Count,
    Finding,
    Phrase,
    Phrases,
    Positive,
    Relation,
    Word,
    check,
    counted,
    every,
    same,
)
from ds4_assets.families.verified_constraint_instruction.reply import Reply, unstyled, words_in
from ds4_assets.grading.strict_json import parse_json
from ds4_assets.grading.text import bullets, has_words, headings, lines, numbered_items

_FENCE = "```"
_CHECKBOX = re.compile(r"\[[ xX]\][ \t]")
_TOP_BULLET = re.compile(r"^(?=[-*+•][ \t])", re.MULTILINE)
_TABLE_RULE = re.compile(r":?-++:?")
_MARKUP = re.compile(r"[*`]|^ {0,3}[>|]|(?<!\w)_[^\W_]|\]\(|~~|^-{3,}", re.MULTILINE)


def _inside_fence(text: str) -> str | None:
    """What the code block holds, if the text is one code block and nothing else."""
    if text.startswith(_FENCE) and text.endswith(_FENCE) and text.count(_FENCE) == 2:
        return text[len(_FENCE) : -len(_FENCE)]
    return None


def _text_under_headings(reply: Reply, marker: str) -> Finding:
    # The end of the reply closes the last section, as a further heading would.
    pairs = pairwise([*lines(reply.text), marker])
    empty = next((a for a, b in pairs if a.startswith(marker) and b.startswith(marker)), None)
    return Finding(empty is None, empty)


def _json(reply: Reply) -> list[Any]:
    """The one JSON value that the reply is, or no value."""
    inside = _inside_fence(reply.text)
    try:
        return [parse_json(reply.text if inside is None else re.sub(r"(?i)\Ajson", "", inside))]
    except ValueError:
        return []


@check("detectable_format:number_bullet_lists")
def number_bullets(reply: Reply, num_bullets: Count, relation: Relation = "exactly") -> Finding:
    return counted(len(bullets(reply.text)), relation, num_bullets)


@check("detectable_format:numbered_list")
def numbered_list(reply: Reply, num_items: Positive, descending: bool = False) -> Finding:
    numbers = [number for number, _ in numbered_items(reply.text)]
    return same(len(numbers), num_items) and same(
        numbers, sorted(range(1, num_items + 1), reverse=descending)
    )


@check("detectable_format:alphabetical_bullets")
def alphabetical_bullets(reply: Reply, num_bullets: Positive) -> Finding:
    items = bullets(reply.text)
    if len(items) != num_bullets:
        return Finding(False, len(items))
    initials = ["".join(words_in(item))[:1] for item in items]
    return same(initials, sorted(set(initials)))


@check("detectable_format:nested_bullets")
def nested_bullets(reply: Reply, num_bullets: Positive, num_children: Positive) -> Finding:
    before, *groups = _TOP_BULLET.split(reply.text)
    return (
        same(len(groups), num_bullets)
        and Finding(not bullets(before))
        and every(groups, lambda group: len(bullets(group)) == 1 + num_children)
    )


@check("detectable_format:checklist")
def checklist(reply: Reply, num_items: Positive, num_checked: Count) -> Finding:
    boxes = [item[1] for item in bullets(reply.text) if _CHECKBOX.match(item)]
    return same((len(boxes), len(boxes) - boxes.count(" ")), (num_items, num_checked))


@check("detectable_format:multiple_sections")
def multiple_sections(
    reply: Reply, section_spliter: Phrase, num_sections: Positive, relation: Relation = "at least"
) -> Finding:
    label = re.escape(unstyled(section_spliter).strip())
    _, *parts = re.split(rf"(?<!\w){label} ?(\d++)", reply.plain)
    numbers = {n for n, body in zip(parts[::2], parts[1::2], strict=True) if has_words(body)}
    return counted(len(numbers), relation, num_sections)


@check("detectable_format:number_headings")
def number_headings(
    reply: Reply,
    num_headings: Count,
    relation: Relation,
    level: Annotated[int, Meta(ge=1, le=6)] | None = None,
) -> Finding:
    count = sum(level in (None, depth) for depth, _ in headings(reply.text))
    finding = counted(count, relation, num_headings)
    return finding if level is None else finding and _text_under_headings(reply, "#" * level + " ")


@check("detectable_format:named_headings")
def named_headings(reply: Reply, titles: Phrases) -> Finding:
    found = [title for _, title in headings(reply.text)]
    return (
        same(len(found), len(titles))
        and same(list(map(words_in, found)), list(map(words_in, titles)))
        and _text_under_headings(reply, "#")
    )


@check("detectable_format:table")
def table(reply: Reply, columns: Phrases, num_rows: Positive) -> Finding:
    rows = [line.strip() for line in reply.text.split("\n") if "|" in line]
    if len(rows) != num_rows + 2:
        return Finding(False, max(len(rows) - 2, 0))
    header, rule, *body = (row.removeprefix("|").removesuffix("|").split("|") for row in rows)
    return (
        every([header, rule, *body], lambda cells: len(cells) == len(columns))
        and same(list(map(words_in, header)), list(map(words_in, columns)))
        and every(rule, lambda cell: _TABLE_RULE.fullmatch(cell.strip()))
        and every(body, lambda cells: all(map(str.strip, cells)))
    )


@check("detectable_format:dialogue")
def dialogue(reply: Reply, speakers: Phrases, num_turns: Positive) -> Finding:
    turns = lines(reply.lowered)
    if len(turns) != num_turns:
        return Finding(False, len(turns))
    labels = [f"{speakers[n % len(speakers)].lower()}:" for n in range(num_turns)]
    return every(
        list(zip(labels, turns, strict=True)),
        lambda turn: turn[1].startswith(turn[0]) and has_words(turn[1][len(turn[0]) :]),
    )


@check("detectable_format:json_format")
def json_format(reply: Reply) -> Finding:
    return Finding(bool(_json(reply)))


@check("detectable_format:json_keys")
def json_keys(reply: Reply, keys: Phrases) -> Finding:
    return every(
        _json(reply),
        lambda data: (
            isinstance(data, dict)
            and data.keys() == set(keys)
            and all(isinstance(value, str) and has_words(value) for value in data.values())
        ),
    )


@check("detectable_format:tags")
def tags(reply: Reply, tag: Word) -> Finding:
    opening, closing, text = f"<{tag}>", f"</{tag}>", reply.text
    once = text.count(opening) == text.count(closing) == 1
    inside = text[len(opening) : -len(closing)]
    return Finding(
        once and text.startswith(opening) and text.endswith(closing) and has_words(inside)
    )


@check("detectable_format:code_block")
def code_block(reply: Reply) -> Finding:
    return Finding(has_words((_inside_fence(reply.text) or "").partition("\n")[2]))


@check("detectable_format:blockquote")
def blockquote(reply: Reply) -> Finding:
    return every(lines(reply.text), lambda line: line.startswith(">"))


@check("detectable_format:plain_text")
def plain_text(reply: Reply) -> Finding:
    text = reply.text
    return Finding(
        not (_MARKUP.search(text) or headings(text) or bullets(text) or numbered_items(text))
    )


@check("combination:two_responses")
def two_responses(reply: Reply) -> Finding:
    parts = reply.text.split("******")
    filled = [part for part in parts if has_words(part)]
    return same(len(filled), 2) and Finding(
        all(map(has_words, parts[1:-1])) and words_in(filled[0]) != words_in(filled[1])
    )
