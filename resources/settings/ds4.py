"""The `[ds4]` section."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat

from resources.settings.base import Section, SettingsPath, Share, TokenizerName, listed, shaped

MAX_ROWS = 10_000_000

License = Annotated[str, shaped(r"[A-Za-z0-9][A-Za-z0-9.+-]*", 'an id such as "apache-2.0"')]
Files = Annotated[list[SettingsPath], BeforeValidator(listed)]


class Ds4Settings(Section):
    rows: dict[str, Annotated[int, Field(ge=1, le=MAX_ROWS)]] = Field(default_factory=dict)
    namespace: str = ""
    completions: int = Field(default=1, ge=1, le=3)
    attempts: int = Field(default=3, ge=1, le=3)
    max_tasks_per_row: float = Field(default=5, ge=1)
    min_yield: Share = 0.05
    license: License = "other"
    tokenizer: TokenizerName | None = None

    # Weights: by family and then bucket, and by level. Whatever is left out weighs 1.
    buckets: dict[str, dict[str, NonNegativeFloat]] = Field(default_factory=dict)
    difficulty: dict[Literal["easy", "medium", "hard"], NonNegativeFloat] = Field(
        default_factory=dict
    )
    family_files: Files = Field(default_factory=list)
    exclude: Files = Field(default_factory=list)
