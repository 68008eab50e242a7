"""Named columns from a table in any format, as text, so that every format gives the same rows."""

import csv
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

import msgspec
from python_calamine import CalamineError, CalamineWorkbook

from resources.errors import UsageError
from resources.tables.limits import MAX_LINE_BYTES
from resources.tables.records import (
    RECORD_FORMATS,
    bounded_lines,
    ending_of,
    read_records,
    readable,
    require_small,
)

# A cell is a list where the format has lists, as for several raters' labels in one field.
Cell = str | list[str]
Row = tuple[str, dict[str, Cell]]
_Grid = Iterable[tuple[int, Sequence[Any]]]

# Titles and notes may stand above the header.
HEADER_WITHIN = 50
_HEADER_BYTES = 1 << 20

csv.field_size_limit(MAX_LINE_BYTES)


def read_cells(path: Path, name: str, columns: Sequence[str]) -> Iterator[Row]:
    """Each row's place and its cells in `columns`. Rows with nothing in those are passed over."""
    readers = {".csv": _from_text, ".tsv": _from_text, ".xlsx": _from_workbook}
    read = readers.get(ending_of(name, (*readers, *RECORD_FORMATS)), _from_records)
    with readable(name):
        yield from (row for row in read(path, name, columns) if any(row[1].values()))


def fold(text: str) -> str:
    """The form in which names, labels and texts are compared."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for curly, straight in zip("‘’“”", "''\"\"", strict=True):
        text = text.replace(curly, straight)
    return " ".join(text.split())


def as_text(value: Any) -> str:
    match value:
        case str():
            lines = value.replace("\r\n", "\n").replace("\r", "\n")
            return unicodedata.normalize("NFC", lines).strip()
        case bytes():
            return as_text(value.decode())
        case None:
            return ""
        case float() if not math.isfinite(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return str(value.date())
        case bool() | dict() | list():
            return msgspec.json.encode(value, order="sorted").decode()
    return str(value)


def _from_records(path: Path, name: str, columns: Sequence[str]) -> Iterator[Row]:
    # A line may leave out a field that it has no value for, so only the whole file can lack one.
    seen: dict[str, str] = {}
    wanted = {column: fold(column) for column in columns}
    for place, record in read_records(path, name):
        seen |= {key: fold(key) for key in record.keys() - seen.keys()}
        folded = {seen[key]: value for key, value in record.items()}
        for column, key in wanted.items() if len(folded) < len(record) else ():
            if column not in record and sum(seen[field] == key for field in record) > 1:
                raise UsageError(f"{place}: two fields are named `{column}`")
        values = {column: record.get(column, folded.get(key)) for column, key in wanted.items()}
        yield (
            place,
            {
                column: list(map(as_text, value)) if isinstance(value, list) else as_text(value)
                for column, value in values.items()
            },
        )
    if not set(wanted.values()) <= set(seen.values()):
        raise _no_header(name, columns, [sorted(seen)])


def _from_text(path: Path, name: str, columns: Sequence[str]) -> Iterator[Row]:
    """The separator is the one under which some line names every column."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = bounded_lines(file, name)
        top, tried = list(islice(lines, HEADER_WITHIN)), []
        head = top[: sum(size <= _HEADER_BYTES for size in accumulate(map(len, top)))]
        for start in range(len(head)):
            for separator in ",;\t|":
                with suppress(csv.Error):
                    reader = _csv(head[start:], separator)
                    tried.append(header := next(reader))
                    if _names_all(header, columns):
                        above = start + reader.line_num
                        grid = _numbered(chain(top[above:], lines), separator, above, name)
                        yield from _under(header, grid, f"{name}, line", columns, ragged=False)
                        return
    if top and not head:
        raise UsageError(f"{name} has no header in its first {_HEADER_BYTES >> 20} MiB")
    raise _no_header(name, columns, tried)


def _csv(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)


def _numbered(lines: Iterable[str], separator: str, above: int, name: str) -> _Grid:
    reader, line = _csv(lines, separator), above + 1
    try:
        for cells in reader:
            # Files with tabs often have no quoting, and then a " at the start swallows rows.
            if separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                raise csv.Error("it seems to run on over several rows")
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise UsageError(f"{name}, line {line}: a quote is stray or not closed ({error})") from None


def _from_workbook(path: Path, name: str, columns: Sequence[str]) -> Iterator[Row]:
    require_small(path, name)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {title: _sheet(book, title) for title in book.sheet_names}
    except CalamineError as error:
        raise UsageError(f"{name} is not an Excel workbook that can be read: {error}") from None
    tops = {t: [list(map(as_text, row)) for row in s[:HEADER_WITHIN]] for t, s in sheets.items()}
    starts = {
        title: next(n for n, row in enumerate(top) if _names_all(row, columns))
        for title, top in tops.items()
        if any(_names_all(row, columns) for row in top)
    }
    if not starts:
        raise _no_header(name, columns, [row for top in tops.values() for row in top])
    if len(starts) > 1:
        raise UsageError(f"{name}: the sheets {', '.join(starts)} all have these columns; keep one")
    ((title, start),) = starts.items()
    grid = enumerate(sheets[title][start + 1 :], start + 2)
    yield from _under(tops[title][start], grid, f"{name}, row", columns, ragged=True)


def _sheet(book: CalamineWorkbook, title: str) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=True)
    rows = sheet.to_python(skip_empty_area=False)
    # A cell merged down over several rows, such as their group, is stored for the first alone.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _names_all(header: Sequence[str], columns: Sequence[str]) -> bool:
    return set(map(fold, columns)) <= set(map(fold, header))


def _under(
    header: Sequence[str], grid: _Grid, unit: str, columns: Sequence[str], *, ragged: bool
) -> Iterator[Row]:
    names = list(map(fold, header))
    if twice := [column for column in columns if names.count(fold(column)) > 1]:
        raise UsageError(f"{unit.rpartition(',')[0]}: two columns are named `{twice[0]}`")
    positions = {column: names.index(fold(column)) for column in columns}
    # Every row may end in a spare separator, but if only some do, their cells have shifted.
    first_of_width: dict[int, int] = {}
    for number, cells in grid:
        if not ragged and len(cells) >= len(header) and any(cells):
            first_of_width.setdefault(len(cells), number)
        if len(first_of_width) > 1 or (not ragged and "".join(cells[len(header) :]).strip()):
            widest = max(first_of_width)
            raise UsageError(
                f"{unit} {first_of_width[widest]} has {widest} cells and the header has "
                f"{len(header)}; put quotes around text that holds the separator"
            )
        row = {
            name: as_text(cells[at]) if at < len(cells) else "" for name, at in positions.items()
        }
        # Files that were joined end to end repeat their header.
        if any(len(row[name]) > 200 or fold(row[name]) != fold(name) for name in row):
            yield f"{unit} {number}", dict(row)


def _no_header(name: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> UsageError:
    wanted = set(map(fold, columns))
    best = max(rows, key=lambda row: (len(wanted & set(map(fold, row))), len(row) > 1), default=[])
    if not any(best):
        return UsageError(f"{name} has no rows")
    missing = next(column for column in columns if fold(column) not in map(fold, best))
    found = ", ".join(cell[:40] for cell in best[:20] if cell)
    return UsageError(f"{name} has no column `{missing}`; its columns seem to be: {found}")
