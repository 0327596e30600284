"""The `--budget` option, for the commands that rate moves."""

import click

import qwirkle_rules as qr

# Uncompiled, a search is over a hundred times slower.
_BUDGETS = {"compiled": 100_000, "python": 1000}

budget_option = click.option(
    "--budget",
    type=click.IntRange(1, 10**8),
    callback=lambda ctx, param, given: given or _BUDGETS[qr.backend()],
    help="The work spent on a position. More takes longer, and makes the errors smaller. "
    f"The default is {_BUDGETS[qr.backend()]}.",
)
