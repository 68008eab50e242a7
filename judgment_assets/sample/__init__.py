"""The starter's sample: made-up, model-labelled rows in the five sources' own layouts."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

SAMPLE = Path(__file__).with_name("rows.json")


def write_sample(folder: Path) -> None:
    for name, rows in json.loads(SAMPLE.read_bytes()).items():
        write_rows(folder / name, rows)


def write_rows(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    """In the format that the name gives, and the same bytes every time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        import pyarrow as pa
        import pyarrow.parquet as pq

        pq.write_table(pa.Table.from_pylist(list(rows)), path)
    elif path.suffix == ".json":
        path.write_text(json.dumps(list(rows)), encoding="utf-8")
    else:
        with (
            gzip.GzipFile(path, "wb", 1, mtime=0)
            if path.suffix == ".gz"
            else path.open("wb") as file
        ):
            file.writelines(json.dumps(row).encode() + b"\n" for row in rows)
