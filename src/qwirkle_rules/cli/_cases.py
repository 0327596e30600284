"""`qwirkle cases`."""

import json

import click

import qwirkle_rules as qr
from qwirkle_rules.cli._options import variant_option


@click.command(context_settings={"show_default": True})
@variant_option
@click.option("--count", type=click.IntRange(min=0), default=100, help="How many positions.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same positions.")
def cases(variant: qr.Variant, count: int, seed: int) -> None:
    """Write test cases for an engine in any language.

    Each line is a position as JSON, with every legal play and its points, and some illegal plays
    and their reasons. This needs the 'testing' extra.
    """
    from qwirkle_rules import testing  # Only this command needs Hypothesis.

    for _, case in zip(range(count), testing.cases(variant, seed=seed), strict=False):
        click.echo(json.dumps(case, separators=(",", ":")))
