"""The `proofset` command. Each command imports its own code, so that the rest start at once."""

import logging
import os
from collections.abc import Sequence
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
            from proofset.terminal import printable

            click.echo(printable(f"Error: {error}"), err=True)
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


_family_option = click.option(
    "--family",
    "family_files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python file with a family of your own, besides those in the settings.",
)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_originals_option = click.option(
    "--originals", multiple=True, type=_FOLDER, help="A folder with judgment's source files."
)


def _load_families(files: Sequence[Path]) -> None:
    # Reading settings takes longer than scoring a small file, so only where there are some.
    if files or _config() or "PROOFSET_CONFIG" in os.environ or Path("proofset.toml").exists():
        from ds4_assets.corpus import load_family_files

        load_family_files(_settings().ds4.family_files)
        load_family_files(files)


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
@click.option("--replace", is_flag=True, help="Replace another teacher's release.")
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help="A pilot: N rows of each family, and no release.",
)
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: the cores, up to 8]")
@_config_option
def build(
    corpus: str | None, allow_partial: bool, replace: bool, sample: int | None, workers: int | None
) -> None:
    """Build and release the corpora; without settings, a small offline starter."""
    if sample and corpus == "judgment":
        raise UsageError("`--sample` is a pilot of ds4; judgment costs nothing to build")
    if sample:
        from proofset.commands.pilot import pilot

        pilot(_settings(), sample)
        return
    from proofset.commands.build import Options, build

    build(_settings(), corpus, Options(allow_partial, replace, workers))


@main.command()
@click.option("--offline", is_flag=True, help="Use the reference solver, and no judgment sources.")
@_config_option
def init(offline: bool) -> None:
    """Write a commented proofset.toml for the full-size corpora with DeepSeek."""
    from proofset.commands.init import init

    init(_config() or Path("proofset.toml"), offline=offline)


@main.command()
@_config_option
def plan() -> None:
    """Estimate the requests, tokens and cost that a build still needs. Nothing is paid for."""
    from proofset.commands.plan import print_plan

    print_plan(_settings())


@main.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@_config_option
def status(as_json: bool) -> None:
    """Show progress, yield, rejections, breakers and spend. Safe during a run."""
    from proofset.commands.status import print_status

    print_status(_settings(), as_json=as_json)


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
@_family_option
@_config_option
def score(file: BinaryIO, family_files: Sequence[Path]) -> None:
    """Score JSON Lines of {reward_contract_json, messages}; - reads standard input."""
    from proofset.commands.score import score_file

    _load_families(family_files)
    if not score_file(file):
        raise click.exceptions.Exit(UsageError.exit_code)


@main.command()
@click.argument("release", type=_FOLDER)
@_originals_option
@_family_option
@_config_option
def audit(release: Path, originals: Sequence[Path], family_files: Sequence[Path]) -> None:
    """Check a release again from its files: hashes, schemas, leakage and replay."""
    from proofset.commands.audit import audit

    _load_families(family_files)
    failed = 0
    for outcome in audit(release, originals):
        click.echo(outcome)
        failed += not outcome.passed
    if failed:
        raise ProofsetError(f"{release} failed {failed} of the checks above")
    click.echo(f"{release} passed every check.")


@main.command()
@click.argument("query", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
@_config_option
def sql(query: str | None, as_json: bool) -> None:
    """Query intermediate tables, such as ds4.verified; without QUERY, print their views."""
    from proofset.commands.sql import run_sql

    run_sql(_settings().data_dir / "warehouse", query, as_json=as_json)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Others need a token.")
@click.option("--port", type=click.IntRange(1, 65535), default=8700, show_default=True)
@click.option("--max-episodes", type=click.IntRange(1), default=4096, show_default=True)
@click.option("--idle-seconds", type=click.FloatRange(0), default=1800, show_default=True)
@_family_option
@_config_option
def serve(
    host: str, port: int, max_episodes: int, idle_seconds: float, family_files: Sequence[Path]
) -> None:
    """Serve reset, step and score over HTTP. The token, if any, is in PROOFSET_SERVE_TOKEN."""
    from proofset.commands.serve import serve

    _load_families(family_files)
    serve(host, port, max_episodes, idle_seconds)


@main.command()
@click.argument("release", type=_FOLDER)
@click.argument("repo")
@click.option("--public", is_flag=True, help="Let anyone see it.")
@_originals_option
@_family_option
@_config_option
def publish(
    release: Path, repo: str, public: bool, originals: Sequence[Path], family_files: Sequence[Path]
) -> None:
    """Audit a release, then upload it to the Hugging Face Hub as a private dataset OWNER/NAME."""
    from proofset.commands.publish import publish

    _load_families(family_files)
    click.echo(f"Published to {publish(release, repo, originals, public=public)}")


@main.group(name="eval")
def evaluate() -> None:
    """Score a model on a held-out split."""


@evaluate.command(name="judgment")
@click.option(
    "--predictions",
    required=True,
    type=click.Path(path_type=Path),
    help="JSON Lines of {id, probabilities}.",
)
@click.option(
    "--split",
    type=click.Choice(["validation", "test", "challenge"]),
    default="test",
    show_default=True,
)
@click.option("--release", type=_FOLDER, help="[default: the newest]")
@click.option("--out", type=click.Path(path_type=Path), help="[default: under <data_dir>/evals]")
@_config_option
def evaluate_judgment(
    predictions: Path, split: str, release: Path | None, out: Path | None
) -> None:
    """Accuracy, log loss, Brier score and calibration error, by source and type."""
    from proofset.commands.eval_judgment import eval_judgment

    data = _settings().data_dir
    folder = out or data / "evals" / "judgment" / f"{predictions.stem}-{split}"
    eval_judgment(predictions, release or data / "releases" / "judgment", split, folder)


@evaluate.command(name="ds4")
@click.option(
    "--model", "name", default="teacher", show_default=True, help="NAME of [models.NAME]."
)
@click.option(
    "--split", type=click.Choice(["validation", "test"]), default="test", show_default=True
)
@click.option(
    "-k",
    "samples",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    help="Samples of each task.",
)
@click.option("--release", type=_FOLDER, help="[default: the newest]")
@click.option("--out", type=click.Path(path_type=Path), help="[default: under <data_dir>/evals]")
@_config_option
def evaluate_ds4(
    name: str, split: str, samples: int, release: Path | None, out: Path | None
) -> None:
    """Run a model on a held-out split, for pass@1 and pass@k. It spends from the budget."""
    from proofset.commands.eval_ds4 import eval_ds4

    settings = _settings()
    data = settings.data_dir
    folder = out or data / "evals" / "ds4" / f"{name}-{split}"
    eval_ds4(settings, name, release or data / "releases" / "ds4", split, samples, folder)


@evaluate.command()
@click.argument("first", type=_FOLDER)
@click.argument("second", type=_FOLDER)
def compare(first: Path, second: Path) -> None:
    """Compare two results of `eval ds4`, task by task."""
    from proofset.commands.eval_ds4 import compare_results

    compare_results(first, second)
