"""Taking a reference solution apart, to try other routes through its task."""

import json

from ds4_assets.episode import ToolCall


def steps_of(task):
    return [
        [
            ToolCall(item["function"]["name"], json.loads(item["function"]["arguments"]))
            for item in turn.get("tool_calls", ())
        ]
        or turn["content"]
        for turn in task.solution
    ]


def flatten(steps):
    """The same steps with one call in each turn."""
    return [
        part
        for step in steps
        for part in ([step] if isinstance(step, str) else [[c] for c in step])
    ]
