"""The `--variant` option, and the games that it names."""

import click

import qwirkle_rules as qr

VARIANTS: dict[str, qr.Variant] = {"tiles": qr.TILES, "cubes": qr.CUBES}

variant_option = click.option(
    "--variant",
    type=click.Choice(list(VARIANTS), case_sensitive=False),
    default="tiles",
    help="Which game to play.",
)
