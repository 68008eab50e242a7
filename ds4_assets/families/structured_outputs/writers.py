"""Writing JSON data in each format, for sources and for reference answers."""

import re
from html import escape
from typing import Any

import msgspec

from ds4_assets.episode.jsontext import to_json
from ds4_assets.families._shared.writing import csv_file
from ds4_assets.families.structured_outputs.verifier import Format
from ds4_assets.grading.strict_formats import Schema, is_attribute

# Plain words, which mean themselves in every version of YAML.
_BARE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[A-Za-z][\w -]*(?<! )")


def write(data: Any, format: Format, schema: Schema) -> str:
    if format == "json":
        return msgspec.json.format(to_json(data))
    if format == "csv":
        return write_csv(data)
    if format == "xml":
        return "\n".join(_xml(schema["title"], data, schema))
    return "\n".join(_yaml(data) if format == "yaml" else _toml(data, "")).strip()


def write_csv(rows: list[dict[str, Any]]) -> str:
    cells = (["" if cell is None else _text(cell) for cell in row.values()] for row in rows)
    return csv_file(rows[0], cells).removesuffix("\n")


def one_line(data: Any) -> str:
    return msgspec.json.format(to_json(data), indent=0)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value)


def _yaml(value: Any) -> list[str]:
    if not value or not isinstance(value, dict | list):
        return [value if isinstance(value, str) and _BARE.fullmatch(value) else to_json(value)]
    lines = []
    if isinstance(value, list):
        for first, *rest in map(_yaml, value):
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
        return lines
    for key, child in value.items():
        if child and isinstance(child, dict | list):
            lines += [f"{key}:", *(f"  {line}" for line in _yaml(child))]
        else:
            lines.append(f"{key}: {_yaml(child)[0]}")
    return lines


def _toml(table: dict[str, Any], prefix: str) -> list[str]:
    pairs, tables = [], []
    for key, value in table.items():
        name = prefix + key
        if isinstance(value, dict):
            tables += ["", f"[{name}]", *_toml(value, f"{name}.")]
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            for entry in value:
                tables += ["", f"[[{name}]]", *_toml(entry, f"{name}.")]
        else:
            pairs.append(f"{key} = {one_line(value)}")
    return pairs + tables


def _xml(tag: str, value: Any, schema: Schema) -> list[str]:
    if not isinstance(value, dict | list):
        return [f"<{tag}>{escape(_text(value), quote=False)}</{tag}>"]
    opening, lines = tag, []
    if isinstance(value, list):
        lines = [line for entry in value for line in _xml("item", entry, schema.get("items", {}))]
    else:
        for key, child in value.items():
            part = schema.get("properties", {}).get(key, {})
            if is_attribute(part):
                opening += f' {key}="{escape(_text(child))}"'
            else:
                lines += _xml(key, child, part)
    return [f"<{opening}>", *(f"  {line}" for line in lines), f"</{tag}>"]
