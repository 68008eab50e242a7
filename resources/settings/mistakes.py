"""Saying what is wrong in a settings file. No value is ever quoted: it may be a pasted key."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import ValidationError

from resources.settings.base import Section

_HEADERS: dict[Any, str] = {list: "[[{}]]", dict: "[{}.NAME]"}


def explain_syntax(error: ValueError, text: str) -> str:
    """Names a curly quote or a no-break space, which looks right in an editor."""
    found = re.search(r"at line (\d+), column (\d+)", str(error))
    mark = text.split("\n")[int(found[1]) - 1][int(found[2]) - 1 :][:1] if found else ""
    name = "" if mark.isascii() else unicodedata.name(mark, "").lower()
    return f"{error}, where there is a {name}" if name else str(error)


def explain_setting(errors: ValidationError, root: type[Section]) -> str:
    # A misspelt key also leaves the right one missing, and the misspelling is the cause. Of the
    # forms that a setting can take, the one that was meant fails furthest in.
    error = max(errors.errors(), key=lambda e: (e["type"] == "extra_forbidden", len(e["loc"])))
    parts = [str(p) for p in error["loc"] if "[" not in str(p) and p != "constrained-int"]
    key, last = ".".join(parts), str(error["loc"][-1]) if error["loc"] else ""
    known = list(_homes(root, "", "at the top, above every section"))
    homes = [home for name, home in known if name == last]
    # TOML puts a key in whichever section is above it, `[ds4.rows]` included.
    if homes and (error["type"] == "extra_forbidden" or parts[:-1] == ["ds4", "rows"]):
        return f"`{key}` is not a setting; `{last}` belongs {' or '.join(homes)}"
    if error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(last.lower(), dict(known), n=1)
        return f"`{key}` is not a setting" + (f". Did you mean `{close[0]}`?" if close else "")
    if error["type"] == "missing":
        return f"`{key}` is required"
    problem = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if error["type"] in ("model_type", "dict_type"):
        problem = "should be a table"
    elif error["type"] == "list_type" and isinstance(error["input"], dict):
        problem = "should be a list; a list of tables is headed with [[double brackets]]"
    elif error["type"] in ("int_type", "float_type", "bool_type"):
        problem += ", without quotes" * isinstance(error["input"], str)
    return f"`{key}`: {problem}" if key else problem


def _homes(section: type[Section], path: str, home: str) -> Iterator[tuple[str, str]]:
    """Each key, and where in the file it belongs."""
    for name, field in section.model_fields.items():
        yield field.alias or name, home
        form = _HEADERS.get(get_origin(field.annotation), "[{}]")
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, Section):
                yield from _homes(kind, f"{path}{name}.", f"under `{form.format(path + name)}`")
