"""Alerts from finished runs, for `proofset build` and the daemon alike."""

import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import dagster as dg
from dagster._core.definitions.asset_checks.asset_check_evaluation import AssetCheckEvaluation

from checks.asset_checks import batch_of, offenders_of
from proofset.failures import explain
from resources.alerts.alert import Alert, alert_id, run_link
from resources.settings import Settings

_CORPORA = ("ds4", "judgment")
_JOBS = ("ds4_", "judgment_", "audit_releases")
_SAMPLES = 5
# Runs that ended while no daemon was up are still reported, back to a point.
_FIRST_LOOK_BACK_S = 24 * 3600
_OVERLAP_S = 10


def alerts_of(settings: Settings, instance: dg.DagsterInstance, run: dg.DagsterRun) -> list[Alert]:
    """One for each cause: a failed check fails its step and its run, and is still one alert."""
    kinds = {
        dg.DagsterEventType.ASSET_CHECK_EVALUATION,
        dg.DagsterEventType.STEP_FAILURE,
        dg.DagsterEventType.RUN_FAILURE,
    }
    records = instance.get_records_for_run(run.run_id, of_type=kinds).records
    events = [event for record in records if (event := record.event_log_entry.dagster_event)]
    checks = [event.event_specific_data for event in events]
    failed = [c for c in checks if isinstance(c, AssetCheckEvaluation) and not c.passed]
    link, partition = run_link(settings, run.run_id), run.tags.get("dagster/partition", "")
    alerts = list(_of_checks(run, failed, partition, link))
    if run.status == dg.DagsterRunStatus.FAILURE:
        steps = [explain(event, partition) for event in events if event.is_step_failure]
        explained = {c.asset_key.to_user_string() for c in failed if _holds_back(c)}
        if not explained:
            asset = steps[0].asset if steps else run.job_name
            said = [step.message for step in steps] or [
                event.message or "" for event in events[-1:]
            ]
            texts = [text[-1500:] for text in said]
            alerts.append(
                Alert(alert_id(run.run_id), "failed_run", asset, partition, "", texts, link)
            )
    return alerts


def alert_sensor(settings: Settings) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
    def alerts(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Sends an alert for each failed check or run, and retries channels that were down."""
        from resources.alerts.outbox import send

        now = time.time()
        since = float(context.cursor or now - _FIRST_LOOK_BACK_S) - _OVERLAP_S
        ended = dg.RunsFilter(
            statuses=[dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE],
            updated_after=datetime.fromtimestamp(since, UTC),
        )
        runs = filter(_is_ours, context.instance.get_runs(ended, ascending=True))
        found = [alert for run in runs for alert in alerts_of(settings, context.instance, run)]
        down = send(settings, found)
        note = f"{down} channel(s) down; their alerts are kept" if down else "No alert is waiting"
        return dg.SensorResult(skip_reason=note, cursor=str(now))

    return alerts


def _is_ours(run: dg.DagsterRun) -> bool:
    selected = run.asset_selection or ()
    return run.job_name.startswith(_JOBS) or any(key.path[0] in _CORPORA for key in selected)


def _holds_back(check: AssetCheckEvaluation) -> bool:
    """A shortfall in `generated` is reported, but is not why a run fails."""
    reported_only = check.check_name == "complete" and check.asset_key.path[-1] != "release"
    return check.severity == dg.AssetCheckSeverity.ERROR and not reported_only


def _of_checks(
    run: dg.DagsterRun, failed: Sequence[AssetCheckEvaluation], partition: str, link: str
) -> Iterator[Alert]:
    batch = batch_of(run)
    for check in (check for check in failed if check.check_name == "complete"):
        for kind, text in offenders_of(check):
            family = text.partition(" ")[0]
            # A spent budget or a refused key stops every family, and is one piece of news.
            cause = kind if kind in ("budget", "teacher") else family
            known = kind if kind in ("budget", "breaker") else "shortfall"
            yield Alert(
                alert_id(batch, cause), known, "ds4/generated", family, "complete", [text], link
            )
    for severity in dg.AssetCheckSeverity:
        own = [c for c in failed if c.severity == severity and c.check_name != "complete"]
        if not own:
            continue
        asset = own[0].asset_key.to_user_string()
        names = ", ".join(dict.fromkeys(check.check_name for check in own))
        offenders = list(dict.fromkeys(pair for check in own for pair in offenders_of(check)))
        if severity == dg.AssetCheckSeverity.WARN:
            name, samples = alert_id(batch, "quality", asset, partition), [t for _, t in offenders]
            yield Alert(name, "quality", asset, partition, names, samples, link)
        else:
            samples = [f"{rule}: {text}" for rule, text in offenders[:_SAMPLES]]
            yield Alert(
                alert_id(run.run_id), "failed_check", asset, partition, names, samples, link
            )
