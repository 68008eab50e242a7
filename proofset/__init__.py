"""Proofset's Python API: score transcripts, run episodes and write families.

Importing it loads neither Dagster nor anything else that only a build needs.
"""

from ds4_assets.episode import (
    Bucket,
    Call,
    Contract,
    ContractError,
    Environment,
    Episode,
    Family,
    Level,
    Message,
    Problem,
    Tool,
    ToolError,
    Verdict,
    World,
    bucket,
    call,
    param,
    tool,
)
from ds4_assets.family_files import load_family
from ds4_assets.grading.answers import answer_line, final_answers
from ds4_assets.grading.numbers import parse_number
from ds4_assets.scoring import TranscriptError, environment, score

__all__ = [
    "Bucket",
    "Call",
    "Contract",
    "ContractError",
    "Environment",
    "Episode",
    "Family",
    "Level",
    "Message",
    "Problem",
    "Tool",
    "ToolError",
    "TranscriptError",
    "Verdict",
    "World",
    "answer_line",
    "bucket",
    "call",
    "environment",
    "final_answers",
    "load_family",
    "param",
    "parse_number",
    "score",
    "tool",
]
