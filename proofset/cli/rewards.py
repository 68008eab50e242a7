"""The commands that hand out tasks and score transcripts."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from proofset.cli.options import (
    config_option,
    current_settings,
    family_option,
    load_families,
)
from resources.errors import UsageError


@click.command()
@click.argument("family")
@click.option(
    "-n", "count", type=click.IntRange(0), default=10, show_default=True, help="How many."
)
@config_option
def tasks(family: str, count: int) -> None:
    """Print a family's tasks as JSON Lines. The columns are those of rl_tool_prompts."""
    from proofset.commands.tasks import print_tasks

    print_tasks(current_settings(), family, count)


@click.command()
@click.argument("file", type=click.File("rb"))
@family_option
@config_option
def score(file: BinaryIO, family_files: Sequence[Path]) -> None:
    """Score transcripts. FILE is JSON Lines of {reward_contract_json, messages}, or - for stdin."""
    from proofset.commands.score import score_file

    load_families(family_files)
    if not score_file(file):
        raise click.exceptions.Exit(UsageError.exit_code)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Others need a token.")
@click.option("--port", type=click.IntRange(1, 65535), default=8700, show_default=True)
@click.option(
    "--max-episodes",
    type=click.IntRange(1),
    default=4096,
    show_default=True,
    help="Under way at once.",
)
@click.option(
    "--idle-seconds",
    type=click.FloatRange(0, min_open=True),
    default=1800,
    show_default=True,
    help="Before an episode expires.",
)
@family_option
@config_option
def serve(
    host: str, port: int, max_episodes: int, idle_seconds: float, family_files: Sequence[Path]
) -> None:
    """Serve reset, step and score over HTTP. The token, if any, is in PROOFSET_SERVE_TOKEN."""
    from proofset.commands.serve import serve

    load_families(family_files)
    serve(host, port, max_episodes, idle_seconds)
