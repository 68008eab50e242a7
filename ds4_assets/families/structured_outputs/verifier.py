"""A reply must keep the rule on fences, parse strictly, fit the schema and hold the values."""

import re
from functools import cached_property
from typing import Any, Literal

import jsonschema_rs

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.episode.jsontext import to_json
from ds4_assets.grading.strict_formats import Schema, parse_csv, parse_toml, parse_xml
from ds4_assets.grading.strict_json import parse_json, same_data
from ds4_assets.grading.strict_yaml import parse_yaml

Format = Literal["json", "yaml", "toml", "xml", "csv"]
Fence = Literal["forbidden", "required", "optional"]

# Several times the longest right answer. It bounds what the slower parsers can be made to do.
LONGEST_DOCUMENT = 40_000

_FENCED = re.compile(r"(`{3,9}+|~{3,9}+)[ \w]{0,20}\r?\n(.*)\n[ \t]{0,3}\1", re.DOTALL)
_FENCE_LINE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)


class StructuredContract(Contract, kw_only=True, dict=True):
    format: Format
    fence: Fence
    schema: dict[str, Any]
    # Null where any document that fits the schema is right.
    expected: dict[str, Any] | list[Any] | None

    def __post_init__(self) -> None:
        shape = "array" if self.format == "csv" else "object"
        if self.schema.get("type") != shape:
            raise ValueError(f"the schema of a {self.format} document must have the type {shape}")
        # Only a contract that is read back names its family. Making a task compiles nothing.
        if self.family:
            validator = self.validator
            if self.expected is not None and not validator.is_valid(self.expected):
                raise ValueError("`expected` does not fit `schema`")

    @cached_property
    def validator(self) -> jsonschema_rs.Draft202012Validator:
        return jsonschema_rs.Draft202012Validator(self.schema, validate_formats=True, offline=True)


def parse(text: str, format: Format, schema: Schema) -> Any:
    if format == "xml":
        return parse_xml(text, schema)
    if format == "csv":
        # A reply that ends its lines in CRLF does so inside a quoted cell too.
        return parse_csv(text.replace("\r\n", "\n"), schema)
    return {"json": parse_json, "yaml": parse_yaml, "toml": parse_toml}[format](text)


def verify(contract: StructuredContract, episode: Episode) -> Verdict:
    document, fence = _unwrap(episode.final.strip(), contract.fence)
    if len(document) > LONGEST_DOCUMENT:
        return _unread(contract, Verdict.reject("too_long", f"over {LONGEST_DOCUMENT} characters"))
    try:
        data = parse(document, contract.format, contract.schema)
    except ValueError as error:
        fault = Verdict.reject("invalid_syntax", str(error), document) if fence else fence
        return _unread(contract, fault)
    parts = {"fence": fence, "syntax": Verdict.accept(document), "schema": _fit(contract, data)}
    if contract.expected is not None:
        parts["values"] = _compare(data, contract.expected, "")
    return Verdict.all_of(parts)


def _unread(contract: StructuredContract, fault: Verdict) -> Verdict:
    """No part passes without a document, or any prose would earn credit for having no fence."""
    names = ["syntax", "fence", "schema"] + ["values"] * (contract.expected is not None)
    return Verdict.all_of(dict.fromkeys(names, fault))


def _unwrap(reply: str, rule: Fence) -> tuple[str, Verdict]:
    fenced = _FENCED.fullmatch(reply)
    document = fenced[2].strip("\r\n") if fenced else reply
    if _FENCE_LINE.search(document):
        return document, Verdict.reject("wrong_fence", "the reply is not one whole code fence")
    if rule == ("forbidden" if fenced else "required"):
        return document, Verdict.reject("wrong_fence", f"a code fence is {rule}")
    return document, Verdict.accept()


def _fit(contract: StructuredContract, data: Any) -> Verdict:
    if contract.validator.is_valid(data):
        return Verdict.accept()
    error = next(contract.validator.iter_errors(data))
    path = "".join(f"/{step}" for step in error.instance_path)
    return Verdict.reject("schema_violation", f"{path or '/'}: {error.message}")


def _compare(data: Any, gold: Any, path: str) -> Verdict:
    """Accept equal data, or point at the first place where it differs."""
    if same_data(data, gold):
        return Verdict.accept()
    children: list[Any] = []
    if isinstance(data, dict) and isinstance(gold, dict) and data.keys() == gold.keys():
        children = list(gold)
    elif isinstance(data, list) and isinstance(gold, list) and len(data) == len(gold):
        children = list(range(len(gold)))
    for key in children:
        if not (verdict := _compare(data[key], gold[key], f"{path}/{key}")):
            return verdict
    return Verdict.reject("wrong_value", f"{path or '/'}: expected {to_json(gold)}", repr(data))
