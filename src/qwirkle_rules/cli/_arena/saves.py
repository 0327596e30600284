"""The single games that `qwirkle arena` prints or saves."""

from hashlib import blake2s
from pathlib import Path

import click

from qwirkle_rules import Game, NotationError, notation
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena import GameRecord, Results
from qwirkle_rules.cli._files import write_file

_MAX_NAME = 100  # in a save


def print_game(record: GameRecord, game: Game) -> None:
    """Print a game's save, and say on standard error how it went."""
    seats = ", ".join(map("{} {}".format, record.bots, record.scores))
    click.echo(f"Game {record.game}, by seat: {seats}.", err=True)
    for forfeit in record.forfeits:
        click.echo(f"{forfeit.bot} forfeited: {forfeit.message}", err=True)
    click.echo(_save_of(record, game), nl=False)


def save_game(directory: Path, record: GameRecord, game: Game) -> None:
    """Save a game. One that a save cannot hold does not stop the run."""
    try:
        _write(directory, record.game, _save_of(record, game))
    except NotationError as error:
        click.echo(f"Game {record.game} is not saved. {error}", err=True)


def save_forfeits(results: Results, directory: Path) -> None:
    """Save the forfeits that the results hold, and explain each bot's first."""
    explained = set()
    for forfeit in results.forfeits:
        fate = "The game is too large to save."
        if forfeit.save:
            fate = f"Saved as {harmless(str(_write(directory, forfeit.game, forfeit.save)))}"
        if forfeit.bot not in explained:
            explained.add(forfeit.bot)
            standing = results[forfeit.bot]
            click.echo(
                f"\n{forfeit.bot} forfeited {standing.forfeits:,} of {standing.games:,} games. "
                f"In the first, game {forfeit.game}, it had seed={forfeit.seed}:\n"
                f"  {forfeit.message}\n"
                f"  {fate}",
                err=True,
            )


def _save_of(record: GameRecord, game: Game) -> str:
    names = [bot[:_MAX_NAME] for bot in record.bots]
    return notation.dumps(game, include_seed=True, names=names)


def _write(directory: Path, game: int, save: str) -> Path:
    # Named by its content, a save never replaces one from another run.
    file = directory / f"game-{game}-{blake2s(save.encode(), digest_size=4).hexdigest()}.json"
    directory.mkdir(parents=True, exist_ok=True)
    write_file(file, save)
    return file
