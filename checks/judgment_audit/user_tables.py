"""Users' tables, from their cells and the description in the source manifest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from checks.judgment_audit.facts import Fact, element, loose, mark, tally, ties

Cells = Mapping[str, str | list[str]]

_ABSENT = {"", "n/a", "#n/a", "na", "nan", "null", "-", "–", "—", "?"}
_YES, _NO = {"true", "yes", "1", "t", "y"}, {"false", "no", "0", "f", "n"}
_SPLIT_BY_START = {"tr": "train", "va": "validation", "de": "validation", "ca": "calibration"} | {
    "te": "test",
    "ch": "challenge",
}


def label_key(label: str) -> str:
    text = loose(label)
    whole, _, decimals = text.replace(",", ".").partition(".")
    return whole if whole.removeprefix("-").isdecimal() and decimals in ("0", "00") else text


def listed_options(table: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """The label, key and description of each listed candidate."""
    pairs = [(label_key(label), text or label) for label, text in table["candidates"].items()]
    truths = {label_key(table["true_label"])} if table["true_label"] else _YES
    if table["type"] == "noul":
        pairs.sort(key=lambda pair: pair[0] in truths)
    keys = {"noul": ["false", "true"], "score": [str(n) for n in range(len(pairs))]}
    own = keys.get(table["type"], [label for label, _ in pairs])
    return [(label, key, text) for (label, text), key in zip(pairs, own, strict=False)]


def table_facts(table: Mapping[str, Any], rows: Iterable[tuple[str, Cells]]) -> Iterator[Fact]:
    """`rows` are each row's cells, with the split that its file holds."""
    meaning = {label: key for label, key, _ in listed_options(table)}
    if table["type"] == "noul" and not meaning:
        meaning = dict.fromkeys(_YES, "true") | dict.fromkeys(_NO, "false")
    usable = []
    ballots: defaultdict[int, set[tuple[str, ...]]] = defaultdict(set)
    for split, cells in rows:
        flat = {k: v if isinstance(v, str) else "\n".join(v).strip() for k, v in cells.items()}
        texts = [flat[column] for column in table["state"]]
        group = label_key(flat.get(table["group"], ""))
        together = ties(loose(" ".join(texts))) + (mark(table["name"], group),) * (
            group not in _ABSENT
        )
        named = _SPLIT_BY_START.get(loose(flat.get(table["split_column"], ""))[:2], split)
        fact = Fact("table", named, together)
        given = (cells[column] for column in table["label"])
        labels = [
            label_key(one) for cell in given for one in ([cell] if isinstance(cell, str) else cell)
        ]
        votes = [meaning.get(one, one) for one in labels if one in meaning or one not in _ABSENT]
        if not (any(texts) and votes):
            yield fact
            continue
        shown = texts[0] if len(texts) == 1 else "\n".join(map(element, table["state"], texts))
        same = mark(*map(loose, texts))
        ballots[same].add((label_key(flat.get(table["rater"], "")), *votes))
        usable.append((fact._replace(state=mark(shown)), same, votes))
    found = sorted({vote for *_, votes in usable for vote in votes})
    unlisted = ["false", "no", "true", "yes"] if table["type"] == "noul" else sorted(found * 2)
    listed = [loose(part) for _, *parts in listed_options(table) for part in parts]
    asked = mark(table["type"], table["instructions"], *(listed or unlisted))
    pooled = {
        same: tally([[vote] for _, *own in cast for vote in own])
        for same, cast in ballots.items()
        if len({rater for rater, *_ in cast}) == len(cast)
    }
    for fact, same, votes in usable:
        shares = pooled.get(same) if table["rater"] else tally([[vote] for vote in votes])
        yield fact._replace(decision=mark(str(asked), str(same)), shares=shares) if shares else fact
