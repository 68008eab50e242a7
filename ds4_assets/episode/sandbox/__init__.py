"""Running Python that a model wrote, where it can reach nothing and outlast nothing."""

from ds4_assets.episode.sandbox.pool import SandboxUnavailableError
from ds4_assets.episode.sandbox.runs import Result, Run, call_each, run_script, unavailable_reason

__all__ = [
    "Result",
    "Run",
    "SandboxUnavailableError",
    "call_each",
    "run_script",
    "unavailable_reason",
]
