"""The `[teacher]` section."""

from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    JsonValue,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from resources.settings.base import Section

Provider = Literal["deepseek", "openrouter", "openai", "openai-compatible"]

_HOSTS: dict[str | None, Provider] = {
    "api.deepseek.com": "deepseek",
    "openrouter.ai": "openrouter",
    "api.openai.com": "openai",
}
# Overriding any of these would change the conversation or void the budget's worst case.
_OWN_FIELDS = {
    *("model", "messages", "tools", "stream", "n", "best_of"),
    *("max_tokens", "max_completion_tokens", "n_predict"),
}


class Prices(Section):
    """Dollars per million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    cached_input: NonNegativeFloat | None = None


class TeacherSettings(Section):
    model: str = Field(min_length=1)
    base_url: str
    api_key_env: str | None = None
    provider: Provider | None = None

    concurrency: int = Field(default=16, ge=1, le=10_000)
    budget_usd: NonNegativeFloat | None = None
    budget_tokens: int | None = Field(default=None, ge=0)
    free: bool = False
    usd_per_million: Prices | None = None

    temperature: NonNegativeFloat | None = None
    top_p: float | None = Field(default=None, gt=0, le=1)
    max_tokens: PositiveInt = 8192
    long_context_max_tokens: PositiveInt = 16384
    reasoning_effort: str | None = None
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)
    require_reasoning: bool = False

    # DeepSeek may queue a request for ten minutes before it starts on it.
    deadline_s: PositiveFloat = 1200
    retries: int = Field(default=10, ge=0, le=100)
    first_retry_s: PositiveFloat = 0.5

    @property
    def dialect(self) -> Provider:
        return self.provider or _HOSTS.get(urlsplit(self.base_url).hostname, "openai-compatible")

    @property
    def sampling(self) -> dict[str, Any]:
        """The request fields that shape an answer, apart from the model and the output cap."""
        fields: dict[str, Any] = {}
        if self.dialect == "deepseek":
            fields = {"temperature": 0.7, "top_p": 0.95, "thinking": {"type": "enabled"}}
        fields |= self.model_dump(include={"temperature", "top_p"}, exclude_none=True)
        if self.reasoning_effort and self.dialect == "openrouter":
            fields["reasoning"] = {"effort": self.reasoning_effort}
        elif self.reasoning_effort:
            fields["reasoning_effort"] = self.reasoning_effort
        return fields | self.extra_body

    @property
    def identity(self) -> list[Any]:
        """What makes this one teacher. The address is left out: a server may move."""
        caps = [self.max_tokens, self.long_context_max_tokens]
        return [self.dialect, self.model, self.sampling, caps]

    @field_validator("base_url")
    @classmethod
    def _is_a_plain_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("must be an address such as https://api.deepseek.com")
        if parts.username or parts.query:
            raise ValueError("must hold no login or query; name the key in `api_key_env`")
        if parts.path.rstrip("/").endswith("/chat/completions"):
            raise ValueError("must stop before /chat/completions")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not name.isidentifier():
            raise ValueError("must be the name of an environment variable, not the key itself")
        return name

    @field_validator("extra_body")
    @classmethod
    def _leaves_own_fields_alone(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(body.keys() & _OWN_FIELDS):
            raise ValueError(f"may not set {', '.join(taken)}")
        return body

    @model_validator(mode="after")
    def _has_a_budget(self) -> Self:
        limited = self.budget_usd is not None or self.budget_tokens is not None
        if limited == self.free:
            raise ValueError("needs `budget_usd` or `budget_tokens`, or else `free = true`")
        prices = self.usd_per_million
        if self.budget_usd is not None and not (prices and (prices.input or prices.output)):
            raise ValueError("`budget_usd` needs the prices in `usd_per_million`")
        if self.free and _HOSTS.get(urlsplit(self.base_url).hostname) in ("deepseek", "openai"):
            raise ValueError("`free = true` is wrong for this service, which charges; set a budget")
        return self
