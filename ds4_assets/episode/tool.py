"""A tool: a frozen schema, and the function that really runs it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import jsonschema_rs

from ds4_assets.episode.world import World

Schema = dict[str, Any]
Result = dict[str, Any]


class ToolError(Exception):
    """A failure that the model sees as the call's result, and may recover from."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Schema
    function: Callable[..., Result]
    # True where the model controls enough, as with its own code, to vary the result between runs.
    volatile: bool = False

    @property
    def definition(self) -> Schema:
        function = {
            "name": self.name,
            "description": self.description,
            "parameters": self.parameters,
        }
        return {"type": "function", "function": function}

    def objection(self, arguments: Any) -> str | None:
        """Why `arguments` do not fit the schema, if they do not."""
        return next((error.message for error in self._validator.iter_errors(arguments)), None)

    def run(self, world: World, arguments: dict[str, Any]) -> Result:
        # JSON Schema counts 5.0 as an integer, and Python does not.
        schemas = self.parameters["properties"]
        exact = {
            name: int(value) if schemas[name].get("type") == "integer" else value
            for name, value in arguments.items()
        }
        return self.function(world, **exact)

    @cached_property
    def _validator(self) -> jsonschema_rs.Validator:
        return jsonschema_rs.validator_for(self.parameters, validate_formats=True)


def param(kind: str, description: str, **keywords: Any) -> Schema:
    """One argument's JSON Schema. Keep floats out of it: `datasets` rounds them."""
    return {"type": kind, "description": description, **keywords}


def tool(
    description: str, /, *, volatile: bool = False, **properties: Schema
) -> Callable[[Callable[..., Result]], Tool]:
    """Make a tool of `function(world, **arguments)`. Arguments with defaults are optional."""

    def wrap(function: Callable[..., Result]) -> Tool:
        declared = inspect.signature(function).parameters
        parameters = {
            "type": "object",
            "properties": properties,
            "required": [n for n in properties if declared[n].default is inspect.Parameter.empty],
            "additionalProperties": False,
        }
        return Tool(function.__name__, description, parameters, function, volatile)

    return wrap
