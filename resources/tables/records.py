"""Files whose rows name their own fields: JSON Lines, a JSON array and parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import msgspec
from isal import igzip, isal_zlib

from resources.errors import UsageError
from resources.tables.limits import (
    MAX_LINE_BYTES,
    MAX_WHOLE_FILE_BYTES,
    TOO_LONG,
    JsonError,
    parse_json,
)

_JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz")
RECORD_FORMATS = (*_JSON_LINES, ".json", ".parquet")
# isal's stubs call this class an instance.
_ZipError: Any = isal_zlib.error


def read_records(path: Path, name: str, shape: Any = dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each row as `shape`, with its place, such as "train.jsonl, line 7".

    `name` is what the user calls the file; its ending says the format.
    """
    ending = ending_of(name, RECORD_FORMATS)
    with readable(name):
        if ending in _JSON_LINES:
            yield from _json_lines(path, name, shape, zipped=ending.endswith(".gz"))
            return
        for number, row in enumerate((_array if ending == ".json" else _parquet)(path, name), 1):
            place = f"{name}, row {number}"
            try:
                yield place, msgspec.convert(row, shape, strict=False)
            except msgspec.ValidationError as error:
                raise UsageError(f"{place}: {error}") from None


def ending_of(name: str, formats: tuple[str, ...]) -> str:
    for ending in filter(name.lower().endswith, formats):
        return ending
    raise UsageError(f"{name}: the name must end in one of {', '.join(formats)}")


@contextmanager
def readable(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    except (EOFError, igzip.BadGzipFile, _ZipError) as error:
        raise UsageError(f"{name} is cut off or damaged: {error}") from None
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise UsageError(f"{name}: {error.strerror}") from None


def bounded_lines(file: TextIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), ""), 1):
        if len(line) > MAX_LINE_BYTES:
            raise UsageError(f"{name}, line {number}: {TOO_LONG}")
        yield line


def require_small(path: Path, name: str) -> None:
    if path.stat().st_size > MAX_WHOLE_FILE_BYTES:
        raise UsageError(
            f"{name} is over {MAX_WHOLE_FILE_BYTES >> 20} MiB, too large to read whole; "
            "save it as JSON Lines or parquet"
        )


def _json_lines(path: Path, name: str, shape: Any, *, zipped: bool) -> Iterator[tuple[str, Any]]:
    opener: Any = igzip.open if zipped else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(bounded_lines(file, name), 1):
            if line.isspace():
                continue
            place = f"{name}, line {number}"
            try:
                yield place, parse_json(line, shape)
            except JsonError as error:
                hint = "; if the file is one array, name it .json" * line.startswith("[")
                raise UsageError(f"{place}: {error}{hint}") from None


def _array(path: Path, name: str) -> Iterator[Any]:
    require_small(path, name)
    text = path.read_text(encoding="utf-8-sig")
    try:
        yield from parse_json(text, list[Any])
    except JsonError as error:
        hint = "; if it has one object a line, name it .jsonl" * text.startswith("{")
        raise UsageError(f"{name}: {error}{hint}") from None


def _parquet(path: Path, name: str) -> Iterator[Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(1024):
                yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise UsageError(f"{name} is cut off or is not a parquet file: {error}") from None
