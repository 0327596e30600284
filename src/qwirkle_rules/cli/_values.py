"""The `--budget` option, for the commands that rate moves."""

import click

import qwirkle_rules as qr

# Uncompiled, a search is about a hundred times slower.
budget_option = click.option(
    "--budget",
    type=click.IntRange(1, 10**8),
    default=200_000 if qr.backend() == "compiled" else 1000,
    show_default=True,
    help="The work spent on a position. More takes longer, and makes the errors smaller.",
)
