"""Both corpora's assets, jobs, schedules and sensors, for the given settings."""

from collections.abc import Mapping

import dagster as dg

from ds4_assets import assets as ds4
from ds4_assets.generation.spool import Harvest
from judgment_assets import assets as judgment
from proofset.automation.alerting import alert_sensor
from proofset.automation.audits import audits
from proofset.automation.growth import growth
from proofset.automation.staleness import staleness_sensor
from resources.settings import Settings, load


def build_definitions(
    settings: Settings, harvests: Mapping[str, Harvest] | None = None
) -> dg.Definitions:
    sensors = [alert_sensor(settings), staleness_sensor(load)]
    # A step is short beside the seconds that a new process takes to start.
    parts = [dg.Definitions(executor=dg.in_process_executor, sensors=sensors), audits(settings)]
    if "ds4" in settings.corpora:
        parts.append(graph := ds4.definitions(settings, harvests or {}))
        if settings.schedule.cron:
            parts.append(growth(settings, settings.schedule.cron, graph))
    if "judgment" in settings.corpora:
        parts.append(judgment.definitions(settings))
    return dg.Definitions.merge(*parts)
