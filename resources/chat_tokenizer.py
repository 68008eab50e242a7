"""Exact token counts under a model's own chat template, with no weights and no torch."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NoReturn

import jinja2
from jinja2.ext import Extension
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from resources import hub
from resources.errors import UsageError
from resources.fingerprints import sha256

_FILES = ("tokenizer.json", "tokenizer_config.json", "chat_template.jinja")
# Some templates print today's date, which would change the counts from day to day.
_FIXED_DAY = datetime(2026, 1, 1)


class ChatTokenizer:
    def __init__(self, name: str) -> None:
        folder = Path(name) if Path(name).is_absolute() else _download(name)
        self.name = folder.name if Path(name).is_absolute() else name
        self.hashes = {file: sha256(folder / file) for file in _FILES if (folder / file).exists()}
        if missing := [file for file in _FILES[:2] if file not in self.hashes]:
            raise UsageError(f"The tokenizer {name} has no {missing[0]}")
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            config = json.loads((folder / "tokenizer_config.json").read_bytes())
        except Exception as error:  # The library raises a bare Exception.
            raise UsageError(f"The tokenizer {name} cannot be read: {error}") from None
        # A saved tokenizer may carry these, and either would make the counts wrong.
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._special = {
            key: value["content"] if isinstance(value, dict) else value
            for key, value in config.items()
            if key.endswith("_token") and isinstance(value, str | dict)
        }
        self._template = _compile(name, folder, config)

    def render(self, messages: Sequence[Mapping[str, Any]], **options: Any) -> str:
        given = {"messages": messages, "tools": None, "documents": None} | options
        try:
            return self._template.render(self._special | given)
        except (jinja2.TemplateError, TypeError) as error:
            raise UsageError(f"The chat template of {self.name} refuses a row: {error}") from None

    def count(self, texts: Sequence[str]) -> list[int]:
        # The template has already put in every special token.
        encoded = self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        return [len(encoding) for encoding in encoded]


class _Generation(Extension):
    """Templates mark the assistant's words with this tag for trainers; it prints nothing."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: jinja2.parser.Parser) -> list[jinja2.nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def _download(name: str) -> Path:
    with hub.explained(f"The tokenizer {name} cannot be downloaded"):
        return Path(hub.api().snapshot_download(name, allow_patterns=list(_FILES)))


def _compile(name: str, folder: Path, config: Mapping[str, Any]) -> jinja2.Template:
    file, source = folder / "chat_template.jinja", config.get("chat_template")
    if file.exists():
        source = file.read_text(encoding="utf-8")
    elif isinstance(source, list):
        source = {item["name"]: item["template"] for item in source}.get("default")
    if not source:
        raise UsageError(f"The tokenizer {name} has no chat template")

    def refuse(message: str) -> NoReturn:
        raise jinja2.TemplateError(message)

    def to_json(value: Any, ensure_ascii: bool = False, **options: Any) -> str:
        return json.dumps(value, ensure_ascii=ensure_ascii, **options)

    # The dialect that `transformers` gives templates.
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, "jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = to_json
    environment.globals |= {"raise_exception": refuse, "strftime_now": _FIXED_DAY.strftime}
    try:
        return environment.from_string(source)
    except jinja2.TemplateError as error:
        raise UsageError(f"The chat template of {name} cannot be read: {error}") from None
