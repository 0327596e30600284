"""`qwirkle demo`."""

import random
from pathlib import Path

import click

import qwirkle_rules as qr
from qwirkle_rules import bots, notation
from qwirkle_rules.cli import _report
from qwirkle_rules.cli._files import OUTPUT, refuse_same_file, write_file
from qwirkle_rules.cli._options import PUBLISHED, usual_players, variant_option


@click.command(context_settings={"show_default": True})
@variant_option
@click.option("--players", type=int, help="How many play. By default two, or the fewest that can.")
@click.option("--seed", type=int, help="The same seed gives the same game.")
@click.option("--svg", type=OUTPUT, help="Draw the final board in this file.")
@click.option("--save", type=OUTPUT, help="Save the game, with its seed, in this file.")
def demo(
    variant: qr.Variant, players: int | None, seed: int | None, svg: Path | None, save: Path | None
) -> None:
    """Watch greedy bots play a game."""
    refuse_same_file(svg, save, "--svg and --save")
    if seed is None:
        seed = random.randrange(1_000_000)  # Short enough to type again. Bots do not cheat.
    players = usual_players(variant) if players is None else players
    game = qr.new_game(variant, players=players, seed=seed)
    while qr.outcome(game.state) is None:
        game = qr.play(game, bots.greedy(qr.view(game.state, game.state.seat), seed=seed))
    sheet = _report.sheet_of(game)
    if save:
        write_file(save, notation.dumps(game, include_seed=True))
    if svg:
        write_file(svg, _report.picture(sheet))
    titles = (name.capitalize() for name, rules in PUBLISHED.items() if rules == variant)
    click.echo(f"{next(titles, variant.rules.name)}, {players} players, seed {seed}\n")
    _report.print_report(sheet)
