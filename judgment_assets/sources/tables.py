"""A user's own labelled table, as decisions of any of the three types."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import regex

from judgment_assets.items import Item, Origin, Question, digest, score_question, tagged, text_link
from resources.errors import UsageError
from resources.settings import TableSettings
from resources.settings.judgment import MAX_CANDIDATES, NO, SPLITS, YES
from resources.tables.cells import Cell, as_text, fold, read_cells

_SPLITS = {name: name for name in SPLITS} | {
    "training": "train",
    "testing": "test",
    "calib": "calibration",
    **dict.fromkeys(("val", "valid", "dev"), "validation"),
}
# How spreadsheets and data frames write a missing value. A listed candidate may be one of these.
_MISSING = {"", "n/a", "#n/a", "na", "nan", "null", "-", "–", "—", "?"}
_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")
_NUMBER = re.compile(r"[\d.,]+")
# A list or an object saved as text, a spreadsheet's error, and NA, which may be a place or a gap.
_DOUBTFUL = re.compile(r"\[.*\]|\{.*\}|#[A-Z/0]+[!?]|NA", re.DOTALL)
# Punctuation, spaces, accents and invisible marks, but not those of -1, 1.5, A-, C# or 5%.
_INCIDENTAL = regex.compile(r"(?!(?<!\pL).\d|-$|[#%])[\pP\pZ\p{Cf}`\u0300-\u036f]")
_NO_LABEL = "may not be meant as a label"


class _Row(NamedTuple):
    place: str
    origin: Origin
    state: list[str]
    labels: list[str]
    rater: str


def adapt(table: TableSettings, files: Mapping[str, Path]) -> Iterator[Item]:
    rows = [row for split, path in files.items() for row in _read(table, split, path)]
    question, positions = _question(table, rows)
    ratings: defaultdict[str, list[tuple[_Row, list[int]]]] = defaultdict(list)
    for row in rows:
        chosen = [
            _position(row, label, positions) for label in row.labels if _is_given(label, positions)
        ]
        if not any(row.state):
            yield row.origin.dropped("empty_text")
        elif not chosen:
            yield row.origin.dropped("no_label")
        else:
            ratings[digest(*map(fold, row.state))].append((row, chosen))
    for identity, rated in ratings.items():
        pooled = _pool(rated, question) if table.rater else None
        for row, chosen in rated:
            if table.rater and not pooled:
                yield row.origin.dropped("conflicting_labels")
                continue
            votes = pooled or [chosen.count(n) for n in range(len(question.options))]
            shown = tagged(zip(table.state, row.state, strict=True))
            state = shown if len(row.state) > 1 else row.state[0]
            yield row.origin.decision(question, state, votes, [identity])


def _read(table: TableSettings, split: str, path: Path) -> Iterator[_Row]:
    name, count = str(table.paths[split]), 0
    for place, cells in read_cells(path, name, table.columns):
        state = [_one(cells[column]) for column in table.state]
        labels = [label for column in table.label for label in _several(cells[column])]
        origin = Origin(table.name, "table", split, "", [text_link(*state)])
        if table.group and (group := _key(_one(cells[table.group]))) not in _MISSING:
            origin = replace(origin, links=[*origin.links, digest("group", table.name, group)])
        # A footer or a note has neither a label nor a split.
        given = _one(cells[table.split_column]) if table.split_column else split
        if fold(given) in _SPLITS:
            origin = replace(origin, split=_SPLITS[fold(given)])
        elif given or any(labels):
            known = ", ".join(SPLITS)
            raise UsageError(f"{place}: the split is {given[:80]!r}, and must be one of {known}")
        rater = _key(_one(cells[table.rater])) if table.rater else ""
        if table.rater and any(labels) and not rater:
            raise UsageError(f"{place}: `{table.rater}` is empty")
        count += any(labels) and any(state)
        yield _Row(place, origin, state, labels, rater)
    if not count:
        raise UsageError(f"{name} has no row with both a text and a label")


def _question(table: TableSettings, rows: list[_Row]) -> tuple[Question, dict[str, int]]:
    """The question, and the position of the option that each label means."""
    given = table.candidates
    if not given and table.type == "noul":
        positions = {word: n for n, words in enumerate((NO, YES)) for word in words}
        return Question("noul", table.instructions, {"false": "No", "true": "Yes"}), positions
    options = {key: text or key for key, text in (given or _found(table, rows)).items()}
    if table.type == "noul" and next(iter(options)) == table.yes:
        options = dict(reversed(options.items()))
    positions = {_key(key): n for n, key in enumerate(options)}
    if len(positions) < len(options):
        raise UsageError(f"{table.name}: two `candidates` differ only in case or spacing")
    if table.type == "score":
        return score_question(table.instructions, options.values()), positions
    if table.type == "noul":
        options = dict(zip(("false", "true"), options.values(), strict=True))
    return Question(table.type, table.instructions, options), positions


def _found(table: TableSettings, rows: list[_Row]) -> dict[str, str]:
    """The labels in the table, each in its most common spelling."""
    spellings = Counter(_plain(label) for row in rows if any(row.state) for label in row.labels)
    best: dict[str, str] = {}
    # Among equally common spellings the shorter wins, and then lower case, so that the order of
    # rows changes nothing.
    for label in sorted(spellings, key=lambda s: (spellings[s], -len(s), s), reverse=True):
        if _key(label) not in _MISSING:
            best.setdefault(_key(label), label)
    doubts = _doubts(best)
    for place, label in ((r.place, text) for r in rows if any(r.state) for text in r.labels):
        if doubt := _NO_LABEL if _DOUBTFUL.fullmatch(label) else doubts.get(_key(label)):
            raise UsageError(
                f"{place}: {label[:80]!r} {doubt}. Correct it, or list the `candidates`."
            )
    if not 2 <= len(best) <= MAX_CANDIDATES:
        raise UsageError(
            f"{table.name}: `{table.label[0]}` holds {len(best):,} different label(s), and a "
            f"choice has 2 to {MAX_CANDIDATES}. Check the column, or list the `candidates`."
        )
    return {best[key]: "" for key in sorted(best)}


def _doubts(labels: Mapping[str, str]) -> dict[str, str]:
    """Why a label may not be a class of its own, by its key. The most common comes first."""
    doubts: dict[str, str] = {}
    first: dict[str, str] = {}
    for key, label in labels.items():
        bare = _INCIDENTAL.sub("", unicodedata.normalize("NFD", key))
        if bare and bare in _MISSING:
            doubts[key] = _NO_LABEL
        elif (twin := first.setdefault(bare, label)) != label:
            doubts[key] = f"differs from {twin[:80]!r} only in punctuation, spaces or accents"
    numbers = [key for key in labels if _NUMBER.fullmatch(key)]
    # The one number among words is a footer's total.
    if len(numbers) == 1 and len(labels) > 2:
        doubts[numbers[0]] = _NO_LABEL
    return doubts


def _pool(rated: list[tuple[_Row, list[int]]], question: Question) -> list[int] | None:
    """Votes over the rows of one state, or None if a rater contradicts themselves."""
    votes: dict[str, list[int]] = {}
    if any(votes.setdefault(row.rater, chosen) != chosen for row, chosen in rated):
        return None
    everyone = [position for chosen in votes.values() for position in chosen]
    return [everyone.count(n) for n in range(len(question.options))]


def _is_given(label: str, positions: Mapping[str, int]) -> bool:
    return _key(label) in positions or _key(label) not in _MISSING


def _position(row: _Row, label: str, positions: Mapping[str, int]) -> int:
    if _key(label) not in positions:
        known = ", ".join(list(positions)[:20])
        raise UsageError(f"{row.place}: the label {label[:80]!r} is not one of {known}")
    return positions[_key(label)]


def _plain(label: str) -> str:
    # A column with gaps is often saved as 3.0 where it means 3.
    whole = _WHOLE.fullmatch(label)
    return whole[1] if whole else " ".join(label.split())


def _key(label: str) -> str:
    return fold(_plain(label))


def _one(cell: Cell) -> str:
    return cell if isinstance(cell, str) else as_text("\n".join(cell))


def _several(cell: Cell) -> list[str]:
    return [cell] if isinstance(cell, str) else cell
