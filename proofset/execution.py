"""Executing one run in this process, and saying plainly why it failed."""

import dagster as dg
from dagster._core.instance.ref import InstanceRef
from filelock import FileLock
from sqlalchemy.exc import DBAPIError

from checks.asset_checks import BUILD_TAG
from proofset.automation.alerting import alerts_of
from proofset.failures import Failure, explain
from proofset.graph import build_definitions
from proofset.runs import Run
from resources.alerts.outbox import send
from resources.dagster_home import dagster_home
from resources.errors import ProofsetError
from resources.settings import Settings

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def open_instance(settings: Settings) -> dg.DagsterInstance:
    home = dagster_home(settings)
    ours = (
        home.is_relative_to(settings.data_dir)
        and "storage:" not in (home / "dagster.yaml").read_text()
    )
    kept_open = {"module": "resources.event_log", "class": "KeptOpenEventLog"}
    place = {"config": {"base_dir": str(home / "history" / "runs")}}
    faster = {"event_log_storage": kept_open | place} if ours else {}
    # Two processes that both find the instance new would both create its tables.
    with FileLock(home / "opening.lock"):
        instance = dg.DagsterInstance.from_ref(InstanceRef.from_dir(str(home), overrides=faster))
        _ = instance.run_storage, instance.event_log_storage
    return instance


def execute(settings: Settings, build: str, run: Run) -> list[Failure]:
    try:
        return _execute(settings, build, run)
    except DBAPIError as error:
        history = f"Dagster's history in {dagster_home(settings)}"
        raise ProofsetError(
            f"{history} cannot be used: {error.orig}. Put that right and build again."
        ) from None


def _execute(settings: Settings, build: str, run: Run) -> list[Failure]:
    job = build_definitions(settings, run.harvests).resolve_job_def(run.job)
    with open_instance(settings) as instance:
        result = job.execute_in_process(
            run_config=_QUIET | dict(run.config),
            instance=instance,
            partition_key=run.partition,
            asset_selection=[dg.AssetKey.from_user_string(key) for key in run.assets],
            tags={BUILD_TAG: build},
            raise_on_error=False,
        )
        if alerts := alerts_of(
            settings, instance, instance.get_run_by_id(result.run_id) or result.dagster_run
        ):
            send(settings, alerts)
    failures = [explain(event, run.partition) for event in result.get_step_failure_events()]
    return failures or ([] if result.success else [Failure(f"Run {result.run_id} failed.")])
