"""Duplicates within a family. Rows are offered in seed order, and the first one stays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ds4_assets.curation.near_copies import NearCopies
from ds4_assets.episode import Family, Message
from ds4_assets.episode.jsontext import digest

SHORTEST_COMPARED = 300


class Deduper:
    def __init__(self, family: Family[Any], completions: int, *, templated: bool) -> None:
        """`templated` answers, the reference solver's, are alike by their nature."""
        self._rule, self._completions = family.dedup, completions
        self._near = None if templated or family.dedup != "answer" else NearCopies()
        self._rows: Counter[str] = Counter()
        self._solutions: set[str] = set()

    def objection(self, contract: Mapping[str, Any], messages: Sequence[Message]) -> str | None:
        """Why this row is a duplicate. If it is not, it is remembered as kept."""
        prompt = contract["prompt_digest"]
        keys = {"prompt": prompt}
        if self._rule == "fixture":
            keys["fixture"] = digest({**contract, "prompt_digest": ""})
        for name, key in keys.items():
            if self._rows[key] >= self._completions:
                return f"the same {name} as an earlier row"
        solution = digest([prompt, self._said(messages)]) if self._completions > 1 else prompt
        if solution in self._solutions:
            return "the same prompt and solution as an earlier row"
        final = messages[-1]["content"]
        compared = len(final) >= SHORTEST_COMPARED and not contract.get("tools")
        if compared and self._near and not self._near.admit(final):
            return "nearly the same answer as an earlier row"
        self._rows.update(keys.values())
        self._solutions.add(solution)
        return None

    def _said(self, messages: Sequence[Message]) -> Any:
        if self._rule == "solution":
            return messages[-1]["content"]
        # Servers make up the ids of calls, so those say nothing.
        return [
            [m["content"], m.get("reasoning_content"), [c["function"] for c in calls]]
            for m in messages
            for calls in [m.get("tool_calls", ())]
        ]
