"""The `qwirkle` command, which needs the `cli` extra."""

import io
import sys
from collections.abc import Sequence

from qwirkle_rules._support.installing import needs_extra

__all__ = ["main"]


def main(args: Sequence[str] | None = None, /) -> None:
    """Run the command line on `args`, or else on `sys.argv`, and exit.

    >>> from qwirkle_rules import cli
    >>> try:
    ...     cli.main(["--version"])
    ... except SystemExit:
    ...     pass
    qwirkle ... backend)
    """
    try:
        with needs_extra("cli"):
            from qwirkle_rules.cli._group import qwirkle
    except ModuleNotFoundError as error:
        sys.exit(f"Error: {error}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name in a script that the terminal lacks is no reason to withhold the scores.
        sys.stdout.reconfigure(errors="backslashreplace")
    qwirkle(args, prog_name="qwirkle")
