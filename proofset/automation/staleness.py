"""Telling the UI which partitions a change of settings or inputs has made stale.

Dagster has one code version for all of an asset's partitions. What differs by partition is the
data version of the graph's first asset, which this sensor keeps current.
"""

from collections.abc import Callable, Iterator

import dagster as dg

from ds4_assets import freshness
from ds4_assets.corpus import Corpus
from judgment_assets.corpus import Corpus as Judgment
from resources.errors import ProofsetError
from resources.settings import Settings

_VERSION = "dagster/data_version"


def staleness_sensor(reload: Callable[[], Settings]) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
    def mark_stale(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Marks the partitions whose settings, own code or input files have changed."""
        try:
            return dg.SensorResult(asset_events=list(changes(reload(), context.instance)))
        except ProofsetError as error:
            return dg.SensorResult(skip_reason=str(error))

    return mark_stale


def changes(settings: Settings, instance: dg.DagsterInstance) -> Iterator[dg.AssetMaterialization]:
    ds4, judgment = Corpus(settings), Judgment(settings)
    versions = {("ds4", name): freshness.order_version(ds4, name) for name in ds4.families}
    versions |= {("judgment", name): judgment.order_version(name) for name in judgment.sources}
    for (corpus, partition), version in versions.items():
        key = dg.AssetKey([corpus, "orders"])
        wanted = dg.AssetRecordsFilter(key, asset_partitions=[partition])
        for record in instance.fetch_materializations(wanted, limit=1).records:
            latest = record.asset_materialization
            if latest and (latest.tags or {}).get(_VERSION) != version:
                yield dg.AssetMaterialization(key, partition=partition, tags={_VERSION: version})
