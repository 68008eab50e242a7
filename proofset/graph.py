"""Both corpora's assets and jobs, for the given settings."""

from collections.abc import Mapping

import dagster as dg

from ds4_assets import assets as ds4
from ds4_assets.generation.spool import Harvest
from judgment_assets import assets as judgment
from resources.settings import Settings


def build_definitions(
    settings: Settings, harvests: Mapping[str, Harvest] | None = None
) -> dg.Definitions:
    # A step is short beside the seconds that a new process takes to start.
    parts = [dg.Definitions(executor=dg.in_process_executor)]
    if "ds4" in settings.corpora:
        parts.append(ds4.definitions(settings, harvests or {}))
    if "judgment" in settings.corpora:
        parts.append(judgment.definitions(settings))
    return dg.Definitions.merge(*parts)
