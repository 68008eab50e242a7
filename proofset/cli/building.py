"""The commands that set up, run and inspect a build."""

import click

from proofset.cli.options import config_option, config_path, current_settings
from resources.errors import UsageError


@click.command()
@click.option("--offline", is_flag=True, help="Use the reference solver, and no judgment sources.")
@config_option
def init(offline: bool) -> None:
    """Write a commented proofset.toml. It is for the full-size corpora, with DeepSeek."""
    from proofset.commands.init import init

    init(config_path(), offline=offline)


@click.command()
@config_option
def plan() -> None:
    """Estimate the requests, tokens and cost still to come. Nothing is paid for."""
    from proofset.commands.plan import print_plan

    print_plan(current_settings())


@click.command()
@click.argument("corpus", type=click.Choice(["ds4", "judgment"]), required=False)
@click.option("--allow-partial", is_flag=True, help="Release what there is after a shortfall.")
@click.option("--replace", is_flag=True, help="Replace another teacher's release.")
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help="A pilot: N rows of each family, and no release.",
)
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: the cores, up to 8]")
@config_option
def build(
    corpus: str | None, allow_partial: bool, replace: bool, sample: int | None, workers: int | None
) -> None:
    """Build and release the corpora. Without settings, it is a small offline starter."""
    if sample and corpus == "judgment":
        raise UsageError("`--sample` is a pilot of ds4; judgment costs nothing to build")
    if sample:
        from proofset.commands.pilot import pilot

        pilot(current_settings(), sample)
        return
    from proofset.commands.build import Options, build

    build(current_settings(), corpus, Options(allow_partial, replace, workers))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@config_option
def status(as_json: bool) -> None:
    """Show progress, yield, rejections, breakers and spend. Safe during a run."""
    from proofset.commands.status import print_status

    print_status(current_settings(), as_json=as_json)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@config_option
def dev(port: int) -> None:
    """Start the Dagster UI and daemon on loopback."""
    from proofset.commands.dev import dev

    dev(config_path(), port)


@click.command()
@click.argument("query", required=False)
@click.option(
    "--json", "as_json", is_flag=True, help="Print JSON Lines, with every row and column whole."
)
@config_option
def sql(query: str | None, as_json: bool) -> None:
    """Query intermediate tables, such as ds4.verified. Without QUERY, print their views."""
    from proofset.commands.sql import run_sql

    run_sql(current_settings().data_dir / "warehouse", query, as_json=as_json)
