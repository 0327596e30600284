"""The list of commands."""

import click

import qwirkle_rules as qr
from qwirkle_rules.cli._arena import arena
from qwirkle_rules.cli._demo import demo
from qwirkle_rules.cli._errors import ExplainingGroup
from qwirkle_rules.cli._hint import hint
from qwirkle_rules.cli._review import review
from qwirkle_rules.cli._score import score


@click.group(
    cls=ExplainingGroup,
    commands=[arena, demo, hint, review, score],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(qr.__version__, message=f"%(prog)s %(version)s ({qr.backend()} backend)")
def qwirkle() -> None:
    """Keep score, get hints, review games and compare bots in Qwirkle and Qwirkle Cubes."""
