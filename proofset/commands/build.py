"""`proofset build`: bring every stale partition up to date, then release."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from ds4_assets import freshness
from ds4_assets.corpus import Corpus
from ds4_assets.generation.fleet import run_fleet
from ds4_assets.generation.spool import Harvest
from proofset.display import console, fleet_progress, summarize_ds4
from proofset.runs import Launcher, Run, launcher
from resources.errors import ProofsetError, UsageError
from resources.scratch import scratch
from resources.settings import Settings


@dataclass(frozen=True)
class Options:
    allow_partial: bool = False
    replace: bool = False
    workers: int | None = None


def build(settings: Settings, corpus: str | None, options: Options) -> None:
    with launcher(settings, options.workers) as runs:
        _build_ds4(Corpus(settings), runs, options)


def _build_ds4(corpus: Corpus, runs: Launcher, options: Options) -> None:
    # Before anything is paid for.
    if not options.replace:
        freshness.require_same_teacher(corpus)
    work = {
        name: stages for name in corpus.families if (stages := freshness.work_left(corpus, name))
    }
    # Largest first, so that the workers finish together.
    ordered = sorted(work, key=lambda name: -corpus.orders[name].rows)
    with scratch(corpus.warehouse.folder) as folder:
        harvests: dict[str, Harvest] = {}
        orders = [corpus.orders[name] for name in ordered if "generated" in work[name]]
        if corpus.settings.teacher and orders:
            with fleet_progress(corpus) as watch:
                harvests = run_fleet(orders, corpus.teacher(str(uuid.uuid4())), folder, watch)
        _run_all(
            runs,
            [
                Run("ds4_family", [f"ds4/{stage}" for stage in work[name]], name, harvests=harvests)
                for name in ordered
            ],
        )
    manifest = corpus.shelf.manifest() or {}
    unwanted = manifest.get("partial") and not options.allow_partial
    if unwanted or not corpus.shelf.holds(freshness.release_recipe(corpus)):
        flags = {"allow_partial": options.allow_partial, "replace": options.replace}
        config = {"ops": {"ds4__release": {"config": flags}}}
        _run_all(runs, [Run("ds4_release", ["ds4/release"], config=config)])
    summarize_ds4(corpus)


def _run_all(launcher: Launcher, runs: Sequence[Run]) -> None:
    """Let every run end, so that one family's failure costs the others nothing."""
    failures = []
    for number, (run, failed) in enumerate(launcher.run(runs), 1):
        failures += failed
        if run.partition:
            state = "failed" if failed else "checked"
            console.print(f"[{number}/{len(runs)}] {run.partition} {state}")
    if failures:
        wrong_call = all(failure.exit_code == UsageError.exit_code for failure in failures)
        message = "\n".join(dict.fromkeys(failure.message for failure in failures))
        raise UsageError(message) if wrong_call else ProofsetError(message)
