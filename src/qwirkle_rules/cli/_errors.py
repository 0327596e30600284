"""Turning the errors that a user can cause into one line and exit status 1."""

from typing import Any

import click

from qwirkle_rules import QwirkleError
from qwirkle_rules.cli._terminal import harmless


class ExplainingGroup(click.Group):
    """A group whose commands may simply raise: a `QwirkleError`, an `OSError`, a missing extra."""

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command that was asked for."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # The reader, such as `head`, has seen enough. Click leaves quietly.
        except OSError as error:
            where = "" if error.filename is None else f"{error.filename}: "
            raise click.ClickException(harmless(f"{where}{error.strerror or error}")) from error
        except (QwirkleError, ModuleNotFoundError) as error:
            raise click.ClickException(harmless(str(error))) from error
