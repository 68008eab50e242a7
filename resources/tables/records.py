"""Files whose rows name their own fields: JSON Lines, a JSON array and parquet."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from resources.errors import UsageError

JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz")
RECORD_FORMATS = (*JSON_LINES, ".json", ".parquet")
MAX_LINE_BYTES = 16 << 20


def read_records(path: Path, name: str, shape: Any = dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each row as `shape`, with its place, such as "train.jsonl, line 7".

    `name` is what the user calls the file; its ending says the format.
    """
    lower = name.lower()
    if not lower.endswith(RECORD_FORMATS):
        raise UsageError(f"{name}: the name must end in one of {', '.join(RECORD_FORMATS)}")
    place = name
    with readable(name):
        try:
            if lower.endswith(JSON_LINES):
                decoder = msgspec.json.Decoder(shape, strict=False)
                for place, line in _lines(path, name):
                    yield place, decoder.decode(line)
                return
            rows = _parquet(path, name) if lower.endswith(".parquet") else _array(path)
            for number, row in enumerate(rows, 1):
                place = f"{name}, row {number}"
                yield place, msgspec.convert(row, shape, strict=False)
        except (msgspec.DecodeError, RecursionError) as error:
            hint = "; if it has one object a line, name it .jsonl" * place.lower().endswith(".json")
            raise UsageError(f"{place}: {error}{hint}") from None


@contextmanager
def readable(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UsageError(f"{name} is cut off or damaged: {error}") from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UsageError(f"{name}: {error.strerror}") from None


def _lines(path: Path, name: str) -> Iterator[tuple[str, str]]:
    opener: Any = gzip.open if name.lower().endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), ""), 1):
            if len(line) > MAX_LINE_BYTES:
                raise UsageError(f"{name}, line {number} is over {MAX_LINE_BYTES >> 20} MiB")
            if not line.isspace():
                yield f"{name}, line {number}", line


def _array(path: Path) -> list[Any]:
    return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=list[Any])


def _parquet(path: Path, name: str) -> Iterator[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(1024):
                yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise UsageError(f"{name} is cut off or is not a parquet file: {error}") from None
