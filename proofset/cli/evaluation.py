"""`proofset eval` and its commands."""

from pathlib import Path

import click

from proofset.cli.options import FOLDER, config_option, current_settings

_release_option = click.option("--release", type=FOLDER, help="[default: the newest]")
_out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="[default: under <data_dir>/evals]",
)


@click.group(name="eval")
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
@_release_option
@_out_option
@config_option
def evaluate_judgment(
    predictions: Path, split: str, release: Path | None, out: Path | None
) -> None:
    """Score predictions, by source and type. Accuracy, log loss, Brier and calibration error."""
    from proofset.commands.eval_judgment import eval_judgment

    data = current_settings().data_dir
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
@_release_option
@_out_option
@config_option
def evaluate_ds4(
    name: str, split: str, samples: int, release: Path | None, out: Path | None
) -> None:
    """Run a model on a held-out split, for pass@1 and pass@k. It spends from the budget."""
    from proofset.commands.eval_ds4 import eval_ds4

    settings = current_settings()
    data = settings.data_dir
    folder = out or data / "evals" / "ds4" / f"{name}-{split}"
    eval_ds4(settings, name, release or data / "releases" / "ds4", split, samples, folder)


@evaluate.command()
@click.argument("first", type=FOLDER)
@click.argument("second", type=FOLDER)
def compare(first: Path, second: Path) -> None:
    """Compare two results of `eval ds4`, task by task."""
    from proofset.commands.eval_ds4 import compare_results

    compare_results(first, second)
