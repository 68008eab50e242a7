"""The options that several commands share, and what they lead to."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ds4_assets.family_files import FamilyFileError, load_family
from resources.errors import UsageError

if TYPE_CHECKING:
    from resources.settings import Settings

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _remember(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        ctx.meta["config"] = path


config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    expose_value=False,
    callback=_remember,
    help="The settings file.  [default: proofset.toml, if there is one]",
)
family_option = click.option(
    "--family",
    "family_files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python file with a family of your own, besides those in the settings.",
)


def config_path() -> Path | None:
    return click.get_current_context().meta.get("config")


def current_settings() -> "Settings":
    from resources.settings import load

    return load(config_path())


def load_families(files: Sequence[Path]) -> None:
    # Reading settings takes longer than scoring a small file, so only where there are some.
    if config_path() or "PROOFSET_CONFIG" in os.environ or Path("proofset.toml").exists():
        from ds4_assets.corpus import load_family_files

        load_family_files(current_settings().ds4.family_files)
    try:
        names = {load_family(file).name for file in files}
    except FamilyFileError as error:
        raise UsageError(f"`--family`: {error}") from None
    if len(names) < len(set(files)):
        raise UsageError("`--family`: two files give their family the same name")
