"""What the services share: finding a record, and being down for a moment."""

from dataclasses import replace
from functools import partial
from typing import Any

from ds4_assets.episode import Tool, ToolError, World
from ds4_assets.episode.jsontext import copy_of
from ds4_assets.episode.tool import Result, Schema

# In `World.state`: how many more calls to each tool will fail.
OUTAGES = "outages"


def collection(world: World, name: str) -> dict[str, Any]:
    records: dict[str, Any] = world.state.setdefault(name, {})
    return records


def fetch(world: World, name: str, key: str) -> Any:
    if key not in collection(world, name):
        raise ToolError("not_found", f"{key!r} is not among the {name}")
    return world.state[name][key]


def shape(**properties: Schema) -> Schema:
    """The keywords of an object that has exactly these properties."""
    return {"properties": properties, "required": list(properties), "additionalProperties": False}


def service(*tools: Tool) -> list[Tool]:
    """The tools, made subject to the world's outages."""
    return [replace(tool, function=partial(_serve, tool)) for tool in tools]


def _serve(tool: Tool, world: World, /, **arguments: Any) -> Result:
    outages = collection(world, OUTAGES)
    if outages.get(tool.name):
        outages[tool.name] -= 1
        raise ToolError("unavailable", "the service is busy and did nothing; try again")
    # A result is kept with its call, and must not follow later changes to the record.
    return copy_of(tool.function(world, **arguments))
