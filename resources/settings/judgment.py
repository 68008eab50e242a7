"""The `[judgment]` section."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BeforeValidator,
    Field,
    PositiveInt,
    model_validator,
)

from resources.settings.base import Section, SettingsPath, TokenizerName, listed, shaped

SourceName = Literal["helpsteer3", "aegis", "climatecheck", "uareviews", "coval"]
Split = Literal["train", "validation", "calibration", "test", "challenge"]
PUBLIC_SOURCES: tuple[SourceName, ...] = get_args(SourceName)
SPLITS: tuple[Split, ...] = get_args(Split)
MAX_CANDIDATES = 255
NO, YES = ("false", "no", "0", "f", "n"), ("true", "yes", "1", "t", "y")


def _described(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    if any(isinstance(item, dict | list) for item in value):
        raise ValueError('must be a list of labels, or a table such as { label = "description" }')
    names = [str(item) for item in value]
    if len(set(names)) < len(names):
        raise ValueError("names a candidate twice")
    return dict.fromkeys(names, "")


Columns = Annotated[list[str], BeforeValidator(listed), Field(min_length=1)]
TableName = Annotated[
    str,
    shaped(r"[a-z][a-z0-9_-]{0,63}", "up to 64 of a-z, 0-9, _ and -, starting with a letter"),
]


class TableSettings(Section):
    name: TableName
    type: Literal["noul", "choice", "score"]
    instructions: str = Field(min_length=1)
    file: SettingsPath | None = None
    files: dict[Split, SettingsPath] = Field(default_factory=dict)

    state: Columns
    # One column, or one for each rater.
    label: Columns
    # For tables with a row for each rating, and not a column.
    rater: str | None = None
    split_column: str | None = None
    group: str | None = None
    # Labels with their descriptions. For a score, from the lowest level.
    candidates: Annotated[dict[str, str], BeforeValidator(_described)] = Field(default_factory=dict)
    # For a noul whose two candidates are not words for yes and no.
    true_label: str | None = None
    license: str = "not stated"

    @property
    def paths(self) -> dict[str, Path]:
        """The files, by the split that each holds."""
        return {"train": self.file} if self.file else {str(s): p for s, p in self.files.items()}

    @property
    def yes(self) -> str | None:
        """The candidate that means true. Their order does not say: people list them both ways."""
        words = [self.true_label.casefold()] if self.true_label else YES
        found = [label for label in self.candidates if label.casefold() in words]
        return found[0] if len(found) == 1 else None

    @property
    def columns(self) -> list[str]:
        others = filter(None, (self.rater, self.split_column, self.group))
        return list(dict.fromkeys([*self.state, *self.label, *others]))

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if bool(self.file) == bool(self.files):
            raise ValueError("needs either `file` or `files`")
        if self.files and self.split_column:
            raise ValueError("`split_column` goes with one `file`; `files` names the splits itself")
        if leaked := {c.casefold() for c in self.label} & {c.casefold() for c in self.state}:
            raise ValueError(f"`state` holds the label column `{min(leaked)}`")
        if self.type == "score" and not self.candidates:
            raise ValueError("a score needs `candidates`: its levels, from the lowest")
        least, most = 2, {"noul": 2, "score": 10, "choice": MAX_CANDIDATES}[self.type]
        if self.candidates and not least <= len(self.candidates) <= most:
            span = "2" if most == least else f"2 to {most}"
            raise ValueError(f"`candidates` of a {self.type} must number {span}")
        if self.type == "noul" and (self.candidates or self.true_label) and not self.yes:
            raise ValueError("`true_label` must say which of the two `candidates` means true")
        return self


class JudgmentSettings(Section):
    sources: Annotated[list[SourceName], BeforeValidator(listed)] = Field(default_factory=list)
    # Holds `<source>/<files as on the hub>`, in place of downloading them.
    folder: SettingsPath | None = None
    # Commits to fetch in place of the pinned ones.
    revisions: dict[SourceName, str] = Field(default_factory=dict)
    tokenizer: TokenizerName | None = None
    max_prompt_tokens: PositiveInt = 32_768
    tables: list[TableSettings] = Field(default_factory=list)

    @model_validator(mode="after")
    def _names_each_source_once(self) -> Self:
        tables = [table.name for table in self.tables]
        if len({*tables, *PUBLIC_SOURCES}) < len(tables) + len(PUBLIC_SOURCES):
            raise ValueError("each table needs a `name` of its own, and not a public source's")
        return self
