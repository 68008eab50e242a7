"""Reading and changing values inside JSON files, by JSON Pointer (RFC 6901)."""

from typing import Any

import msgspec

from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.tools.files import PATH, read_text, write_text
from ds4_assets.episode.world import World
from ds4_assets.grading.strict_json import parse_json

POINTER = param("string", "JSON Pointer, such as /server/ports/0", pattern="^(/.*)?$")


@tool("Read one value from a JSON file. An empty pointer reads it all.", path=PATH, pointer=POINTER)
def json_get(world: World, path: str, pointer: str) -> Result:
    return {"value": _follow(_load(world, path), _tokens(pointer))}


@tool(
    "Set one value in a JSON file. Its parent must exist. End the pointer in /- to append to an "
    "array.",
    path=PATH,
    pointer=POINTER | {"minLength": 1},
    value={"description": "The new value, of any JSON type"},
)
def json_set(world: World, path: str, pointer: str, value: Any) -> Result:
    document = _load(world, path)
    *parents, last = _tokens(pointer)
    parent = _follow(document, parents)
    if isinstance(parent, list) and last == "-":
        parent.append(value)
    else:
        parent[last if isinstance(parent, dict) else _key(parent, last)] = value
    write_text(world, path, json_file(document))
    return {"updated": pointer}


@tool(
    "Remove one key or array element from a JSON file. Later elements move up.",
    path=PATH,
    pointer=POINTER | {"minLength": 1},
)
def json_delete(world: World, path: str, pointer: str) -> Result:
    document = _load(world, path)
    *parents, last = _tokens(pointer)
    parent = _follow(document, parents)
    key = _key(parent, last)
    del parent[key]
    write_text(world, path, json_file(document))
    return {"removed": pointer}


def json_file(document: Any) -> str:
    """The text of a file that holds `document`."""
    return msgspec.json.format(to_json(document), indent=2) + "\n"


def _load(world: World, path: str) -> Any:
    text = read_text(world, path)
    try:
        return parse_json(text)
    except ValueError:
        # The parser's own message differs between Python versions, which would break replay.
        raise ToolError("invalid_json", f"{path} is not valid JSON") from None


def _tokens(pointer: str) -> list[str]:
    return [token.replace("~1", "/").replace("~0", "~") for token in pointer.split("/")[1:]]


def _follow(value: Any, tokens: list[str]) -> Any:
    for token in tokens:
        key = _key(value, token)
        value = value[key]
    return value


def _key(container: Any, token: str) -> str | int:
    if isinstance(container, dict) and token in container:
        return token
    if isinstance(container, list) and token in map(str, range(len(container))):
        return int(token)
    raise ToolError("not_found", f"there is nothing at {token!r}")


JSON_TOOLS = [json_get, json_set, json_delete]
