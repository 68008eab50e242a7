"""Text files in the episode's own folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.world import World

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
        return path.read_bytes().decode(errors="replace")


def write_text(world: World, name: str, text: str) -> None:
    with located(world, name) as path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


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
    "List a folder. Names of folders end in a slash.", path=param("string", "Folder; . is the top")
)
def fs_list(world: World, path: str = ".") -> Result:
    with located(world, path) as folder:
        return {"entries": sorted(p.name + "/" * p.is_dir() for p in folder.iterdir())}


@tool("Delete a file.", path=PATH)
def fs_delete(world: World, path: str) -> Result:
    with located(world, path) as target:
        if target.is_dir():
            raise IsADirectoryError
        target.unlink()
    return {"deleted": path}


FILE_TOOLS = [fs_read, fs_write, fs_list, fs_delete]
