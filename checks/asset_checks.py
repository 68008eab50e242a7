"""Reporting the gate's outcomes as Dagster asset checks."""

import warnings
from collections.abc import Iterator, Mapping, Sequence

import dagster as dg

from checks.gate import Outcome

Events = Iterator[dg.AssetCheckResult | dg.MaterializeResult[None]]

_COLUMNS = dg.TableSchema([dg.TableColumn("rule"), dg.TableColumn("offender")])


def check_specs(
    asset: dg.AssetKey,
    descriptions: Mapping[str, str],
    partitions: dg.PartitionsDefinition[str] | None = None,
) -> list[dg.AssetCheckSpec]:
    with warnings.catch_warnings():
        # Checks by partition are a preview, which is why Dagster is pinned exactly.
        warnings.simplefilter("ignore", dg.PreviewWarning)
        return [
            dg.AssetCheckSpec(name, asset=asset, description=text, partitions_def=partitions)
            for name, text in descriptions.items()
        ]


def check_result(outcome: Outcome, *, warning: bool = False) -> dg.AssetCheckResult:
    # A table shows the rows as text, where Markdown would render what a model wrote.
    offenders = dg.MetadataValue.table([dg.TableRecord(s) for s in outcome.samples], _COLUMNS)
    return dg.AssetCheckResult(
        check_name=outcome.name,
        passed=outcome.passed,
        severity=dg.AssetCheckSeverity.WARN if warning else dg.AssetCheckSeverity.ERROR,
        metadata={"failures": outcome.failures} | ({} if outcome.passed else {"rows": offenders}),
    )


def enforce(outcomes: Sequence[Outcome]) -> Iterator[dg.AssetCheckResult]:
    """Report each outcome, then fail the step if any failed.

    Dagster's `blocking` holds only within one run, so a bad table must never materialize.
    """
    yield from map(check_result, outcomes)
    if failed := [str(outcome) for outcome in outcomes if not outcome.passed]:
        raise dg.Failure("check " + "\ncheck ".join(failed), allow_retries=False)
