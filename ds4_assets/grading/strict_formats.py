"""TOML, XML and CSV as JSON data. Each parser raises `ValueError` with the cause.

XML and CSV hold only text, so a JSON Schema says which text is a number or a truth value.
Text that does not fit stays text, for the schema's validator to report.
"""

import csv
import io
import re
import tomllib
from collections.abc import Mapping
from datetime import date, time
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ds4_assets.grading.strict_json import MAX_DEPTH, finite, parse_json, unique_keys, writable

Schema = Mapping[str, Any]

# The standard TOML parser takes quadratic time in the parts of a dotted key.
_MOST_DOTS_IN_A_LINE = 256
# The standard CSV reader lets a stray quotation mark through, even when it is strict.
_CELL = r'(?:"(?:[^"]|"")*+"|[^",\r\n]*+)'
_RFC_4180 = re.compile(rf"{_CELL}(?:(?:,|\r?\n){_CELL})*+")


def parse_toml(text: str) -> Any:
    """Dates and times come back as ISO 8601 text."""
    if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
        raise ValueError(f"a line has more than {_MOST_DOTS_IN_A_LINE} dots")
    try:
        return _as_json(tomllib.loads(text, parse_float=finite), 0)
    except RecursionError:
        raise ValueError(f"nested deeper than {MAX_DEPTH} levels") from None


def parse_xml(text: str, schema: Schema) -> Any:
    """The root is named by the schema's `title`, and an array's entries are `<item>` elements.

    A property is a child element, or an attribute where its schema has `xml.attribute`.
    """
    try:
        root = fromstring(text, forbid_dtd=True)
    except ParseError as error:
        raise ValueError(str(error)) from None
    if root.tag != schema.get("title", root.tag):
        raise ValueError(f"the root element is not <{schema['title']}>")
    return _element(root, schema, 0)


def parse_csv(text: str, schema: Schema) -> list[dict[str, Any]]:
    """One object for each row under the header. An empty cell is null."""
    if not _RFC_4180.fullmatch(text):
        raise ValueError("a quotation mark or carriage return is out of place")
    try:
        header, *rows = [row for row in csv.reader(io.StringIO(text, newline="")) if row] or [[]]
    except csv.Error as error:
        raise ValueError(str(error)) from None
    if not header or len(set(header)) < len(header):
        raise ValueError("the header is missing or repeats a column")
    if any(len(row) != len(header) for row in rows):
        raise ValueError("a row has more or fewer cells than the header")
    columns = _part(_part(schema, "items"), "properties")
    return [
        {
            name: _typed(cell, _part(columns, name)) if cell else None
            for name, cell in zip(header, row, strict=True)
        }
        for row in rows
    ]


def is_attribute(schema: Schema) -> bool:
    return bool(_part(schema, "xml").get("attribute"))


def _part(schema: Schema, key: str) -> Schema:
    # `true` and `false` are schemas too, and say nothing about types.
    part = schema.get(key)
    return part if isinstance(part, dict) else {}


def _as_json(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _as_json(child, depth + 1) for key, child in value.items()}
    if isinstance(value, list):
        return [_as_json(child, depth + 1) for child in value]
    if isinstance(value, int):
        return writable(value)
    return value.isoformat() if isinstance(value, date | time) else value


def _typed(text: str, schema: Schema) -> Any:
    if "string" in schema.get("type", "string"):
        return text
    try:
        value = parse_json(text)
    except ValueError:
        return text
    return value if isinstance(value, int | float) else text


def _element(element: Element, schema: Schema, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise ValueError(f"nested deeper than {MAX_DEPTH} levels")
    kind, text = schema.get("type"), (element.text or "").strip()
    if not (len(element) or element.attrib or kind in ("object", "array")):
        return _typed(text, schema)
    if text or any(child.tail and child.tail.strip() for child in element):
        raise ValueError(f"<{element.tag}> mixes text with elements or attributes")
    if kind == "array":
        if element.attrib or any(child.tag != "item" for child in element):
            raise ValueError(f"<{element.tag}> may hold only <item> elements")
        return [_element(child, _part(schema, "items"), depth + 1) for child in element]
    known = _part(schema, "properties")
    if any(not is_attribute(_part(known, name)) for name in element.attrib):
        raise ValueError(f"<{element.tag}> has an attribute that the schema does not mark")
    if any(is_attribute(_part(known, child.tag)) for child in element):
        raise ValueError(f"<{element.tag}> has an element where an attribute belongs")
    members = [(name, _typed(value, known[name])) for name, value in element.attrib.items()]
    members += [(c.tag, _element(c, _part(known, c.tag), depth + 1)) for c in element]
    return unique_keys(members)
