"""The Pandera checks on judgment tables."""

import pandera.pyarrow as pandera
import pyarrow as pa
import pyarrow.compute as pc

from checks.gate import Check, no_problem, one_value_per, rule, schema_check

SPLITS = ("train", "validation", "calibration", "test", "challenge")

_VALUES = {
    "split": pandera.Check.isin(SPLITS),
    "source_split": pandera.Check.isin(SPLITS),
    # An item that was dropped has no type.
    "type": pandera.Check.isin(["noul", "choice", "score", ""]),
    "sha256": pandera.Check.str_matches("^[0-9a-f]{64}$"),
    "bytes": pandera.Check.gt(0),
    "tokens": pandera.Check.gt(0),
}


def schema(columns: pa.Schema) -> Check:
    return schema_check(columns, _VALUES)


def targets() -> Check:
    def evidence(batch: pa.Table) -> pa.Table:
        if "dropped" in batch.column_names:
            batch = batch.filter(pc.equal(batch["dropped"], ""))
        columns = (batch[name].to_pylist() for name in ("type", "keys", "target"))
        sizes = pc.list_value_length(batch["candidates"]).to_pylist()
        problems = pa.array(map(_target_problem, *columns, sizes), pa.string())
        return pa.table({"id": batch["id"], "problem": problems})

    description = "Each target is a distribution that lines up with its keys and candidates."
    return Check("targets", description, no_problem("the target fits its type"), evidence)


def leakage() -> Check:
    def keeps_holdouts(table: pa.Table) -> pa.ChunkedArray:
        return pc.or_(
            pc.equal(table["source_split"], "train"), pc.not_equal(table["split"], "train")
        )

    rules = pandera.DataFrameSchema(
        {"id": pandera.Column(unique=True)},
        checks=[
            rule("a group is in one split", one_value_per("group_id", "split")),
            rule("an official evaluation row is not in train", keeps_holdouts),
        ],
    )
    description = "No id repeats, no group is in two splits and no evaluation row is in train."
    names = ["id", "group_id", "split", "source_split"]
    return Check("leakage", description, rules, lambda batch: batch.select(names))


def _target_problem(kind: str, keys: list[str], target: list[float], candidates: int) -> str:
    if len(set(keys)) != candidates or len(keys) != candidates or candidates < 2:
        return "there must be one key for each of two or more candidates"
    if not all(0 <= share <= 1 for share in target):
        return "a probability is outside 0 to 1"
    if kind == "noul":
        return "" if len(target) == 1 and keys == ["false", "true"] else "a noul has one number"
    if kind == "score" and keys != [str(level) for level in range(candidates)]:
        return "a score's keys are its positions"
    if kind not in ("choice", "score") or len(target) != candidates:
        return "there must be one probability for each candidate"
    return "" if abs(sum(target) - 1) < 1e-9 else "the probabilities do not add up to 1"
