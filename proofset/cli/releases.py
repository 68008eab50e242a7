"""The commands that check and upload a release."""

from collections.abc import Sequence
from pathlib import Path

import click

from proofset.cli.options import (
    FOLDER,
    config_option,
    family_option,
    load_families,
)
from resources.errors import ProofsetError

_originals_option = click.option(
    "--originals", multiple=True, type=FOLDER, help="A folder with judgment's source files."
)


@click.command()
@click.argument("release", type=FOLDER)
@_originals_option
@family_option
@config_option
def audit(release: Path, originals: Sequence[Path], family_files: Sequence[Path]) -> None:
    """Check a release again from its files. That covers hashes, schemas, leakage and replay."""
    from proofset.commands.audit import audit

    load_families(family_files)
    failed = 0
    for outcome in audit(release, originals):
        click.echo(outcome)
        failed += not outcome.passed
    if failed:
        raise ProofsetError(f"{release} failed {failed} of the checks above")
    click.echo(f"{release} passed every check.")


@click.command()
@click.argument("release", type=FOLDER)
@click.argument("repo")
@click.option("--public", is_flag=True, help="Let anyone see it.  [default: private]")
@_originals_option
@family_option
@config_option
def publish(
    release: Path, repo: str, public: bool, originals: Sequence[Path], family_files: Sequence[Path]
) -> None:
    """Audit a release, then upload it to the Hugging Face Hub. REPO is OWNER/NAME."""
    from proofset.commands.publish import publish

    load_families(family_files)
    click.echo(f"Published to {publish(release, repo, originals, public=public)}")
