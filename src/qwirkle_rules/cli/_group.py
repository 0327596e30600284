"""The list of commands."""

import click

import qwirkle_rules as qr
from qwirkle_rules._support.installing import advice
from qwirkle_rules.cli._arena.command import arena
from qwirkle_rules.cli._cases import cases
from qwirkle_rules.cli._demo import demo
from qwirkle_rules.cli._errors import ExplainingGroup
from qwirkle_rules.cli._hint import hint
from qwirkle_rules.cli._review import review
from qwirkle_rules.cli._score import score


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        click.echo(f"qwirkle {qr.__version__} ({qr.backend()} backend)")
        if qr.backend() == "python":
            click.echo(advice(), err=True)  # Scripts read the first line alone.
        context.exit()


@click.group(
    cls=ExplainingGroup,
    commands=[arena, cases, demo, hint, review, score],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def qwirkle() -> None:
    """Keep score, get hints, review games and compare bots in Qwirkle and Qwirkle Cubes."""
