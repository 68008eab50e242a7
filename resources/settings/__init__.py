"""Reading `proofset.toml`. It is validated once, here, with errors that name the key."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator

from resources.errors import UsageError
from resources.settings.base import Section, SettingsPath, shaped
from resources.settings.ds4 import Ds4Settings
from resources.settings.judgment import JudgmentSettings, TableSettings
from resources.settings.mistakes import explain_setting, explain_syntax
from resources.settings.operations import AlertSettings, QualitySettings, ScheduleSettings
from resources.settings.teacher import TeacherSettings
from resources.tables.limits import MAX_DEPTH, TOO_DEEP, is_too_deep
from resources.tables.records import readable

__all__ = [
    "CONFIG_VARIABLE",
    "FILE_NAME",
    "Ds4Settings",
    "JudgmentSettings",
    "Settings",
    "TableSettings",
    "TeacherSettings",
    "load",
]

FILE_NAME = "proofset.toml"
# How the processes that Dagster starts find the same settings.
CONFIG_VARIABLE = "PROOFSET_CONFIG"
MAX_BYTES = 1 << 20
# The parser takes minutes over a key of many thousand parts, such as a.a.a...
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_DEPTH}}}")

_LedgerUrl = Annotated[
    str, shaped(r"postgres(ql)?(\+psycopg2)?://.*", "an address that starts with postgresql://")
]
_ModelName = Annotated[str, shaped(r"\w[\w.-]*", "a name of letters, digits, _, . and -")]


class Settings(Section):
    data_dir: SettingsPath = Field(default=Path("data"), validate_default=True)
    # For several machines. Without it, the ledger is a SQLite file in `data_dir`.
    ledger_url: _LedgerUrl | None = Field(default=None, repr=False)
    keep_releases: int = Field(default=3, ge=0)
    teacher: TeacherSettings | None = None
    # Models to evaluate, by a name of the user's choice.
    models: dict[_ModelName, TeacherSettings] = {}
    ds4: Ds4Settings = Ds4Settings()
    judgment: JudgmentSettings = JudgmentSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    alerts: AlertSettings = AlertSettings()
    quality: QualitySettings = QualitySettings()

    @property
    def starter(self) -> bool:
        """Whether nothing was asked for, so that a build makes the small offline corpora."""
        return not (self.ds4.rows or "judgment" in self.model_fields_set)

    @property
    def ledger_path(self) -> Path:
        return self.data_dir / "ledger.sqlite"

    @property
    def has_ledger(self) -> bool:
        return bool(self.ledger_url) or self.ledger_path.exists()

    @property
    def corpora(self) -> list[str]:
        asked = {"ds4": self.ds4.rows, "judgment": self.judgment.sources or self.judgment.tables}
        return [name for name, wanted in asked.items() if wanted or self.starter]

    @model_validator(mode="after")
    def _spends_only_when_asked(self) -> Self:
        if (self.teacher or self.schedule.cron) and not self.ds4.rows:
            section = "[teacher]" if self.teacher else "[schedule]"
            raise ValueError(f"`{section}` needs `[ds4.rows]`: the families to build, and how many")
        return self

    @model_validator(mode="after")
    def _names_only_families_that_are_built(self) -> Self:
        named: dict[str, object] = {"schedule.growth": self.schedule.growth}
        if self.ds4.rows and "min_family_share" in self.quality.model_fields_set:
            named["quality.min_family_share"] = self.quality.min_family_share
        for key, value in named.items():
            for family in value if isinstance(value, dict) else ():
                if family not in self.ds4.rows:
                    raise ValueError(f"`{key}.{family}` is not one of the families in `[ds4.rows]`")
        return self


def find(path: Path | None = None) -> Path | None:
    """The settings file in force: the one given, the one in the environment, or the local one."""
    if named := path or os.environ.get(CONFIG_VARIABLE):
        return Path(named).absolute()
    return Path.cwd() / FILE_NAME if Path(FILE_NAME).exists() else None


def load(path: Path | None = None) -> Settings:
    path = find(path)
    if path is None:
        return Settings()
    try:
        return Settings.model_validate(_read(path), context={"folder": path.parent})
    except ValidationError as error:
        raise UsageError(f"{path}: {explain_setting(error, Settings)}") from None


def _read(path: Path) -> dict[str, Any]:
    with readable(str(path)), path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise UsageError(f"{path} is over {MAX_BYTES >> 20} MiB, too large for a settings file")
    try:
        if not _DEEP_KEY.search(text) and not is_too_deep(document := tomllib.loads(text)):
            return document
    except RecursionError:
        pass
    # Not only a TOMLDecodeError: an integer of thousands of digits raises Python's own.
    except ValueError as error:
        raise UsageError(f"{path} is not valid TOML: {explain_syntax(error, text)}") from None
    raise UsageError(f"{path}: {TOO_DEEP}")
