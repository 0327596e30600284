"""The options that several commands share: `--variant` and `--budget`."""

import os
from collections.abc import Callable
from typing import TypeVar, cast

import click

import qwirkle_rules as qr
from qwirkle_rules._support.arguments import require_variant
from qwirkle_rules._support.importing import imported, is_reference, look_first_in

Command = TypeVar("Command", bound=Callable[..., None])

PUBLISHED: dict[str, qr.Variant] = {"tiles": qr.TILES, "cubes": qr.CUBES}


def _read_variant(
    ctx: click.Context, param: click.Parameter, text: str | None
) -> qr.Variant | None:
    if text is None:
        return None
    if text.lower() in PUBLISHED:
        return PUBLISHED[text.lower()]
    if not is_reference(text):
        raise click.BadParameter(f"{text[:60]!r} is not one of 'tiles', 'cubes' or module:NAME.")
    return _house_rule(text)


def _house_rule(reference: str) -> qr.Variant:
    look_first_in(os.getcwd(), reference)
    found = imported(reference, "variant", qr.QwirkleError)
    try:
        variant = cast(qr.Variant, found() if isinstance(found, type) else found)
        require_variant(variant)
        qr.player_counts(variant)  # This checks its methods too.
    except (Exception, SystemExit) as error:
        raise qr.QwirkleError(
            f"{reference} is neither a variant nor a class that makes one without arguments. "
            f"{type(error).__name__}: {error}"
        ) from error
    return variant


def usual_players(variant: qr.Variant) -> int:
    """Return two, or else the fewest players that a variant can seat."""
    counts = qr.player_counts(variant)
    return 2 if 2 in counts else counts[0]


def _option(purpose: str, default: str | None) -> Callable[[Command], Command]:
    return click.option(
        "--variant",
        metavar="NAME",
        default=default,
        callback=_read_variant,
        help=f"{purpose}: tiles, cubes, or a house rule as module:NAME.",
    )


variant_option = _option("Which game to play", "tiles")
file_variant_option = _option("The rules of FILE", None)

budget_option = click.option(
    "--budget",
    type=click.IntRange(1, 10**8),
    help="The work spent on a position. More takes longer, and makes the errors smaller. "
    "The default is 54,000, as in Python.",
)
