"""What a verifier says about an episode."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

# Verdicts quote the model, and are stored with every rejected attempt.
LONGEST_QUOTE = 400


@dataclass(frozen=True, slots=True)
class Verdict:
    passed: bool
    # A stable code such as "wrong_answer"; "ok" when passed.
    reason: str
    detail: str = ""
    extracted: str | None = None
    # Each separately checked part, for partial credit.
    parts: Mapping[str, bool] = field(default_factory=dict)

    @property
    def reward(self) -> float:
        return float(self.passed)

    def as_dict(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "reason": self.reason,
            "reward": self.reward,
            "detail": self.detail,
            "extracted": self.extracted,
            "parts": dict(self.parts),
        }

    def __bool__(self) -> bool:
        return self.passed

    @classmethod
    def accept(cls, extracted: str | None = None) -> Self:
        return cls(True, "ok", extracted=_shorten(extracted))

    @classmethod
    def reject(cls, reason: str, detail: str = "", extracted: str | None = None) -> Self:
        return cls(False, reason, _shorten(detail) or "", _shorten(extracted))

    @classmethod
    def all_of(cls, parts: Mapping[str, "Verdict"]) -> Self:
        """Pass when every part does; otherwise give the first failing part's reason."""
        if not parts:
            raise ValueError("a verdict needs at least one part")
        results = {name: part.passed for name, part in parts.items()}
        for name, part in parts.items():
            if not part.passed:
                detail = f"{name}: {part.detail}" if part.detail else name
                return cls(False, part.reason, detail, part.extracted, results)
        quotes = [part.extracted for part in parts.values() if part.extracted is not None]
        return cls(True, "ok", extracted=quotes[-1] if quotes else None, parts=results)


def _shorten(text: str | None) -> str | None:
    if text is None:
        return None
    # A quote from parsed model text can hold half a surrogate pair, which nothing can store.
    text = text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
    return text.encode(errors="replace").decode()
