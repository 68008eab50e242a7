"""Executing one run in this process, and saying plainly why it failed."""

import dagster as dg
from dagster._core.execution.plan.objects import StepFailureData
from filelock import FileLock

from proofset.graph import build_definitions
from proofset.runs import Failure, Run
from resources.dagster_home import dagster_home
from resources.errors import ProofsetError, UsageError
from resources.settings import Settings

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def open_instance(settings: Settings) -> dg.DagsterInstance:
    home = dagster_home(settings)
    # Two processes that both find the instance new would both create its tables.
    with FileLock(home / "opening.lock"):
        instance = dg.DagsterInstance.from_config(str(home))
        _ = instance.run_storage, instance.event_log_storage
    return instance


def execute(settings: Settings, run: Run) -> list[Failure]:
    job = build_definitions(settings, run.harvests).resolve_job_def(run.job)
    with open_instance(settings) as instance:
        result = job.execute_in_process(
            run_config=_QUIET | dict(run.config),
            instance=instance,
            partition_key=run.partition,
            asset_selection=[dg.AssetKey.from_user_string(key) for key in run.assets],
            raise_on_error=False,
        )
    failures = [
        _explain(event.step_key or "", run.partition, event.step_failure_data)
        for event in result.get_step_failure_events()
    ]
    return failures or ([] if result.success else [Failure(f"Run {result.run_id} failed.")])


def _explain(step: str, partition: str | None, data: StepFailureData) -> Failure:
    asset = step.replace("__", "/") + (f"[{partition}]" if partition else "")
    if data.user_failure_data:
        return Failure(f"{asset}: {data.user_failure_data.description}")
    error = data.error.cause or data.error if data.error else None
    if error is None:
        return Failure(f"{asset} failed.")
    text = error.message.partition(": ")[2].strip()
    if error.cls_name == UsageError.__name__:
        return Failure(text, UsageError.exit_code)
    if error.cls_name in _expected():
        return Failure(f"{asset}: {text}")
    return Failure(f"{asset} failed on a fault in the code:\n{error.to_string()}")


def _expected() -> set[str]:
    """Dagster keeps only the name of an error's class."""
    roots: list[type[Exception]] = [ProofsetError, OSError]
    return {kind.__name__ for root in roots for kind in (root, *root.__subclasses__())}
