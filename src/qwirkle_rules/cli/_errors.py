"""Turning the errors that a user can cause into one line and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.text import harmless


class ExplainingGroup(click.Group):
    """A group whose commands may simply raise: a `QwirkleError`, an `OSError`, a missing extra."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read the group's own options, of which `--help` and `--version` print at once."""
        with _explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command that was asked for."""
        with _explained():
            return super().invoke(ctx)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader, such as `head`, has seen enough. Click leaves quietly.
    except OSError as error:
        where = "" if error.filename is None else f"{error.filename}: "
        raise click.ClickException(harmless(f"{where}{error.strerror or error}")) from error
    except (QwirkleError, ModuleNotFoundError) as error:
        raise click.ClickException(harmless(str(error))) from error
