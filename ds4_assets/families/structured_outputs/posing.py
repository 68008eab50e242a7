"""Turning a request and its answer into a problem, with every rule of the verifier stated."""

import re
from random import Random
from typing import Any, get_args

from ds4_assets.episode import Problem
from ds4_assets.families._shared.writing import fenced
from ds4_assets.families.structured_outputs.schemas import Json, array, closed
from ds4_assets.families.structured_outputs.verifier import Fence, Format, StructuredContract
from ds4_assets.families.structured_outputs.writers import one_line, write

FORMATS: tuple[Format, ...] = ("json", "yaml", "toml", "xml", "csv")
NESTING = FORMATS[:4]
# The formats that mark their own types.
TYPED = FORMATS[:3]

_FORMAT_RULES = {
    "json": "Use strict JSON: no comments, trailing commas or repeated keys.",
    "yaml": "Use YAML 1.2 with mappings in block style, and no anchors, tags or repeated keys.",
    "toml": "Use TOML 1.0. The schema's top-level object is the root table.",
    "xml": (
        "Name the root element after the schema's title, and write each property as a child "
        "element of that name. Add no DTD, namespaces or attributes of your own."
    ),
    "csv": (
        "Follow RFC 4180, with commas and no padding; lines may end in LF or CRLF. Write a header "
        "row of the property names, then one row for each entry of the array."
    ),
}
# Each is stated only where the text of the schema matches its pattern.
_BOOLEANS = ('"boolean"', "Write booleans as true or false.")
_RULES_BY_NEED = {
    "xml": [
        ('"attribute"', 'A property with "xml": {"attribute": true} is an attribute instead.'),
        ('"array"', "Write each entry of an array as an <item> inside the array's element."),
        _BOOLEANS,
    ],
    "csv": [
        ('"integer"|"number"', "Write numbers without thousands separators."),
        ('"null"', "Write null as an empty cell."),
        _BOOLEANS,
    ],
}
# For requests whose source holds more than the answer does.
DROP_THE_REST = "Leave out whatever the schema has no field for."
_FENCE_RULES = {
    "forbidden": "Send the bare document: no code fence and no other text.",
    "required": "Put the document in one Markdown code fence, with no text outside it.",
    "optional": "Send only the document, either bare or in one Markdown code fence.",
}
_SCHEMA_LEADS = [
    "The {} you send must fit this schema:",
    "Schema for the {} output:",
    "Answer in {}, following this schema:",
    "Our importer reads {} and checks it against this schema:",
]


def rubric(question: str, criterion: str) -> dict[str, str]:
    return {
        "Is the reply one well-formed document?": "It parses strictly and keeps the fence rule.",
        "Does it fit the schema?": "Types, enums, patterns and required fields hold, no extras.",
        question: criterion,
    }


def document(format: Format, name: str, schema: Json, data: Any) -> tuple[Json, Any]:
    """The schema and data of a whole document. A list gets the root that `format` needs."""
    if isinstance(data, list):
        schema = array(schema)
        if format != "csv":
            schema, data, name = closed({name: schema}), {name: data}, "export"
    return ({"title": name} | schema if format == "xml" else schema), data


def show(format: Format, name: str, data: Any) -> str:
    schema, data = document(format, name, {}, data)
    return fenced(write(data, format, schema), format)


def pose(
    rng: Random,
    format: Format,
    name: str,
    schema: Json,
    answer: Any,
    *paragraphs: str,
    definitions: Json | None = None,
    exact: bool = True,
) -> Problem:
    """`schema` describes `answer`, or each of its entries if it is a list.

    Without `exact`, the answer is just one of the documents that fit.
    """
    schema, answer = document(format, name, schema, answer)
    if definitions:
        schema = schema | {"$defs": definitions}
    fence: Fence = rng.choice(get_args(Fence))
    text, label = write(answer, format, schema), format.upper()
    shown = one_line(schema)
    needed = [rule for sign, rule in _RULES_BY_NEED.get(format, []) if re.search(sign, shown)]
    rules = " ".join([_FORMAT_RULES[format], *needed, _FENCE_RULES[fence]])
    return Problem(
        identity=answer if exact else schema,
        system=(
            f"You reply with one {label} document whose data fits the JSON Schema in the request. "
            + rules
        ),
        prompt="\n\n".join([*paragraphs, f"{rng.choice(_SCHEMA_LEADS).format(label)}\n{shown}"]),
        contract=StructuredContract(
            format=format, fence=fence, schema=schema, expected=answer if exact else None
        ),
        solution=[fenced(text, format) if fence == "required" else text],
    )
