"""The figures in the manifest and on the card, computed from the canonical rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_TOKENS = {"input": "prompt_tokens", "output": "completion_tokens", "reasoning": "reasoning_tokens"}
_COUNTED = ("split", "trace_kind", "disposition", "difficulty")


def describe(canonical: Iterable[pa.Table]) -> dict[str, Any]:
    by_family: defaultdict[str, Counter[str]] = defaultdict(Counter)
    counts: dict[str, Counter[str]] = {name: Counter() for name in _COUNTED}
    for batch in canonical:
        for name, counter in counts.items():
            counter.update(batch[name].to_pylist())
        for family in batch["domain"].unique().to_pylist():
            by_family[family].update(_sums(batch.filter(pc.equal(batch["domain"], family))))
    total = sum(by_family.values(), Counter[str]())
    # The reference solver uses no tokens, and some servers report none.
    counted = total["input"] > 0
    mass = {f: c["input"] + c["output"] if counted else c["bytes"] for f, c in by_family.items()}
    return {
        "rows": total["rows"],
        "rows_by_family": {family: by_family[family]["rows"] for family in sorted(by_family)},
        **{f"rows_by_{name}": dict(sorted(counter.items())) for name, counter in counts.items()},
        "rows_with_reasoning": total["with_reasoning"],
        "tool_calls": total["tool_calls"],
        "tokens": {name: total[name] for name in _TOKENS},
        "token_blend": {f: round(mass[f] / sum(mass.values()), 4) for f in sorted(mass)},
        "token_blend_basis": "reported tokens" if counted else "bytes of text",
    }


def _sums(rows: pa.Table) -> dict[str, int]:
    columns = {name: pc.struct_field(rows["usage"], field) for name, field in _TOKENS.items()} | {
        "bytes": pc.binary_length(pc.list_flatten(rows["messages"])),
        "with_reasoning": rows["reasoning_present"],
        "tool_calls": rows["n_tool_calls"],
    }
    return {"rows": len(rows)} | {name: pc.sum(c).as_py() or 0 for name, c in columns.items()}
