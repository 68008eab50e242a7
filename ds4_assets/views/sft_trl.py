"""Conversations that TRL's SFTTrainer takes as they are: whole, or a turn at a time."""

from collections.abc import Iterator

import pyarrow as pa
from msgspec.json import decode

from ds4_assets.views.parsed_arguments import with_objects, with_strings
from ds4_assets.views.view import (
    COUNT,
    JSON_LIST,
    LENGTH,
    TEXT,
    Row,
    RowView,
    Transcript,
    by_column,
)

_HEAD = {"id": TEXT, "split": TEXT}
_TAIL = {"tools": JSON_LIST, "source": TEXT, "domain": TEXT, LENGTH: COUNT}
WHOLE = pa.schema(_HEAD | {"messages": JSON_LIST} | _TAIL)
TURNS = pa.schema(_HEAD | {"prompt": JSON_LIST, "completion": JSON_LIST} | _TAIL)


def _whole(rows: pa.Table) -> Iterator[Row]:
    for row in rows.select(WHOLE.names[:-1]).to_pylist():
        if messages := with_objects(row["messages"]):
            yield row | {"messages": messages, LENGTH: 0}


def _turns(rows: pa.Table) -> Iterator[Row]:
    for row in _whole(rows.filter(rows["n_assistant_turns"].to_numpy() > 1)):
        messages = [decode(text) for text in row["messages"]]
        spoken = [n for n, message in enumerate(messages) if message["role"] == "assistant"]
        if not any(message["role"] == "user" for message in messages[spoken[0] :]):
            continue
        for turn, at in enumerate(spoken, 1):
            parts = {"prompt": row["messages"][:at], "completion": row["messages"][at : at + 1]}
            yield row | parts | {"id": f"{row['id']}/{turn}"}


def _restore_turn(row: Row, canonical: Row) -> Transcript:
    shown = with_strings(row["prompt"] + row["completion"])
    rest = canonical["messages"][len(shown) :]
    return Transcript(canonical["ground_truth_json"], shown + rest, row["tools"])


SFT_TRL = RowView(
    name="sft_trl",
    description="Conversations with tool arguments as objects, for TRL and most chat templates.",
    columns=WHOLE,
    select=lambda rows: by_column(_whole(rows), WHOLE),
    restore=lambda row, canonical: Transcript(
        canonical["ground_truth_json"], with_strings(row["messages"]), row["tools"]
    ),
    conversations=lambda row: [row["messages"]],
    one_to_one=False,
)
SFT_TRL_TURNS = RowView(
    name="sft_trl_turns",
    description="Dialogues one assistant turn at a time, so that no template drops its reasoning.",
    columns=TURNS,
    select=lambda rows: by_column(_turns(rows), TURNS),
    restore=_restore_turn,
    excerpt=True,
    conversations=lambda row: [row["prompt"] + row["completion"]],
    one_to_one=False,
)
