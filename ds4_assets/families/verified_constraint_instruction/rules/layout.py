"""Rules on headings, tables and other shapes of a whole reply."""

import json
import textwrap

from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.verified_constraint_instruction.draft import Demand, Draft, Stage, rule
from ds4_assets.families.verified_constraint_instruction.wording import quoted

_JSON_TAKES = "layout start end wrap quotes brackets"
_JSON_NEEDS = "markup commas case"
_JSON_SPOILS = "prose counting plain"
_TITLES = [
    ["Overview", "Details", "Context", "Takeaway"],
    ["The Start", "The Middle", "The Turn", "The End"],
    ["In Brief", "A Closer Look", "Worth Noting", "Last Word"],
    ["Background", "Key Points", "Reflections", "Summary"],
]


@rule(
    "detectable_format:multiple_sections",
    Stage.LAYOUT,
    takes="layout start digits",
    needs="case",
    spoils="prose",
)
def labelled_sections(draft: Draft) -> Demand:
    """Divide the reply into sections with numbered labels."""
    label, count = (
        draft.one(["Section", "SECTION", "Part", "Chapter"]),
        draft.number((2, 3), (3, 4), (5, 6)),
    )
    blocks = enumerate(draft.blocks(count), 1)
    draft.text = "\n\n".join(f"{label} {number}\n{block}" for number, block in blocks)
    return draft.ask(
        f'Write exactly {count} sections, labeled "{label} 1", "{label} 2" and so on, in that '
        "capitalization.",
        f'Divide it into exactly {count} sections. Start each with "{label} X", capitalized as '
        "shown, where X is its number in digits.",
        section_spliter=label,
        num_sections=count,
        relation="exactly",
    )


@rule(
    "detectable_format:number_headings",
    Stage.LAYOUT,
    takes="layout start",
    spoils="markup prose headings",
)
def heading_count(draft: Draft) -> Demand:
    """Use an exact number of Markdown headings of one level."""
    count, level = draft.level.pick(2, 3, 4), draft.rng.randint(2, 4)
    sections = zip(draft.one(_TITLES), draft.blocks(count), strict=False)
    draft.text = "\n\n".join(f"{'#' * level} {title}\n\n{block}" for title, block in sections)
    return draft.ask(
        f'Organize it under exactly {count} level-{level} Markdown headings ("{"#" * level} ").',
        f'Use exactly {count} headings that start with "{"#" * level} ", with text under each.',
        num_headings=count,
        relation="exactly",
        level=level,
    )


@rule(
    "detectable_format:named_headings",
    Stage.LAYOUT,
    takes="layout start",
    needs="case",
    spoils="markup prose headings",
)
def named_headings(draft: Draft) -> Demand:
    """Use given headings in a given order."""
    *first, last = draft.one(_TITLES)
    titles = [*first[: draft.level.pick(1, 2, 3)], last]
    draft.text = "\n\n".join(map("## {}\n\n{}".format, titles, draft.blocks(len(titles))))
    return draft.ask(
        f'Write under these "## " headings, in this order, and no others: {quoted(titles)}.',
        f"Put the text under these #-style Markdown headings only: {quoted(titles, 'and then')}.",
        titles=titles,
    )


@rule(
    "detectable_format:table",
    Stage.LAYOUT,
    takes="layout start end digits",
    needs="case",
    spoils="markup prose",
)
def table(draft: Draft) -> Demand:
    """Write a Markdown table of a given shape."""
    columns = draft.one(
        [["Number", "Point"], ["Step", "Detail"], ["Item", "Notes"], ["Part", "Text"]]
    )
    count = draft.number((3, 4), (4, 5), (6, 8))
    rows = [columns, ["---", "---"], *enumerate(draft.blocks(count), 1)]
    draft.text = "\n".join(f"| {left} | {right} |" for left, right in rows)
    return draft.ask(
        f"Present it as one Markdown table with just the columns {quoted(columns)}, and exactly "
        f"{count} filled rows below the header.",
        f"Use a single Markdown table: two columns, headed {quoted(columns)}, with exactly "
        f"{count} data rows and no empty cell.",
        columns=columns,
        num_rows=count,
    )


@rule(
    "detectable_format:dialogue",
    Stage.LAYOUT,
    takes="layout start",
    needs="blocks case",
    spoils="prose",
)
def dialogue(draft: Draft) -> Demand:
    """Write a dialogue whose speakers take turns."""
    speakers, count = (
        draft.some(GIVEN_NAMES, draft.level.pick(2, 2, 3)),
        draft.number((4, 5), (5, 7), (7, 9)),
    )
    turns = enumerate(draft.blocks(count))
    draft.text = "\n".join(f"{speakers[n % len(speakers)]}: {said}" for n, said in turns)
    return draft.ask(
        f"Write it as a dialogue of exactly {count} lines, with {listed(speakers)} taking turns in "
        "that order. Start each line with the speaker's name and a colon.",
        f'Make it a script of exactly {count} lines in all, each in the form "Name: words", '
        f"rotating through {listed(speakers)} in that order.",
        speakers=speakers,
        num_turns=count,
    )


@rule("detectable_format:json_format", Stage.LAYOUT, _JSON_TAKES, _JSON_NEEDS, _JSON_SPOILS)
def as_json(draft: Draft) -> Demand:
    """Answer in JSON of any shape."""
    draft.text = json.dumps({"text": draft.blocks(3)}, indent=2)
    return draft.ask(
        "The entire output must be valid JSON. You may put it in a code fence.",
        "Reply with one JSON document and nothing else (a Markdown code fence is fine).",
    )


@rule("detectable_format:json_keys", Stage.LAYOUT, _JSON_TAKES, _JSON_NEEDS, _JSON_SPOILS)
def json_with_keys(draft: Draft) -> Demand:
    """Answer as a JSON object with given keys."""
    keys = [title.lower().replace(" ", "_") for title in draft.one(_TITLES)][
        : draft.level.pick(2, 3, 4)
    ]
    draft.text = json.dumps(dict(zip(keys, draft.blocks(len(keys)), strict=True)), indent=2)
    return draft.ask(
        f"Reply only with a JSON object that has exactly the keys {quoted(keys)}, each holding a "
        "non-empty string. A code fence is allowed.",
        f"Output just one JSON object, fenced or not, with text strings under {quoted(keys)} and "
        "no other keys.",
        keys=keys,
    )


@rule(
    "detectable_format:tags",
    Stage.WRAP,
    takes="start end wrap",
    needs="case",
    spoils="prose blocks counting",
)
def in_tags(draft: Draft) -> Demand:
    """Wrap the whole reply in a pair of tags."""
    tag = draft.one(["answer", "draft", "text", "output", "piece", "reply"])
    draft.text = f"<{tag}>\n{draft.text}\n</{tag}>"
    return draft.ask(
        f"Put the whole reply between one <{tag}> and one </{tag}>, with nothing outside them.",
        f"Start with <{tag}> and finish with </{tag}>, using each tag once.",
        tag=tag,
    )


@rule(
    "detectable_format:code_block",
    Stage.WRAP,
    takes="start end wrap",
    needs="markup",
    spoils="prose blocks plain",
    any_language=True,
)
def in_code_block(draft: Draft) -> Demand:
    """Put the whole reply in one code block."""
    draft.text = f"```\n{draft.text}\n```"
    return draft.ask(
        "Put the whole reply in a single code block fenced with three backticks.",
        "So that I can copy it, give everything inside one ``` code fence, with nothing outside.",
    )


@rule(
    "detectable_format:blockquote",
    Stage.WRAP,
    takes="start end wrap",
    needs="markup",
    spoils="prose blocks plain",
    any_language=True,
)
def as_blockquote(draft: Draft) -> Demand:
    """Set every line as a Markdown quotation."""
    draft.text = textwrap.indent(draft.text, "> ")
    return draft.ask(
        'Format everything as a Markdown blockquote: every line of text starts with ">".',
        'Begin each line of text with ">", as in a quoted email.',
    )


@rule("combination:two_responses", Stage.LAYOUT, takes="layout start end", spoils="markup prose")
def two_versions(draft: Draft) -> Demand:
    """Give two different versions with a separator between them."""
    sentences = draft.sentences
    draft.text = f"{' '.join(sentences[::2])}\n\n******\n\n{' '.join(sentences[1::2])}"
    return draft.ask(
        "Give two clearly different versions, separated by six asterisks (******). All other "
        "requirements apply to the reply as a whole.",
        "Write two distinct takes with ****** between them. Everything else that I ask for is "
        "counted over both together.",
    )
