"""What an adapter makes of a source: one item for each decision in it, kept or dropped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
from xxhash import xxh3_128_hexdigest

from resources.tables.cells import fold

_TEXT = pa.string()
COLUMNS = pa.schema(
    {
        # Equal for items that ask the same question of the same state. Empty once dropped.
        "id": _TEXT,
        "source": _TEXT,
        "source_subset": _TEXT,
        "source_split": _TEXT,
        "source_id": _TEXT,
        # Why the item gives no decision; empty if it does.
        "dropped": _TEXT,
        "type": _TEXT,
        "state": _TEXT,
        "instructions": _TEXT,
        "candidates": pa.list_(_TEXT),
        "keys": pa.list_(_TEXT),
        "target": pa.list_(pa.float64()),
        "raters": pa.int64(),
        # The target in a form that is equal for repeats that agree, and a hash of the exact state.
        "judgment": _TEXT,
        "wording": _TEXT,
        # Items that share a link are in one group.
        "links": pa.list_(_TEXT),
    }
)

Item = dict[str, Any]


@dataclass(frozen=True)
class Question:
    type: str
    instructions: str
    # Descriptions by key. A score's keys are its positions; a noul's are "false" and "true".
    options: Mapping[str, str]

    @cached_property
    def signature(self) -> str:
        options = (fold(text) for pair in self.options.items() for text in pair)
        return digest(self.type, self.instructions, *options)

    def target(self, votes: Sequence[float]) -> list[float]:
        """Votes for each option as frequencies: disagreement is kept, not resolved."""
        shares = [vote / sum(votes) for vote in votes]
        return shares[1:] if self.type == "noul" else shares


def score_question(instructions: str, levels: Iterable[str]) -> Question:
    return Question("score", instructions, {str(n): level for n, level in enumerate(levels)})


@dataclass(frozen=True)
class Origin:
    source: str
    subset: str
    split: str
    id: str
    links: Sequence[str]

    def decision(
        self,
        question: Question,
        state: str,
        votes: Sequence[float],
        identity: Sequence[str],
        *,
        mirrored: bool = False,
    ) -> Item:
        """`identity` is the state as repeats are recognized by. A `mirrored` item shows the same
        two options as that identity, the other way round.
        """
        target = question.target(votes)
        return self.dropped("") | {
            "id": f"jd-{digest(question.signature, *identity)[:24]}",
            "type": question.type,
            "state": state,
            "instructions": question.instructions,
            "candidates": list(question.options.values()),
            "keys": list(question.options),
            "target": target,
            "raters": round(sum(votes)),
            "judgment": " ".join(f"{p:.9f}" for p in (target[::-1] if mirrored else target)),
            "wording": digest(state),
        }

    def dropped(self, reason: str) -> Item:
        # It keeps its links: a held-out row that is unusable still keeps its prompt out of train.
        return _BLANK | {
            "source": self.source,
            "source_subset": self.subset,
            "source_split": self.split,
            "source_id": self.id,
            "dropped": reason,
            "links": [link for link in self.links if link],
        }


_BLANK: Item = {field.name: "" if field.type == _TEXT else [] for field in COLUMNS} | {"raters": 0}


def digest(*parts: str) -> str:
    return xxh3_128_hexdigest("\0".join(parts).encode())


def text_link(*texts: str) -> str:
    """The link between equal texts, whatever their source, case or spacing."""
    folded = fold(" ".join(texts))
    return digest(folded) if folded else ""


def tagged(parts: Iterable[tuple[str, str]]) -> str:
    """Several texts as one state."""
    return "\n".join(f"<{name}>\n{text}\n</{name}>" for name, text in parts)
