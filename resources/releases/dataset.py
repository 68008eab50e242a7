"""The data files of a Hugging Face dataset folder, and the front matter that lists them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml

from resources.fingerprints import checksum, fingerprint
from resources.releases.lines import json_lines

Record = dict[str, Any]


def parquet_path(folder: Path, config: str, split: str) -> Path:
    return folder / "data" / config / f"{split}-00000-of-00001.parquet"


def raw_path(folder: Path, name: str) -> Path:
    return folder / "raw" / f"{name}.jsonl"


def write_config(
    folder: Path,
    config: str,
    columns: pa.Schema,
    batches: Iterable[pa.Table],
    to_raw: Callable[[Record], Record] | None = None,
) -> dict[str, int]:
    """Write a config's parquet files and its raw JSON Lines; return the rows in each split.

    An empty split gets no file, because one would make the whole config fail to load.
    """
    counts: Counter[str] = Counter()
    raw_path(folder, config).parent.mkdir(exist_ok=True)
    with ExitStack() as stack:
        raw = stack.enter_context(raw_path(folder, config).open("wb"))
        writers: dict[str, pq.ParquetWriter] = {}
        for batch in batches:
            raw.write(json_lines(raw_records(batch, columns, to_raw)))
            for split in batch["split"].unique().to_pylist():
                if split not in writers:
                    path = parquet_path(folder, config, split)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    writer = pq.ParquetWriter(path, columns, compression="zstd")
                    writers[split] = stack.enter_context(writer)
                part = batch.filter(pc.equal(batch["split"], split))
                writers[split].write_table(part.cast(columns))
                counts[split] += len(part)
    return dict(counts)


def raw_records(
    batch: pa.Table, columns: pa.Schema, to_raw: Callable[[Record], Record] | None = None
) -> Iterator[Record]:
    """Rows in which the JSON columns will be written nested, and not as strings."""
    single = [field.name for field in columns if field.type == pa.json_()]
    listed = [field.name for field in columns if field.type == pa.list_(pa.json_())]
    for record in batch.to_pylist():
        for name in single:
            record[name] = msgspec.Raw(record[name])
        for name in listed:
            record[name] = [msgspec.Raw(item) for item in record[name]]
        yield to_raw(record) if to_raw else record


def front_matter(
    folder: Path, configs: Mapping[str, Sequence[str]], default: str, **fields: Any
) -> str:
    """The card's YAML header. `configs` gives the splits that each has files for."""
    entries = []
    for config, splits in configs.items():
        paths = {split: parquet_path(folder, config, split) for split in splits}
        files = [{"split": s, "path": p.relative_to(folder).as_posix()} for s, p in paths.items()]
        # `datasets` keys its cache on this header, and would otherwise serve the old rows.
        content = fingerprint([checksum(path) for path in paths.values()])
        entry = {"config_name": config, "description": f"content {content}", "data_files": files}
        if files:
            entries.append(entry | ({"default": True} if config == default else {}))
    return f"---\n{yaml.safe_dump(fields | {'configs': entries}, sort_keys=False)}---\n"
