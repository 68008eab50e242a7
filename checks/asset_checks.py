"""Reporting the gate's outcomes as Dagster asset checks."""

import warnings
from collections.abc import Iterator, Mapping, Sequence

import dagster as dg
from dagster._core.definitions.asset_checks.asset_check_evaluation import AssetCheckEvaluation

from checks.gate import Outcome

Events = Iterator[dg.AssetCheckResult | dg.MaterializeResult[None]]

BUILD_TAG = "proofset/build"
_COLUMNS = dg.TableSchema([dg.TableColumn("rule"), dg.TableColumn("offender")])


def check_specs(
    asset: dg.AssetKey,
    descriptions: Mapping[str, str],
    partitions: dg.PartitionsDefinition[str] | None = None,
    *,
    blocking: bool = True,
) -> list[dg.AssetCheckSpec]:
    with warnings.catch_warnings():
        # Checks by partition are a preview, which is why Dagster is pinned exactly.
        warnings.simplefilter("ignore", dg.PreviewWarning)
        return [
            dg.AssetCheckSpec(
                name, asset=asset, description=text, blocking=blocking, partitions_def=partitions
            )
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


def warn(bands: Mapping[str, str], found: Mapping[str, str]) -> Iterator[dg.AssetCheckResult]:
    """A result for each band, given what is outside it. These hold nothing back."""
    for name in bands:
        outcome = Outcome.of(name, {found[name]: "within its band"} if name in found else {})
        yield check_result(outcome, warning=True)


def offenders_of(check: AssetCheckEvaluation) -> list[tuple[str, str]]:
    """The rule and the offender of each sample that `check_result` attached."""
    rows = check.metadata.get("rows")
    records = rows.records if isinstance(rows, dg.TableMetadataValue) else []
    return [(str(record.data["rule"]), str(record.data["offender"])) for record in records]


def batch_of(run: dg.DagsterRun) -> str:
    """The build or backfill that a run is part of. One cause raises one alert within it."""
    return run.tags.get(BUILD_TAG) or run.tags.get("dagster/backfill") or run.run_id


def enforce(outcomes: Sequence[Outcome]) -> Iterator[dg.AssetCheckResult]:
    """Report each outcome, then fail the step if any failed.

    Dagster's `blocking` holds only within one run, so a bad table must never materialize.
    """
    yield from map(check_result, outcomes)
    if failed := [str(outcome) for outcome in outcomes if not outcome.passed]:
        raise dg.Failure("check " + "\ncheck ".join(failed), allow_retries=False)
