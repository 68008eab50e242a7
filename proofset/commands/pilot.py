"""`proofset build --sample N`: a few rows of each family, to read before paying for the rest."""

import textwrap
import uuid
from dataclasses import replace
from typing import Any

from ds4_assets.campaign import standing
from ds4_assets.corpus import Corpus
from ds4_assets.curation.acceptance import OK
from ds4_assets.generation.fleet import run_fleet
from ds4_assets.transcripts import readable
from proofset.display import fleet_progress, progress_table
from proofset.terminal import out, printable
from resources.errors import ProofsetError, UsageError
from resources.scratch import scratch
from resources.settings import Settings

_LONGEST_MESSAGE = 600


def pilot(settings: Settings, rows: int) -> None:
    if "ds4" not in settings.corpora:
        raise UsageError("A pilot needs `[ds4.rows]`")
    corpus = Corpus(settings)
    # The first seeds of the real campaign, so that the full build finds these replies saved.
    # Rows that it has already cost nothing, and leaving them out would undo its recorded progress.
    wanted = {name: max(rows, p.tally.rows) for name, p in standing(corpus).progress.items()}
    orders = [replace(o, rows=min(wanted[name], o.rows)) for name, o in corpus.orders.items()]
    with scratch(corpus.warehouse.folder) as folder:
        with fleet_progress(settings, settings.teacher) as watch:
            harvests = run_fleet(orders, corpus.teacher(str(uuid.uuid4())), folder, watch)
        for harvest in harvests.values():
            for accepted in (True, False):
                matching = (a for a in harvest.records() if (a["reason"] == OK) == accepted)
                if attempt := next(matching, None):
                    _show(attempt)
    progress = [harvest.progress for harvest in harvests.values()]
    out.print(progress_table(progress))
    if settings.teacher:
        tokens = sum(item.tally.paid_tokens for item in progress)
        usd = sum(item.tally.usd for item in progress)
        priced = f" and ${usd:,.4f}" if settings.teacher.usd_per_million else ""
        out.print(
            f"These rows took {tokens:,} tokens{priced}. The full build reuses their replies,"
        )
        out.print("and `proofset plan` now estimates it from them.")
    if short := [item.shortfall() for item in progress if item.missing]:
        raise ProofsetError("\n  ".join(["The pilot fell short.", *short]))


def _show(attempt: dict[str, Any]) -> None:
    verdict = "accepted" if attempt["reason"] == OK else f"rejected: {attempt['reason']}"
    title = f"{attempt['family']}/{attempt['bucket']} ({attempt['difficulty']}), {verdict}"
    out.print(printable(f"{title} {attempt['detail']}"), style="bold")
    for kind, text in readable(attempt["messages"], _LONGEST_MESSAGE):
        out.print(f"{kind:>10}  {textwrap.indent(printable(text), ' ' * 12).lstrip()}")
    out.print()
