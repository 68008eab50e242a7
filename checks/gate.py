"""The gate: runs Pandera checks over a table's batches and says which rows fail."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandera.pyarrow as pandera
import pyarrow as pa
import pyarrow.compute as pc
from pandera.config import config_context
from pandera.errors import SchemaErrors

SAMPLES = 10
_LONGEST_SAMPLE = 500


@dataclass(frozen=True)
class Check:
    name: str
    description: str
    schema: pandera.DataFrameSchema
    # Reduces a batch to the few columns that `schema` judges, once all batches are in.
    # Without it, `schema` judges each batch as it is.
    evidence: Callable[[pa.Table], pa.Table] | None = None


@dataclass
class Outcome:
    name: str
    failures: int = 0
    # A few offenders, each as the rule that it breaks and the row or value.
    samples: list[dict[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, problems: Mapping[str, str]) -> "Outcome":
        """From what is wrong with each offender."""
        outcome = cls(name)
        for offender, problem in problems.items():
            outcome.fail(problem, offender)
        return outcome

    @property
    def passed(self) -> bool:
        return not self.failures

    def fail(self, rule: str, offender: str) -> None:
        self.failures += 1
        if len(self.samples) < SAMPLES:
            self.samples.append({"rule": rule, "offender": offender[:_LONGEST_SAMPLE]})

    def __str__(self) -> str:
        lines = [f"  {sample['rule']}: {sample['offender']}" for sample in self.samples[:3]]
        state = "passed" if self.passed else f"failed ({self.failures})"
        return "\n".join([f"{self.name} {state}", *lines])


def run_checks(checks: Sequence[Check], batches: Iterable[pa.Table]) -> list[Outcome]:
    """Evidence cannot be read from a malformed table, so then only its form is reported."""
    of_form = {check.name: check for check in checks if check.evidence is None}
    outcomes = {check.name: Outcome(check.name) for check in checks}
    gathered: dict[str, list[pa.Table]] = {check.name: [] for check in checks}
    well_formed = True
    for batch in batches:
        for name, check in of_form.items():
            _validate(check.schema, batch, outcomes[name])
            well_formed &= outcomes[name].passed
        for check in checks:
            if check.evidence and well_formed:
                # A copy, because one column of a batch from DuckDB keeps all its text in memory.
                evidence = check.evidence(batch)
                gathered[check.name].append(evidence.take(pa.arange(0, len(evidence))))
    if not well_formed:
        return [outcomes[name] for name in of_form]
    for check in checks:
        if gathered[check.name]:
            _validate(check.schema, pa.concat_tables(gathered[check.name]), outcomes[check.name])
    return list(outcomes.values())


def rule(claim: str, holds: Callable[[pa.Table], Any]) -> pandera.Check:
    """A claim about every row, or about the whole table. Pandera would let a null pass."""

    def check(data: Any) -> Any:
        result = holds(data.table)
        return result if isinstance(result, bool) else pc.fill_null(result, False)

    return pandera.Check(check, name=claim, error=claim)


def one_value_per(key: str, value: str) -> Callable[[pa.Table], Any]:
    """For `rule`: rows that share `key` also share `value`."""

    def holds(table: pa.Table) -> Any:
        counts = table.group_by(key).aggregate([(value, "count_distinct")])
        torn = counts.filter(pc.greater(counts[f"{value}_count_distinct"], 1))[key]
        return pc.invert(pc.is_in(table[key], torn.combine_chunks()))

    return holds


def no_problem(claim: str) -> pandera.DataFrameSchema:
    """For evidence with a `problem` column, which must be empty."""
    return pandera.DataFrameSchema(checks=[rule(claim, lambda t: pc.equal(t["problem"], ""))])


def problem_check(
    name: str, description: str, find: Callable[[dict[str, Any]], str | None], key: str = "id"
) -> Check:
    """A check made of a function that says what is wrong with a row, if anything."""

    def evidence(batch: pa.Table) -> pa.Table:
        problems = pa.array([find(row) or "" for row in batch.to_pylist()], pa.string())
        return pa.table({key: batch[key], "problem": problems})

    return Check(name, description, no_problem(name), evidence)


def schema_check(
    columns: pa.Schema, values: Mapping[str, pandera.Check | list[pandera.Check]]
) -> Check:
    """Exactly these columns and types, no null at any depth, and `values` where they apply."""
    schema = pandera.DataFrameSchema(
        {name: pandera.Column(checks=values[name]) for name in columns.names if name in values},
        checks=[pandera.Check(lambda data: _no_faults(data.table, columns), error="columns")],
    )
    return Check("schema", "The columns, types and values are as documented.", schema)


def plain(columns: pa.Schema) -> pa.Schema:
    """`columns` with strings in place of JSON, as the warehouse holds them."""
    as_text = {str(pa.json_()): pa.string(), str(pa.list_(pa.json_())): pa.list_(pa.string())}
    return pa.schema([(item.name, as_text.get(str(item.type), item.type)) for item in columns])


def _no_faults(table: pa.Table, columns: pa.Schema) -> bool:
    # Pandera's own type check cannot name a struct, and misses nulls inside one.
    if table.column_names != columns.names:
        raise TypeError(f"the columns are {table.column_names}, not {columns.names}")
    for expected, column in zip(columns, table.columns, strict=True):
        if column.type != expected.type:
            raise TypeError(f"{expected.name} is {column.type}, not {expected.type}")
        if any(_has_null(chunk) for chunk in column.chunks):
            raise TypeError(f"{expected.name} holds a null")
    return True


def _has_null(array: pa.Array) -> bool:
    if pa.types.is_list(array.type):
        return bool(array.null_count) or _has_null(array.flatten())
    if pa.types.is_struct(array.type):
        return bool(array.null_count) or any(map(_has_null, array.flatten()))
    return bool(array.null_count)


def _validate(schema: pandera.DataFrameSchema, table: pa.Table, outcome: Outcome) -> None:
    try:
        # Pandera's environment variables would otherwise switch the gate off.
        with config_context(validation_enabled=True, validation_depth="SCHEMA_AND_DATA"):
            schema.validate(table, lazy=True)
    except SchemaErrors as errors:
        for case in errors.failure_cases.to_pylist():
            claim = f"{case['column']}: {case['check']}" if case["column"] else case["check"]
            outcome.fail(claim, str(case["failure_case"]))
