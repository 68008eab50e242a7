"""Text files in the episode's own folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from stat import S_ISDIR

from ds4_assets.episode.sandbox.confined.folders import entries
from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.workspace import files_at, name_in, read_file, write_file
from ds4_assets.episode.world import World

MAX_MATCHES = 100

PATH = param("string", "Path relative to the workspace, such as notes/todo.txt")

# The system's own wording would put this machine's paths into the transcript.
_ERRORS: dict[type[OSError], tuple[str, str]] = {
    FileNotFoundError: ("not_found", "does not exist"),
    IsADirectoryError: ("is_a_folder", "is a folder"),
    NotADirectoryError: ("not_a_folder", "is not a folder, or lies under a file"),
    FileExistsError: ("not_a_folder", "is not a folder, or lies under a file"),
}


@contextmanager
def located(world: World, name: str) -> Iterator[Path]:
    """The real path of `name`. Mistakes made with it become errors that the model can read."""
    world.folder  # noqa: B018  A broken fixture must raise here, and not pass for a bad path.
    try:
        path = world.path(name)
    except ValueError as error:
        raise ToolError("invalid_path", str(error)) from None
    try:
        yield path
    except tuple(_ERRORS) as error:
        code, problem = _ERRORS[type(error)]
        raise ToolError(code, f"{name} {problem}") from None


def read_text(world: World, name: str) -> str:
    with located(world, name) as path:
        return read_file(path)


def write_text(world: World, name: str, text: str) -> None:
    with located(world, name) as path:
        write_file(path, text)


@tool("Read a text file.", path=PATH)
def fs_read(world: World, path: str) -> Result:
    return {"content": read_text(world, path)}


@tool(
    "Create or overwrite a text file. Missing folders are created.",
    path=PATH,
    content=param("string", "The whole new text of the file"),
)
def fs_write(world: World, path: str, content: str) -> Result:
    write_text(world, path, content)
    return {"written": path}


@tool(
    "List a folder. Names of folders end in a slash.",
    path=param("string", "Folder; . is the top"),
    recursive=param("boolean", "Whether to list what lies in its subfolders too"),
)
def fs_list(world: World, path: str = ".", recursive: bool = False) -> Result:
    with located(world, path) as folder:
        found = entries(str(folder)) if recursive else os.scandir(folder)
        return {"entries": sorted(name_in(folder, e.path) + "/" * e.is_dir() for e in found)}


@tool(
    f"Find the lines that hold some text, in one file or under a folder. Returns {MAX_MATCHES} "
    "at most.",
    text=param("string", "Plain text, not a pattern. Case matters", minLength=1),
    path=param("string", "File or folder; . is the top"),
)
def fs_search(world: World, text: str, path: str = ".") -> Result:
    with located(world, path) as top:
        found = (
            {"path": name, "line": number, "text": line}
            for name, file in files_at(world.folder, top)
            for number, line in enumerate(read_file(file).splitlines(), 1)
            if text in line
        )
        matches = list(islice(found, MAX_MATCHES + 1))
    result: Result = {"matches": matches[:MAX_MATCHES]}
    return result | {"truncated": True} if len(matches) > MAX_MATCHES else result


@tool(
    "Move or rename a file. Missing folders are created. Never overwrites.",
    source=PATH,
    destination=param("string", "The file's new path, with its name"),
)
def fs_move(world: World, source: str, destination: str) -> Result:
    with located(world, source) as old:
        if S_ISDIR(old.stat().st_mode):
            raise IsADirectoryError
    with located(world, destination) as new:
        if new.exists():
            raise ToolError("already_exists", f"{destination} already exists")
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
    return {"moved": source, "to": destination}


@tool("Delete a file.", path=PATH)
def fs_delete(world: World, path: str) -> Result:
    with located(world, path) as target:
        if target.is_dir():
            raise IsADirectoryError
        target.unlink()
    return {"deleted": path}


FILE_TOOLS = [fs_read, fs_write, fs_list, fs_search, fs_move, fs_delete]
