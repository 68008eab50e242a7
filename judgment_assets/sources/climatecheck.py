"""ClimateCheck: whether a scientific abstract supports a claim."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

import msgspec

from judgment_assets.items import Item, Origin, Question, digest, tagged, text_link
from judgment_assets.sources.source import Source
from resources.tables.records import read_records

LABELS = ("Supports", "Not Enough Information", "Refutes")
EVIDENCE = Question(
    "choice",
    "Going by the abstract alone, how does it bear on the claim?",
    {
        "supports": "The abstract supports the claim.",
        "insufficient": "The abstract does not give enough information either way.",
        "refutes": "The abstract refutes the claim.",
    },
)


_Label = Literal["Supports", "Not Enough Information", "Refutes", ""] | None


class _Row(msgspec.Struct):
    claim: str | None
    claim_id: int | str
    abstract: str | None
    abstract_id: int | str | None
    annotation: _Label


class _Claim(msgspec.Struct, forbid_unknown_fields=True):
    """While the shared task ran, the test file held claims and nothing else."""

    claim: str | None
    claim_id: int | str


def _rows(path: Path, name: str) -> Iterator[_Row]:
    only_claims = all(row.keys() <= {"claim", "claim_id"} for _, row in read_records(path, name))
    for _, row in read_records(path, name, _Claim if only_claims else _Row):
        yield _Row(row.claim, row.claim_id, None, None, None) if only_claims else row


def adapt(files: Mapping[str, Path]) -> Iterator[Item]:
    for name, path in files.items():
        split = Path(name).name.partition("-")[0]
        for row in _rows(path, name):
            claim, abstract = (row.claim or "").strip(), (row.abstract or "").strip()
            # One id can have two wordings. Abstracts recur across unrelated claims, so link none.
            links = [text_link(claim), digest("climatecheck claim", str(row.claim_id))]
            origin = Origin(
                "climatecheck", "claims", split, f"{row.claim_id}/{row.abstract_id}", links
            )
            if not row.annotation:
                yield origin.dropped("no_label")
            elif not (claim and abstract):
                yield origin.dropped("empty_text")
            else:
                state = tagged([("claim", claim), ("abstract", abstract)])
                votes = [row.annotation == label for label in LABELS]
                yield origin.decision(EVIDENCE, state, votes, [links[0], text_link(abstract)])


SOURCE = Source(
    name="climatecheck",
    repo="rabuahmad/climatecheck",
    revision="93d0dc5007e9f86a3fc4cfe2d7998514a94f5c88",
    files={"data/train-00000-of-00001.parquet": None, "data/test-00000-of-00001.parquet": None},
    license="MIT",
    attribution="ClimateCheck, by its shared task's organizers and annotators",
    released="2025, extended in 2026",
    limits="One adjudicated label for each pair. It judges the abstract's bearing on the claim, "
    "not whether the claim is true.",
    adapt=adapt,
)
