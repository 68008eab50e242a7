"""The release's report: one page with plots and sample conversations."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ds4_assets.corpus import Corpus
from ds4_assets.curation.acceptance import DUPLICATE, OK, PRIVACY
from ds4_assets.curation.quality import by_part, corpus_warnings, family_warnings
from ds4_assets.episode import Level
from ds4_assets.freshness import progress_of
from ds4_assets.transcripts import readable
from resources.releases.card import render

_SAMPLES, _LONGEST_MESSAGE = 4, 3000
# One conversation of each bucket and verdict, from early in the campaign.
_SAMPLE_QUERY = f"""
    FROM (FROM rows WHERE reason <> '{PRIVACY}' LIMIT 200)
    QUALIFY row_number() OVER (PARTITION BY bucket, reason ORDER BY seed, attempt) = 1
    ORDER BY seed, attempt
"""
_LENGTH_QUERY = """
    SELECT floor(log2(list_sum(list_transform(messages, lambda m: length(m))) / 250))::INT AS step,
           count(*) AS n
    FROM rows GROUP BY step
"""


def report(corpus: Corpus, body: Mapping[str, Any]) -> str:
    tallies = {name: progress_of(corpus, name).tally for name in corpus.families}
    rejections, asked, kept = Counter[str](), Counter[str](), Counter[str]()
    lengths = Counter[int]()
    warnings = list(corpus_warnings(body["statistics"], corpus.settings).values())
    families = []
    for name, tally in tallies.items():
        rejections.update(tally.rejected)
        asked.update(tally.tasks_by_cell)
        kept.update(tally.rows_by_cell)
        for row in corpus.warehouse.table("deduped", name).records(_LENGTH_QUERY):
            lengths[max(row["step"], 0)] += row["n"]
        found = family_warnings(name, tally, corpus.settings)
        warnings += [f"{name}: {text}" for text in found.values()]
        families.append(
            {"name": name, "rows": tally.rows, "attempts": tally.attempts}
            | {"samples": _samples(corpus, name)}
            | {"by_bucket": _yields(tally.tasks_by_cell, tally.rows_by_cell, 0)}
            | {"by_difficulty": _yields(tally.tasks_by_cell, tally.rows_by_cell, 1)}
        )
    rows = kept.total()
    figures = {
        "funnel": {
            "tasks": asked.total(),
            "attempts": rows + rejections.total(),
            "verified": rows + rejections[DUPLICATE],
            "rows": rows,
        },
        "rejections": dict(rejections.most_common()),
        "lengths": {
            f"{250 << n if n else 0:,} to {500 << n:,}": lengths[n]
            for n in range(min(lengths), max(lengths) + 1)
        },
        "by_difficulty": _yields(asked, kept, 1),
    }
    shown = {"families": families, "warnings": warnings}
    return render(__package__, "report.html.jinja", {**body, **figures, **shown})


def _yields(tasks: Mapping[str, int], rows: Mapping[str, int], part: int) -> dict[str, float]:
    asked, kept = by_part(tasks, part), by_part(rows, part)
    order = [level.name for level in Level] if part else sorted(asked)
    return {key: kept[key] / asked[key] for key in order if key in asked}


def _samples(corpus: Corpus, family: str) -> list[dict[str, Any]]:
    attempts = list(corpus.warehouse.table("generated", family).records(_SAMPLE_QUERY))
    return [
        attempt
        | {"accepted": accepted, "lines": list(readable(attempt["messages"], _LONGEST_MESSAGE))}
        # A server's error message may name its hosts or the account.
        | ({"detail": ""} if attempt["fault"] else {})
        for accepted in (True, False)
        for attempt in [a for a in attempts if (a["reason"] == OK) == accepted][:_SAMPLES]
    ]
