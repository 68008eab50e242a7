"""One episode, used everywhere: generation, replay and rewards all drive these types."""

from ds4_assets.episode.contract import Contract, ContractError
from ds4_assets.episode.environment import Environment
from ds4_assets.episode.family import Bucket, Family, Level, Problem, bucket, buckets_in
from ds4_assets.episode.messages import Message, Step, ToolCall, call
from ds4_assets.episode.record import Call, Episode
from ds4_assets.episode.task import Task
from ds4_assets.episode.tool import Tool, ToolError, param, tool
from ds4_assets.episode.verdict import Verdict
from ds4_assets.episode.world import World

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
    "Step",
    "Task",
    "Tool",
    "ToolCall",
    "ToolError",
    "Verdict",
    "World",
    "bucket",
    "buckets_in",
    "call",
    "param",
    "tool",
]
