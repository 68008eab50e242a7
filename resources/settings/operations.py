"""The `[schedule]`, `[alerts]` and `[quality]` sections."""

from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from resources.settings.base import Section, Share, listed, shaped


def _is_cron(line: str) -> str:
    from dagster._utils.schedules import is_valid_cron_string

    if not is_valid_cron_string(line):
        raise ValueError('must be a cron line of five fields, such as "0 2 * * *"')
    return line


def _is_ordered(band: list[float]) -> list[float]:
    if len(band) != 2 or band[0] > band[1]:
        raise ValueError("must be [lowest, highest]")
    return band


Cron = Annotated[str, AfterValidator(_is_cron)]
Band = Annotated[list[float], AfterValidator(_is_ordered)]
Address = Annotated[str, shaped(r"[^\s@<>,]+@[^\s@<>,]+", "one plain e-mail address")]
Url = Annotated[str, shaped(r"https?://[^\s<>|]+", "an address that starts with http(s)://")]
VariableName = Annotated[
    str, shaped(r"[A-Z_][A-Z0-9_]*", "the name of an environment variable, in capitals")
]


class ScheduleSettings(Section):
    # Growth spends money, so it is off until both of these are set.
    cron: Cron | None = None
    # Rows to add at each tick: to every family, or by family.
    growth: PositiveInt | dict[str, NonNegativeInt] | None = None
    audit_cron: Cron = "0 6 * * *"
    timezone: str = "UTC"

    def step(self, family: str) -> int:
        return self.growth.get(family, 0) if isinstance(self.growth, dict) else self.growth or 0

    @field_validator("timezone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError('must be a time zone such as "Europe/Berlin"')
        return name

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if bool(self.cron) != bool(self.growth):
            raise ValueError("`cron` and `growth` go together")
        return self


class SmtpSettings(Section):
    host: str
    port: int = Field(default=587, ge=1, le=65535)
    security: Literal["starttls", "tls", "none"] = "starttls"
    sender: Address
    to: Annotated[list[Address], BeforeValidator(listed), Field(min_length=1)]
    username: str | None = None
    password_env: VariableName | None = None

    @model_validator(mode="after")
    def _keeps_the_password_private(self) -> Self:
        if bool(self.username) != bool(self.password_env):
            raise ValueError("`username` and `password_env` go together")
        if self.username and self.security == "none":
            raise ValueError('a login needs `security` of "starttls" or "tls"')
        return self


class AlertSettings(Section):
    # A webhook's address is a secret, so it may also come from the environment.
    webhook_url: Url | None = Field(default=None, repr=False)
    webhook_url_env: VariableName | None = None
    smtp: SmtpSettings | None = None
    # Where links to runs point.
    ui_url: Url | None = None


class QualitySettings(Section):
    # Shares of fewer rows than this are mostly chance.
    min_rows: PositiveInt = 50
    recovery_share: Band = [0.08, 0.45]
    parallel_share: Band = [0.5, 1.0]
    reasoning_present: Band = [0.95, 1.0]
    # Mean characters in a row.
    reasoning_length: Band = [100, 60_000]
    attempt_yield: Band = Field(default=[0.4, 1.0], alias="yield")
    max_mix_drift: Share = 0.15
    # The least share of all rows for each family named.
    min_family_share: dict[str, Share] = {"grounded_long_context": 0.04}
    max_token_share: Share = 0.6
