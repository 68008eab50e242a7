"""The stages that cross sources: splits and token counts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from judgment_assets.corpus import Corpus
from judgment_assets.grouping import Brief, decide
from judgment_assets.views import DECISIONS, prompt
from resources.chat_tokenizer import ChatTokenizer

TOKEN_COLUMNS = pa.schema(
    {name: pa.string() for name in ("id", "split", "source", "type")} | {"tokens": pa.int64()}
)
_ADDED = ("split", "group_id", "source_ids")


@dataclass(frozen=True)
class Splits:
    batches: Iterator[pa.Table]
    # For each source, how many of its items were read, kept, and dropped for each reason.
    accounts: dict[str, dict[str, object]]


def make_splits(corpus: Corpus) -> Splits:
    """Decided on everything but the text, which is then streamed through in order of id."""
    tables = {name: corpus.warehouse.table("adapted", name) for name in corpus.sources}
    briefs = {
        name: [
            brief
            for batch in table.batches(", ".join(Brief._fields))
            for brief in map(Brief, *batch.to_pydict().values())
        ]
        for name, table in tables.items()
    }
    decided = iter(decide([brief for listed in briefs.values() for brief in listed]))
    fates = {name: [next(decided) for _ in listed] for name, listed in briefs.items()}

    def batches() -> Iterator[pa.Table]:
        for name, table in tables.items():
            for batch in table.in_order("id"):
                own = [fates[name][position] for position in batch["rowid"].to_pylist()]
                kept = batch.filter(pa.array([not fate["dropped"] for fate in own], pa.bool_()))
                added = {key: [f[key] for f in own if not f["dropped"]] for key in _ADDED}
                added |= {key: [text] * len(kept) for key, text in corpus.provenance(name).items()}
                columns = {
                    key: added[key] if key in added else kept[key] for key in DECISIONS.names
                }
                yield pa.table(columns, schema=DECISIONS)

    accounts: dict[str, dict[str, object]] = {
        name: {
            "read": len(own),
            "kept": sum(not fate["dropped"] for fate in own),
            "dropped": dict(sorted(Counter(f["dropped"] for f in own if f["dropped"]).items())),
        }
        for name, own in fates.items()
    }
    return Splits(batches(), accounts)


def count_tokens(corpus: Corpus, tokenizer: ChatTokenizer) -> Iterator[pa.Table]:
    for batch in corpus.warehouse.table("splits").batches():
        texts = [
            tokenizer.render(prompt(row), add_generation_prompt=True, enable_thinking=False)
            for row in batch.to_pylist()
        ]
        counts = pa.array(tokenizer.count(texts), pa.int64())
        yield batch.select(TOKEN_COLUMNS.names[:-1]).append_column("tokens", counts)
