"""What every section of the settings shares."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo


class Section(BaseModel):
    # Strict, so that `rows = true` or `concurrency = "400"` is a mistake and not a guess.
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    # Unlike `Path.expanduser`, this leaves a name such as ~data alone.
    return (folder / os.path.expanduser(path)).resolve()  # noqa: PTH111


def _prefers_a_folder(name: str, info: ValidationInfo) -> str:
    folder = _beside_the_file(Path(name), info)
    return str(folder) if folder.is_dir() else name


def listed(value: Any) -> Any:
    """Lets one string stand for a list of one."""
    return [value] if isinstance(value, str) else value


def shaped(pattern: str, description: str) -> AfterValidator:
    """Holds a string to a pattern, and says in words what is wanted."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"must be {description}")
        return text

    return AfterValidator(check)


SettingsPath = Annotated[Path, Field(strict=False), AfterValidator(_beside_the_file)]
# A model's name on the hub, or a folder.
TokenizerName = Annotated[str, Field(min_length=1), AfterValidator(_prefers_a_folder)]
Share = Annotated[float, Field(ge=0, le=1)]
