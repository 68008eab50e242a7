"""The data files of a Hugging Face dataset folder, and the front matter that lists them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml

from resources.background import Background
from resources.fingerprints import checksum, fingerprint
from resources.releases.lines import json_lines

Record = dict[str, Any]


def parquet_path(folder: Path, config: str, split: str) -> Path:
    return folder / "data" / config / f"{split}-00000-of-00001.parquet"


def raw_path(folder: Path, name: str) -> Path:
    return folder / "raw" / f"{name}.jsonl"


class ConfigWriter:
    """Writes a config's parquet files and its raw JSON Lines.

    An empty split gets no file, because one would make the whole config fail to load.
    """

    def __init__(self, folder: Path, config: str, columns: pa.Schema) -> None:
        self._folder, self._config, self._columns = folder, config, columns
        self._writers: dict[str, pq.ParquetWriter] = {}
        self._files = ExitStack()
        self.rows_by_split: Counter[str] = Counter()

    def __enter__(self) -> Self:
        raw = raw_path(self._folder, self._config)
        raw.parent.mkdir(exist_ok=True)
        self._raw = self._files.enter_context(raw.open("wb"))
        self._background = Background()
        return self

    def __exit__(self, *failure: Any) -> None:
        with self._files:
            self._background.__exit__(*failure)

    def write(self, batch: pa.Table, records: Iterable[Record]) -> None:
        """`records` are the batch's rows, as the raw file shows them."""
        self._background.run(self._save, batch, json_lines(records))

    def _save(self, batch: pa.Table, lines: bytes) -> None:
        self._raw.write(lines)
        for split in batch["split"].unique().to_pylist():
            if split not in self._writers:
                self._writers[split] = self._files.enter_context(self._open(split))
            part = batch.filter(pc.equal(batch["split"], split))
            self._writers[split].write_table(part.cast(self._columns))
            self.rows_by_split[split] += len(part)

    def _open(self, split: str) -> pq.ParquetWriter:
        path = parquet_path(self._folder, self._config, split)
        path.parent.mkdir(parents=True, exist_ok=True)
        # Long texts seldom repeat, and zstd does as well as a dictionary on the short ones.
        return pq.ParquetWriter(
            path, self._columns, compression="zstd", use_dictionary=False, write_statistics=False
        )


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
