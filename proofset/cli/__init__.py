"""The `proofset` command. Each command imports its own code, so that the rest start at once."""

import logging
from typing import Any

import click

from proofset.cli import building, evaluation, releases, rewards
from proofset.cli.options import config_option
from resources.errors import ProofsetError

INTERRUPTED = 130

# In the order of use, which is also that of the help.
_COMMANDS = [
    building.init,
    building.plan,
    building.build,
    building.status,
    building.dev,
    building.sql,
    releases.audit,
    releases.publish,
    rewards.tasks,
    rewards.score,
    rewards.serve,
    evaluation.evaluate,
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (ProofsetError, OSError) as error:
            from proofset.terminal import print_error

            print_error(str(error))
            ctx.exit(getattr(error, "exit_code", 1))
        except KeyboardInterrupt:
            click.echo("Stopped. What had arrived is saved; run it again to go on.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="proofset")
@config_option
def main() -> None:
    """Build training corpora in which every row can be checked again from the release alone.

    Exit codes: 0 complete, 1 a failed check or a shortfall, 2 a wrong call, setting or input.
    """
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
