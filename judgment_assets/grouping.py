"""From items to decisions: merging repeats, finding groups, and giving each group a split."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

# From the least strictly held out to the most.
SPLITS = ("train", "calibration", "validation", "test", "challenge")
_SHARES = ((90, "train"), (95, "validation"), (98, "calibration"), (100, "test"))
CAPPED_SOURCE, MOST_PER_GROUP = "helpsteer3", 6


class Brief(NamedTuple):
    """An item without its text."""

    id: str
    source: str
    source_split: str
    source_id: str
    dropped: str
    judgment: str
    wording: str
    raters: int
    links: Sequence[str]


def decide(items: Sequence[Brief]) -> list[dict[str, Any]]:
    """For each item, why it is dropped, or else its group, split and merged provenance.

    Nothing here depends on the order of the items.
    """
    groups = _connect(item.links for item in items)
    held: defaultdict[str, int] = defaultdict(int)
    repeats: defaultdict[str, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        for link in item.links[:1]:
            held[groups[link]] = max(held[groups[link]], SPLITS.index(item.source_split))
        if not item.dropped:
            repeats[item.id].append(index)

    fates: list[dict[str, Any]] = [{"dropped": item.dropped or "merged_repeat"} for item in items]
    taken: defaultdict[str, int] = defaultdict(int)
    # Ids are hashes, so the cap keeps an arbitrary but fixed six.
    for _, indexes in sorted(repeats.items()):
        copies = [items[index] for index in indexes]
        if len({copy.judgment for copy in copies}) > 1:
            for index in indexes:
                fates[index] = {"dropped": "conflicting_labels"}
            continue
        kept = min(indexes, key=lambda index: _preference(items[index]))
        group = groups[items[kept].links[0]]
        split = SPLITS[held[group]] if held[group] else _allot(group)
        capped = split == "train" and items[kept].source == CAPPED_SOURCE
        taken[group] += capped
        ids = sorted({copy.source_id for copy in copies} - {""})
        fates[kept] = (
            {"dropped": "group_cap"}
            if capped and taken[group] > MOST_PER_GROUP
            else {"dropped": "", "split": split, "group_id": group, "source_ids": ids}
        )
    return fates


def _preference(item: Brief) -> tuple[Any, ...]:
    """Of several copies, the one from the strictest holdout stays."""
    return -SPLITS.index(item.source_split), -item.raters, item.wording, item.source, item.source_id


def _connect(linked: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each link's connected component, named by its least link."""
    parents: dict[str, str] = {}

    def root(link: str) -> str:
        while (parent := parents.setdefault(link, link)) != link:
            parents[link] = parents[parent]
            link = parents[link]
        return link

    for links in linked:
        roots = {root(link) for link in links}
        parents.update(dict.fromkeys(roots, min(roots, default="")))
    return {link: root(link) for link in list(parents)}


def _allot(group: str) -> str:
    share = int(sha256(f"judgment:{group}".encode()).hexdigest(), 16) % 100
    return next(split for below, split in _SHARES if share < below)
