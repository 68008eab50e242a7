"""Reading a release's data files back, and finding where they disagree with each other."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
import xxhash
import yaml

from resources.errors import ProofsetError
from resources.releases.dataset import Record, parquet_path, raw_path, raw_records
from resources.releases.lines import json_lines


@dataclass(frozen=True)
class Folder:
    path: Path

    def read(self, config: str, split: str) -> Iterator[pa.Table]:
        """A split's rows in batches; none where the split is empty and so has no file."""
        path = parquet_path(self.path, config, split)
        if not path.exists():
            return
        try:
            with pq.ParquetFile(path) as file:
                for group in range(file.num_row_groups):
                    yield file.read_row_group(group, use_threads=False)
        except (pa.ArrowException, OSError) as error:
            raise ProofsetError(f"{path} cannot be read: {error}") from None

    def splits(self, config: str) -> list[str]:
        files = (self.path / "data" / config).glob("*.parquet")
        return sorted(path.name.partition("-")[0] for path in files)

    def check_layout(
        self, columns: Mapping[str, pa.Schema], counts: Mapping[str, Mapping[str, int]]
    ) -> dict[str, str]:
        """What is wrong with each data file, given each config's columns and rows by split."""
        due = {
            parquet_path(self.path, config, split): (config, split, rows)
            for config in columns
            for split, rows in counts.get(config, {}).items()
        }
        found = {path for path in (self.path / "data").rglob("*") if path.is_file()}
        problems = dict.fromkeys(found - due.keys(), "is not a split that the manifest counts")
        for path, (config, split, rows) in due.items():
            if problem := _fault_in(path, columns[config], split, rows):
                problems[path] = problem
        if self._listed() != {(c, s, path) for path, (c, s, _) in due.items()}:
            problems[self.path / "README.md"] = "does not list exactly the release's data files"
        return {path.relative_to(self.path).as_posix(): text for path, text in problems.items()}

    def check_raw(
        self, config: str, columns: pa.Schema, to_raw: Callable[[Record], Record] | None = None
    ) -> dict[str, str]:
        """The lines of a config's raw file that are not its parquet rows, and the reverse."""
        path = raw_path(self.path, config)
        due = Counter(
            xxhash.xxh3_128_digest(line)
            for split in self.splits(config)
            for batch in self.read(config, split)
            for line in json_lines(raw_records(batch, columns, to_raw)).splitlines()
        )
        if not path.exists():
            return {path.name: "is missing"}
        problems = {}
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                key = xxhash.xxh3_128_digest(line.rstrip(b"\r\n"))
                if due[key] <= 0:
                    problems[f"{path.name}, line {number}"] = "is not a row of the parquet files"
                due[key] -= 1
        if not problems and (missing := (+due).total()):
            problems[path.name] = f"lacks {missing:,} of the parquet files' rows"
        return problems

    def _listed(self) -> set[tuple[str, str, Path]]:
        """The files that `load_dataset` would read, by the card's header."""
        try:
            header = (self.path / "README.md").read_text(encoding="utf-8").split("---\n")[1]
            card = msgspec.convert(yaml.safe_load(header), _Card)
        except (OSError, ValueError, IndexError, yaml.YAMLError):
            return set()
        return {
            (config.config_name, file["split"], self.path / file["path"])
            for config in card.configs
            for file in config.data_files
        }


class _Config(msgspec.Struct):
    config_name: str
    data_files: list[dict[str, str]]


class _Card(msgspec.Struct):
    configs: list[_Config]


def _fault_in(path: Path, columns: pa.Schema, split: str, rows: int) -> str | None:
    try:
        found = pq.read_schema(path)
        if found.names != columns.names:
            return f"has the columns {found.names}"
        if wrong := [item for item in found if item.type != columns.field(item.name).type]:
            return f"has {wrong[0].name} as {wrong[0].type}"
        splits = pq.read_table(path, columns=["split"])["split"]
    except (pa.ArrowException, OSError) as error:
        return f"cannot be read: {error}"
    if len(splits) != rows:
        return f"has {len(splits):,} rows, and the manifest counts {rows:,}"
    return None if splits.unique().to_pylist() == [split] else "holds rows of another split"
