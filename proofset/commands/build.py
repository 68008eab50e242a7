"""`proofset build`: bring every stale partition up to date, then release."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ds4_assets import freshness
from ds4_assets.corpus import Corpus
from ds4_assets.generation.orders import Order
from ds4_assets.generation.spool import Harvest
from ds4_assets.harvesting import harvest
from ds4_assets.monitor import Monitor
from judgment_assets.corpus import Corpus as Judgment
from proofset.display import fleet_progress, summarize_ds4, summarize_judgment
from proofset.failures import Failure
from proofset.runs import Launcher, Run, launcher
from proofset.terminal import console
from resources.alerts.alert import Alert, alert_id, run_link
from resources.alerts.channels import remote_channels
from resources.errors import ProofsetError, UsageError
from resources.scratch import scratch
from resources.settings import Settings

_ALERT_RETRY_S = 3
_SLOW_ROW = 5


@dataclass(frozen=True)
class Options:
    allow_partial: bool = False
    replace: bool = False
    workers: int | None = None


class _RunsFailedError(ProofsetError):
    """The runs have raised their own alerts."""


def build(settings: Settings, only: str | None, options: Options) -> None:
    names = [only] if only else settings.corpora
    if not names or not set(names) <= set(settings.corpora):
        wanted = {"ds4": "`[ds4.rows]`", "judgment": "`judgment.sources` or `[[judgment.tables]]`"}
        needed = " or ".join(wanted[name] for name in names or wanted)
        raise UsageError(f"There is nothing to build: the settings have no {needed}")
    # Both are read first, so that a wrong setting in one is found before the other is paid for.
    ds4 = Corpus(settings) if "ds4" in names else None
    judgment = Judgment(settings) if "judgment" in names else None
    if ds4 and not options.replace:
        freshness.require_same_teacher(ds4)
    if judgment and not options.replace:
        judgment.require_replaceable()
    errors: list[Failure] = []
    with launcher(settings, options.workers) as runs:
        steps = [partial(_build_ds4, ds4)] if ds4 else []
        for step in steps + ([partial(_build_judgment, judgment)] if judgment else []):
            try:
                step(runs, options)
            except (ProofsetError, OSError) as error:
                errors.append(Failure(str(error), getattr(error, "exit_code", 1)))
                if not isinstance(error, _RunsFailedError):
                    _alert(settings, runs.build, str(error))
    _retry_alerts(settings)
    _raise_any(errors)


def _build_judgment(corpus: Judgment, runs: Launcher, options: Options) -> None:
    work = {name: stages for name in corpus.sources if (stages := corpus.stale_stages(name))}
    _run_all(
        runs,
        [
            Run("judgment_source", _keys("judgment", ["orders", *stages]), name)
            for name, stages in work.items()
        ],
    )
    stale = corpus.stale_stages()
    if stale or not corpus.shelf.holds(corpus.release_recipe()):
        config = {"ops": {"judgment__release": {"config": {"replace": options.replace}}}}
        _run_all(
            runs, [Run("judgment_release", _keys("judgment", [*stale, "release"]), config=config)]
        )
    summarize_judgment(corpus)


def _build_ds4(corpus: Corpus, runs: Launcher, options: Options) -> None:
    if note := corpus.left_out():
        console.print(note)
    work = {
        name: stages for name in corpus.families if (stages := freshness.work_left(corpus, name))
    }
    # Longest first, so that the workers finish together.
    ordered = sorted(work, key=lambda name: -_effort(corpus.orders[name]))
    with scratch(corpus.warehouse.folder) as folder:
        harvests: dict[str, Harvest] = {}
        due = [name for name in ordered if "generated" in work[name]]
        if corpus.settings.teacher and due:
            with (
                fleet_progress(corpus.settings, corpus.settings.teacher) as show,
                Monitor(corpus.settings, runs.build) as monitor,
            ):
                harvests = harvest(corpus, due, runs.build, folder, monitor.watch, show)
        _run_all(
            runs,
            [
                Run("ds4_family", _keys("ds4", ["orders", *work[name]]), name, harvests=harvests)
                for name in ordered
            ],
            lambda name: freshness.progress_of(corpus, name).missing,
        )
    manifest = corpus.shelf.manifest() or {}
    unwanted = manifest.get("partial") and not options.allow_partial
    if unwanted or not corpus.shelf.holds(freshness.release_recipe(corpus)):
        flags = {"allow_partial": options.allow_partial, "replace": options.replace}
        config = {"ops": {"ds4__release": {"config": flags}}}
        _run_all(runs, [Run("ds4_release", ["ds4/release"], config=config)])
    summarize_ds4(corpus)


def _effort(order: Order) -> int:
    """Roughly, in plain rows."""
    family = order.family
    slow = family.long_context or len(family.sandboxed) == len(family.buckets)
    return order.rows * (_SLOW_ROW if slow else 1)


def _keys(corpus: str, stages: Sequence[str]) -> list[str]:
    return [f"{corpus}/{stage}" for stage in stages]


def _alert(settings: Settings, build: str, message: str) -> None:
    """For a failure outside any run, such as the fleet's."""
    from resources.alerts.outbox import send

    link = run_link(settings, None)
    alert = Alert(alert_id(build, message), "failed_run", "proofset build", "", "", [message], link)
    # The ledger, which keeps alerts, may be the very thing that failed.
    with suppress(ProofsetError, OSError):
        send(settings, [alert])


def _retry_alerts(settings: Settings) -> None:
    """Without a daemon, this is when a channel that was down gets another chance."""
    if remote_channels(settings.alerts):
        from resources.alerts.outbox import send

        if send(settings):
            time.sleep(_ALERT_RETRY_S)
            send(settings)


def _run_all(
    launcher: Launcher, runs: Sequence[Run], missing: Callable[[str], int] = lambda _: 0
) -> None:
    """Let every run end, so that one family's failure costs the others nothing."""
    failures = []
    for number, (run, failed) in enumerate(launcher.run(runs), 1):
        failures += failed
        if run.partition:
            if failed:
                state = "failed"
            elif short := missing(run.partition):
                state = f"is short by {short:,}"
            else:
                state = "checked"
            console.print(f"[{number}/{len(runs)}] {run.partition} {state}")
    _raise_any(failures)


def _raise_any(failures: Sequence[Failure]) -> None:
    if failures:
        error = _RunsFailedError("\n".join(dict.fromkeys(failure.message for failure in failures)))
        error.exit_code = min(failure.exit_code for failure in failures)
        raise error
