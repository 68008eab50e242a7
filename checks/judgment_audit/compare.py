"""Holding released decisions to the facts of the originals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from checks.gate import Outcome
from checks.judgment_audit.facts import Fact, alike, mark
from checks.judgment_audit.public_sources import QUESTIONS
from checks.judgment_audit.user_tables import label_key, listed_options

Row = Mapping[str, Any]

CHECKS = {
    "faithful": "Every state and target is what the original files give, with nothing added.",
    "complete": "Every original row is released, or is dropped for a reason that holds.",
    "isolated": "Rows that share a prompt share a split, the strictest that any was held out for.",
}
_STRICTEST_FIRST = ("challenge", "test", "validation", "calibration")
_CAP = 6


class Comparison:
    def __init__(self, facts: Mapping[str, Sequence[Fact]], tables: Mapping[str, Row]) -> None:
        self._facts, self._tables = facts, tables
        self._outcomes = {name: Outcome(name) for name in CHECKS}
        opinions: dict[int, Mapping[str, float]] = {}
        self._disputed: set[int] = set()
        self._by_state: defaultdict[tuple[str, str, int], list[Fact]] = defaultdict(list)
        for source, listed in facts.items():
            for fact in listed:
                if fact.decision is not None:
                    opinion = fact.opinion or fact.shares
                    if not alike(opinions.setdefault(fact.decision, opinion), opinion):
                        self._disputed.add(fact.decision)
                    self._by_state[source, fact.subset, fact.state].append(fact)
        everything = [fact for listed in facts.values() for fact in listed if fact.ties]
        self._component = _components([fact.ties for fact in everything])
        self._origins: defaultdict[int, set[str]] = defaultdict(set)
        for fact in everything:
            self._origins[self._component[fact.ties[0]]].add(fact.split)
        self._released: set[int | None] = set()
        self._placed: dict[int, tuple[str, str]] = {}
        self._wording: dict[tuple[str, str], Any] = {}
        self._capped: Counter[int] = Counter()

    def run(
        self, rows: Iterable[Row], too_long: Iterable[Row], accounts: Mapping[str, Row]
    ) -> list[Outcome]:
        """`too_long` are the decisions that were left out for their length alone."""
        emitted: Counter[str] = Counter()
        for row in rows:
            emitted[row["source"]] += 1
            self._examine(row)
        for row in too_long:
            self._examine(row)
        self._find_missing()
        for source, facts in self._facts.items():
            account = accounts.get(source, {})
            claimed = [account.get("read"), account.get("emitted")]
            dropped = sum(account.get("dropped", {}).values())
            if claimed != [len(facts), emitted[source]] or emitted[source] + dropped != len(facts):
                found = f"{source}: {len(facts):,} read and {emitted[source]:,} released"
                self._outcomes["complete"].fail("the counts in the manifest add up", found)
        return list(self._outcomes.values())

    def _examine(self, row: Row) -> None:
        faithful, name = self._outcomes["faithful"], f"{row['id']} ({row['source']})"
        matches = self._by_state.get((row["source"], row["source_subset"], mark(row["state"])))
        if not matches:
            faithful.fail("the state is an original's", f"{name}: {row['state'][:200]}")
            return
        fact = matches[0]
        if not alike(self._shares(row), fact.shares):
            faithful.fail("the target is the raters'", f"{name} should have {dict(fact.shares)}")
        if not self._is_asked_rightly(row):
            faithful.fail("the question is the source's own, for every row alike", name)
        if row["source_split"] not in {match.split for match in matches}:
            faithful.fail("`source_split` is the original's", name)
        if fact.decision in self._released or fact.decision in self._disputed:
            faithful.fail("repeats are merged, and conflicts dropped", name)
        self._released.add(fact.decision)
        self._examine_place(row, self._component[fact.ties[0]], name)

    def _examine_place(self, row: Row, component: int, name: str) -> None:
        isolated, place = self._outcomes["isolated"], (row["split"], row["group_id"])
        due = next((split for split in _STRICTEST_FIRST if split in self._origins[component]), None)
        if row["split"] != due and (due or row["split"] == "challenge"):
            isolated.fail("official holdouts are kept", f"{name} is in {place[0]}, not {due}")
        if self._placed.setdefault(component, place) != place:
            isolated.fail("a prompt is in one group and one split", name)
        if row["source"] == "helpsteer3" and row["split"] == "train":
            self._capped[component] += 1
            if self._capped[component] > _CAP:
                self._outcomes["faithful"].fail("a training group has at most six judgments", name)

    def _find_missing(self) -> None:
        for source, facts in self._facts.items():
            for number, fact in enumerate(facts, 1):
                if fact.decision is None or fact.decision in self._released:
                    continue
                full = (
                    source == "helpsteer3" and self._capped[self._component[fact.ties[0]]] >= _CAP
                )
                if not (full or fact.decision in self._disputed):
                    where = f"item {number} of {source} ({fact.subset}, {fact.split})"
                    self._outcomes["complete"].fail("a usable row is released", where)

    def _shares(self, row: Row) -> dict[str, float]:
        target = row["target"]
        shares = [1 - target[0], *target] if row["type"] == "noul" else target
        keys = map(label_key, row["keys"]) if row["source"] in self._tables else row["keys"]
        return {key: share for key, share in zip(keys, shares, strict=False) if share > 1e-12}

    def _is_asked_rightly(self, row: Row) -> bool:
        question = row["source"], row["source_subset"]
        wording = row["type"], row["instructions"], row["keys"], row["candidates"]
        if question in self._wording:
            return bool(self._wording[question] == wording)
        self._wording[question] = wording
        if table := self._tables.get(row["source"]):
            listed = [text for *_, text in listed_options(table)]
            unlisted = ["No", "Yes"] if table["type"] == "noul" else row["keys"]
            due = table["type"], table["instructions"], listed or unlisted
            return bool(due == (row["type"], row["instructions"], row["candidates"]))
        kind, cues = QUESTIONS[question]
        described = all(
            cue in text for cue, text in zip(cues.values(), row["candidates"], strict=False)
        )
        return bool(described and (kind, list(cues)) == (row["type"], row["keys"]))


def _components(groups: Iterable[Sequence[int]]) -> dict[int, int]:
    """Each tie's connected component, by a flood from every tie not yet reached."""
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for group in groups:
        for tie in group:
            neighbours[tie].update(group)
    component: dict[int, int] = {}
    for start in neighbours:
        waiting = [start]
        while waiting:
            if (tie := waiting.pop()) not in component:
                component[tie] = start
                waiting.extend(neighbours[tie])
    return component
