"""Progress and summaries of a build."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Group
from rich.live import Live
from rich.table import Table

from ds4_assets.corpus import Corpus
from ds4_assets.generation.fleet import Watcher
from ds4_assets.generation.orders import Progress
from judgment_assets.corpus import Corpus as Judgment
from proofset.terminal import console, out, table
from resources.ledger.records import Spend
from resources.settings import Settings, TeacherSettings

_LOG_EVERY_S = 15


def progress_table(progress: Iterable[Progress]) -> Table:
    rows = (
        (p.family, t.rows, p.target, f"{t.yield_:.0%}", t.paid_tokens_per_row, t.top_reasons())
        for p in progress
        for t in [p.tally]
    )
    headers = ["family", "rows", "target", "yield", "tokens a row", "top rejections"]
    return table(headers, rows, text=(0, 5))


def describe_spend(spend: Spend, teacher: TeacherSettings) -> str:
    if teacher.free:
        return "free teacher"
    parts = {"settled": spend.settled, "reserved": spend.reserved, "unknown": spend.unknown}
    lines = []
    if teacher.usd_per_million:
        limit = "" if teacher.budget_usd is None else f" of ${teacher.budget_usd:,g}"
        lines.append(", ".join(f"${c.usd:,.4f} {name}" for name, c in parts.items()) + limit)
    if teacher.budget_tokens is not None:
        counts = ", ".join(f"{cost.tokens:,} {name}" for name, cost in parts.items())
        lines.append(f"tokens: {counts} of {teacher.budget_tokens:,}")
    return "; ".join(lines)


@contextmanager
def fleet_progress(settings: Settings, teacher: TeacherSettings | None) -> Iterator[Watcher]:
    """A live table on a terminal, and a line now and then anywhere else."""
    from resources.ledger.store import Ledger

    # Rows done at recent moments. Saved replies come in a burst, which soon leaves the window.
    history: list[tuple[float, int]] = []
    logged_at = 0.0

    def watch(progress: Sequence[Progress]) -> None:
        nonlocal logged_at
        now, done = time.monotonic(), sum(item.tally.rows for item in progress)
        history[:] = [*history[-299:], (now, done)]
        missing = sum(item.missing for item in progress if not item.finished)
        line = f"{done:,} of {sum(item.target for item in progress):,} rows"
        if teacher:
            spend = ledger.spend()
            # Money stays reserved for a moment after its request has been answered.
            in_flight = min(spend.in_flight, teacher.concurrency)
            line += f", {in_flight} in flight; {describe_spend(spend, teacher)}"
        if missing and done > history[0][1]:
            seconds = missing * (now - history[0][0]) / (done - history[0][1])
            line += f"; about {timedelta(seconds=round(seconds))} left"
        if console.is_terminal:
            live.update(Group(progress_table(progress), line), refresh=True)
        elif now > logged_at + _LOG_EVERY_S or not missing:
            logged_at = now
            console.print(line)

    with (
        Ledger(settings) as ledger,
        Live(console=console, auto_refresh=False) as live,
    ):
        yield watch


def summarize_ds4(corpus: Corpus) -> None:
    manifest = corpus.shelf.manifest() or {}
    statistics = manifest["statistics"]
    splits = ", ".join(f"{n:,} {split}" for split, n in manifest["configs"]["canonical"].items())
    partial = " (partial)" if manifest["partial"] else ""
    out.print(f"\nds4{partial}: {statistics['rows']:,} verified rows by {corpus.teacher_model}")
    rows = (
        (name, m["rows"], m["target"], m["attempts"]) for name, m in manifest["generation"].items()
    )
    out.print(table(["family", "rows", "asked for", "attempts"], rows))
    configs = ", ".join(name for name, counts in manifest["configs"].items() if counts)
    out.print(f"Splits:  {splits}\nConfigs: {configs}")
    out.print(f"Release: {corpus.shelf.path}")


def summarize_judgment(corpus: Judgment) -> None:
    manifest = corpus.shelf.manifest() or {}
    splits = manifest["configs"]["decisions"]
    sample = " (a model-labelled sample)" if manifest["sample"] else ""
    out.print(f"\njudgment{sample}: {sum(splits.values()):,} audited decisions")
    rows = (
        (name, a["read"], a["emitted"], ", ".join(f"{k} {n:,}" for k, n in a["dropped"].items()))
        for name, a in manifest["accounts"].items()
    )
    out.print(table(["source", "read", "released", "dropped"], rows, text=(0, 3)))
    out.print(f"Splits:  {', '.join(f'{n:,} {split}' for split, n in splits.items())}")
    out.print(f"Release: {corpus.shelf.path}")
