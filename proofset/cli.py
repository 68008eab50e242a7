"""The `proofset` command. Each command imports its own code, so that the rest start at once."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from resources.errors import ProofsetError, UsageError

if TYPE_CHECKING:
    from resources.settings import Settings

INTERRUPTED = 130


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (ProofsetError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(getattr(error, "exit_code", 1))
        except KeyboardInterrupt:
            click.echo("Stopped. What had arrived is saved; run it again to go on.", err=True)
            ctx.exit(INTERRUPTED)


def _remember(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        ctx.meta["config"] = path


_config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    expose_value=False,
    callback=_remember,
    help="The settings file.  [default: proofset.toml, if there is one]",
)


def _config() -> Path | None:
    return click.get_current_context().meta.get("config")


def _settings() -> "Settings":
    from resources.settings import load

    return load(_config())


@click.group(cls=_Commands)
@click.version_option(package_name="proofset")
@_config_option
def main() -> None:
    """Build training corpora in which every row can be checked again from the release alone.

    Exit codes: 0 complete, 1 a failed check or a shortfall, 2 a wrong call or setting.
    """
    logging.basicConfig(format="%(message)s", level=logging.WARNING)


@main.command()
@click.argument("corpus", type=click.Choice(["ds4", "judgment"]), required=False)
@click.option("--allow-partial", is_flag=True, help="Release what there is after a shortfall.")
@click.option("--replace", is_flag=True, help="Replace a release that another teacher wrote.")
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: the cores, up to 8]")
@_config_option
def build(corpus: str | None, allow_partial: bool, replace: bool, workers: int | None) -> None:
    """Build and release the corpora; without settings, a small offline starter."""
    from proofset.commands.build import Options, build

    build(_settings(), corpus, Options(allow_partial, replace, workers))


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@_config_option
def dev(port: int) -> None:
    """Start the Dagster UI and daemon on loopback."""
    from proofset.commands.dev import dev

    dev(_config(), port)


@main.command()
@click.argument("family")
@click.option(
    "-n", "count", type=click.IntRange(0), default=10, show_default=True, help="How many."
)
@_config_option
def tasks(family: str, count: int) -> None:
    """Print a family's tasks as JSON Lines, in the rl_tool_prompts columns."""
    from proofset.commands.tasks import print_tasks

    print_tasks(_settings(), family, count)


@main.command()
@click.argument("file", type=click.File("rb"))
@_config_option
def score(file: BinaryIO) -> None:
    """Score JSON Lines of {reward_contract_json, messages}; - reads standard input."""
    from proofset.commands.score import score_file

    if not score_file(file):
        raise click.exceptions.Exit(UsageError.exit_code)


@main.command()
@click.argument("release", type=click.Path(exists=True, file_okay=False, path_type=Path))
@_config_option
def audit(release: Path) -> None:
    """Check a release again from its files: hashes, schemas, leakage and replay."""
    from proofset.commands.audit import audit

    failed = 0
    for outcome in audit(release):
        click.echo(outcome)
        failed += not outcome.passed
    if failed:
        raise ProofsetError(f"{release} failed {failed} of the checks above")
    click.echo(f"{release} passed every check.")
