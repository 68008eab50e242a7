"""The schedule that audits the current releases."""

import dagster as dg

from proofset.commands.audit import audit
from resources.releases.shelf import Shelf
from resources.settings import Settings


def audits(settings: Settings) -> dg.Definitions:
    @dg.op(description="Check each current release again from its files.")
    def audit_each(context: dg.OpExecutionContext) -> None:
        failed = []
        for corpus in settings.corpora:
            path = Shelf(settings, corpus).path
            outcomes = list(audit(path)) if path.exists() else []
            context.log.info(f"{corpus}: {sum(o.passed for o in outcomes)} checks passed")
            failed += [f"{corpus}: {outcome}" for outcome in outcomes if not outcome.passed]
        if failed:
            raise dg.Failure("\n".join(failed), allow_retries=False)

    @dg.job(description="Audit the current releases. It costs nothing.")
    def audit_releases() -> None:
        audit_each()

    schedule = dg.ScheduleDefinition(
        name="audit_releases_schedule",
        job=audit_releases,
        cron_schedule=settings.schedule.audit_cron,
        execution_timezone=settings.schedule.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(jobs=[audit_releases], schedules=[schedule])
