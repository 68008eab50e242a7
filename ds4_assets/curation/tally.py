"""Running counts over a family's attempts, for progress, quality bands and reports."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ds4_assets.curation.acceptance import OK


def _counts() -> Any:
    return msgspec.field(default_factory=dict)


class Tally(msgspec.Struct):
    # A task with several completions counts once for each.
    tasks: int = 0
    attempts: int = 0
    rows: int = 0
    rejected: dict[str, int] = _counts()
    # Keyed "bucket/difficulty".
    tasks_by_cell: dict[str, int] = _counts()
    rows_by_cell: dict[str, int] = _counts()

    # Over accepted rows.
    tool_rows: int = 0
    recovered: int = 0
    parallel: int = 0
    with_reasoning: int = 0
    reasoning_characters: int = 0
    characters: int = 0

    # Over all attempts: what was paid for.
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float = 0.0
    # Attempts by the model, server build and day that answered.
    answered_by: dict[str, int] = _counts()

    def add(self, attempt: Mapping[str, Any]) -> None:
        usage, cell = attempt["usage"], f"{attempt['bucket']}/{attempt['difficulty']}"
        self.attempts += 1
        self.requests += attempt["n_assistant_turns"]
        self.input_tokens += usage["prompt_tokens"]
        self.output_tokens += usage["completion_tokens"]
        self.usd += attempt["usd"]
        if attempt["answered_on"]:
            parts = ("answered_model", "system_fingerprint", "answered_on")
            _count(self.answered_by, " ".join(filter(None, (attempt[part] for part in parts))))
        if attempt["attempt"] == 1:
            self.tasks += 1
            _count(self.tasks_by_cell, cell)
        if attempt["reason"] != OK:
            _count(self.rejected, attempt["reason"])
            return
        self.rows += 1
        _count(self.rows_by_cell, cell)
        self.tool_rows += attempt["n_tool_calls"] > 0
        self.recovered += attempt["recovered"]
        self.parallel += attempt["parallel"]
        self.with_reasoning += attempt["reasoning_characters"] > 0
        self.reasoning_characters += attempt["reasoning_characters"]
        self.characters += sum(map(len, attempt["messages"]))

    @property
    def yield_(self) -> float:
        """Rows for each attempt."""
        return self.rows / self.attempts if self.attempts else 0.0

    @property
    def paid_tokens(self) -> int:
        """Rejected attempts are paid for too."""
        return self.input_tokens + self.output_tokens

    @property
    def paid_tokens_per_row(self) -> int:
        return round(self.paid_tokens / self.rows) if self.rows else 0

    def top_reasons(self, most: int = 3) -> str:
        ranked = sorted(self.rejected.items(), key=lambda item: (-item[1], item[0]))
        return ", ".join(f"{reason} {count:,}" for reason, count in ranked[:most])


def _count(counts: dict[str, int], key: str) -> None:
    counts[key] = counts.get(key, 0) + 1
