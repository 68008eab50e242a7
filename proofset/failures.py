"""Saying plainly why a Dagster step failed."""

from typing import TYPE_CHECKING, NamedTuple

from resources.errors import ProofsetError, UsageError

if TYPE_CHECKING:
    from dagster import DagsterEvent


class Failure(NamedTuple):
    message: str
    exit_code: int = 1
    asset: str = ""


def explain(event: "DagsterEvent", partition: str | None) -> Failure:
    asset, data = (event.step_key or "").replace("__", "/"), event.step_failure_data
    place = asset + (f"[{partition}]" if partition else "")
    if data.user_failure_data:
        return Failure(f"{place}: {data.user_failure_data.description}", asset=asset)
    error = data.error.cause or data.error if data.error else None
    if error is None:
        return Failure(f"{place} failed.", asset=asset)
    text = error.message.partition(": ")[2].strip()
    if error.cls_name == UsageError.__name__:
        return Failure(text, UsageError.exit_code, asset)
    if error.cls_name in _expected():
        return Failure(f"{place}: {text}", asset=asset)
    return Failure(f"{place} failed on a fault in the code:\n{error.to_string()}", asset=asset)


def _expected() -> set[str]:
    """Dagster keeps only the name of an error's class."""
    roots: list[type[Exception]] = [ProofsetError, OSError]
    return {kind.__name__ for root in roots for kind in (root, *root.__subclasses__())}
