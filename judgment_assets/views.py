"""The forms in which decisions are released. Only state, instructions, candidates and keys are
ever shown to a model.
"""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

Row = Mapping[str, Any]

_TEXT, _SHARES = pa.string(), pa.list_(pa.float64())
_CHAT = pa.list_(pa.struct({"role": _TEXT, "content": _TEXT}))
DECISIONS = pa.schema(
    {
        "id": _TEXT,
        "type": _TEXT,
        "state": _TEXT,
        "instructions": _TEXT,
        "candidates": pa.list_(_TEXT),
        "keys": pa.list_(_TEXT),
        "target": _SHARES,
        "split": _TEXT,
        "source": _TEXT,
        "source_split": _TEXT,
        "group_id": _TEXT,
        "source_subset": _TEXT,
        "source_ids": pa.list_(_TEXT),
        "raters": pa.int64(),
        "label_origin": _TEXT,
        "license": _TEXT,
    }
)
PROMPTS = pa.schema(
    {
        "id": _TEXT,
        "split": _TEXT,
        "source": _TEXT,
        "type": _TEXT,
        "prompt": _CHAT,
        "completion": _CHAT,
        "options": pa.list_(_TEXT),
        "target": _SHARES,
    }
)


def prompt(row: Row) -> list[dict[str, str]]:
    pairs = zip(row["keys"], row["candidates"], strict=True)
    options = "\n".join(f"- {key}" if key == text else f"- {key}: {text}" for key, text in pairs)
    text = (
        f"{row['instructions']}\n\n<state>\n{row['state']}\n</state>\n\n"
        f"Options:\n{options}\n\nReply with one option's key and nothing else."
    )
    return [{"role": "user", "content": text}]


def distribution(row: Row) -> list[float]:
    """One probability for each key, which a noul's target leaves implied."""
    target: list[float] = row["target"]
    return [1 - target[0], target[0]] if row["type"] == "noul" else target


def top_choice(row: Row) -> int:
    """The most voted position. The id breaks ties, so that they favour no position."""
    shares = distribution(row)
    enough = max(shares) - 1e-9
    tied = [n for n, share in enumerate(shares) if share > enough]
    return tied[int(row["id"][-8:], 16) % len(tied)]


def as_prompt(row: Row) -> dict[str, Any]:
    return {name: row[name] for name in ("id", "split", "source", "type")} | {
        "prompt": prompt(row),
        "completion": [{"role": "assistant", "content": row["keys"][top_choice(row)]}],
        "options": row["keys"],
        "target": distribution(row),
    }


def as_jev_request(row: Row) -> dict[str, Any]:
    """A Jev request with its label, as Kev's trainer reads it."""
    top, shares, kind = top_choice(row), distribution(row), row["type"]
    described = dict(zip(row["keys"], row["candidates"], strict=True))
    question = {
        "type": kind,
        "instructions": row["instructions"],
        "criteria": row["candidates"] if kind == "score" else described,
        "label": {"noul": bool(top), "choice": row["keys"][top], "score": top}[kind],
    }
    # Kev skips some augmentation for any question that has a target, so only soft ones get one.
    if max(shares) < 1:
        question["target"] = dict(zip(row["keys"], shares, strict=True))
    meta = {name: row[name] for name in ("id", "group_id", "source", "split")}
    return {"state": row["state"], "questions": {"decision": question}, "_meta": meta}
