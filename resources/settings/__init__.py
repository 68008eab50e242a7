"""Reading `proofset.toml`. It is validated once, here, with errors that name the key."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from resources.errors import UsageError
from resources.settings.base import Section, SettingsPath
from resources.settings.ds4 import Ds4Settings
from resources.settings.judgment import JudgmentSettings, TableSettings
from resources.settings.operations import AlertSettings, QualitySettings, ScheduleSettings
from resources.settings.teacher import Prices, TeacherSettings

__all__ = [
    "CONFIG_VARIABLE",
    "Ds4Settings",
    "JudgmentSettings",
    "Prices",
    "Settings",
    "TableSettings",
    "TeacherSettings",
    "load",
]

FILE_NAME = "proofset.toml"
# How the processes that Dagster starts find the same settings.
CONFIG_VARIABLE = "PROOFSET_CONFIG"
MAX_BYTES = 1 << 20


class Settings(Section):
    data_dir: SettingsPath = Field(default=Path("data"), validate_default=True)
    # For several machines. Without it, the ledger is a SQLite file in `data_dir`.
    ledger_url: str | None = Field(
        default=None, pattern=r"^postgres(ql)?(\+psycopg2)?://", repr=False
    )
    keep_releases: int = Field(default=3, ge=0)
    teacher: TeacherSettings | None = None
    # Models to evaluate, by a name of the user's choice.
    models: dict[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], TeacherSettings] = {}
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
        steps = self.schedule.growth if isinstance(self.schedule.growth, dict) else {}
        if stray := sorted(steps.keys() - self.ds4.rows.keys()):
            raise ValueError(
                f"`schedule.growth.{stray[0]}` is not one of the families in `[ds4.rows]`"
            )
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
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is over {MAX_BYTES} bytes, too large for a settings file")
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from None
    try:
        return Settings.model_validate(document, context={"folder": path.parent})
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
        raise UsageError(f"{path}: {_explain(first)}") from None


def _explain(error: ErrorDetails) -> str:
    """Never quotes the value, which may be a key pasted into the wrong place."""
    key = ".".join(
        str(part) for part in error["loc"] if "[" not in str(part) and part != "constrained-int"
    )
    if error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(error["loc"][-1]), _all_keys(), n=1)
        hint = f". Did you mean `{close[0]}`?" if close and close[0] != error["loc"][-1] else ""
        return f"`{key}` is not a setting{hint}"
    if error["type"] == "missing":
        return f"`{key}` is required"
    problem = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if error["type"] in ("model_type", "dict_type"):
        problem = "should be a table"
    return f"`{key}`: {problem}" if key else problem


def _all_keys() -> set[str]:
    sections: list[Any] = Section.__subclasses__()
    return {f.alias or key for section in sections for key, f in section.model_fields.items()}
