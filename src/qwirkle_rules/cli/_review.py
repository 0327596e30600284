"""`qwirkle review`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import click

import qwirkle_rules as qr
from qwirkle_rules import bots
from qwirkle_rules.cli._files import INPUT, OUTPUT, refuse_overwriting
from qwirkle_rules.cli._options import budget_option, file_variant_option
from qwirkle_rules.cli._plots import require_plottable, save_plot
from qwirkle_rules.cli._reading import read_game
from qwirkle_rules.cli._report import numbered_steps
from qwirkle_rules.cli._terminal import percent, print_table
from qwirkle_rules.notation import format_move

WORST_TURNS = 3


class Turn(NamedTuple):
    """A reviewed move, with the `number` that `score` gives its turn."""

    number: int
    review: bots.ReviewedStep


class Player(NamedTuple):
    """What a review says of one player. The `worst_turns` are those of the largest mistakes."""

    name: str
    score: int
    loss: float
    mistakes: int
    worst_turns: list[int]


@click.command()
@click.argument("file", type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print the players and the turns as JSON.")
@click.option(
    "--plot", type=OUTPUT, help="Draw the lead and the losses in this .png, .svg or .pdf file."
)
@budget_option
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the sampled deals.")
@file_variant_option
def review(
    file: BinaryIO,
    as_json: bool,
    plot: Path | None,
    budget: int | None,
    seed: int,
    variant: qr.Variant | None,
) -> None:
    """Find where a saved game was won and lost.

    Each move is compared with the best that a search finds from what its player could see. FILE
    is a save, or - for standard input. A score sheet will not do, since it shows no hands.
    """
    refuse_overwriting(file, plot, "FILE and --plot")
    if plot:
        require_plottable(plot)
    game, names = read_game(file, variant, "A review")
    numbers = [number for number, _ in numbered_steps(game)]
    if not numbers:
        raise qr.QwirkleError("The game has no moves to review.")
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=len(numbers), file=sys.stderr, hidden=hidden) as bar:
        reviews = bots.review(game, seed=seed, budget=budget, progress=lambda *_: bar.update(1))
    turns = list(map(Turn, numbers, reviews))
    if as_json:
        click.echo(json.dumps(_as_json(game, names, turns), indent=2))
    else:
        _print_review(game, names, turns)
    if plot:
        from qwirkle_rules.cli._review_plot import figure_of

        save_plot(figure_of(names, turns), plot)


def _players(game: qr.Game, names: Sequence[str], turns: list[Turn]) -> list[Player]:
    players = []
    for seat, name in enumerate(names):
        own = [turn for turn in turns if turn.review.step.seat == seat]
        mistakes = [turn for turn in own if turn.review.is_mistake]
        mistakes.sort(key=lambda turn: -turn.review.loss)
        loss = round(sum([turn.review.loss for turn in own], 0.0), 2)
        worst = list(dict.fromkeys(turn.number for turn in mistakes))[:WORST_TURNS]
        players.append(Player(name, game.state.scores[seat], loss, len(mistakes), worst))
    return players


def _print_review(game: qr.Game, names: Sequence[str], turns: list[Turn]) -> None:
    print_table(
        ["Turn", "Player", "Move", "Points", "Wins", "Best", "Wins", "Loss", ""],
        [
            (
                number,
                names[review.step.seat],
                format_move(review.played.move),
                review.played.points,
                percent(review.played.win_chance),
                *_better(review),
                round(review.loss, 1) or "",
                _remark(review),
            )
            for number, review in turns
        ],
    )
    click.echo()
    print_table(
        ["Player", "Score", "Loss", "Mistakes", "Worst turns"],
        [
            (name, score, loss, mistakes, ", ".join(map(str, worst)))
            for name, score, loss, mistakes, worst in _players(game, names, turns)
        ],
    )
    click.echo(
        "\nWins is the chance of winning after a move, and a loss is in points of lead. "
        "Both are estimates\nunless a turn is marked exact. A loss within its error is no mistake."
    )


def _better(review: bots.ReviewedStep) -> tuple[str, str]:
    """Return the best move and its chance, if the played one was noticeably worse."""
    if not (round(review.loss, 1) or review.is_mistake):
        return "", ""
    return format_move(review.best.move), percent(review.best.win_chance)


def _remark(review: bots.ReviewedStep) -> str:
    remarks = {"mistake": review.is_mistake, "exact": review.is_exact}
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _as_json(game: qr.Game, names: Sequence[str], turns: list[Turn]) -> dict[str, Any]:
    return {
        "rules": game.state.variant.rules.name,
        "players": [player._asdict() for player in _players(game, names, turns)],
        "turns": [
            {
                "turn": number,
                "player": names[review.step.seat],
                "seat": review.step.seat,
                "played": _rated(review.played),
                "best": _rated(review.best),
                "loss": round(review.loss, 2),
                "error": round(review.error, 2),
                "is_mistake": review.is_mistake,
                "is_exact": review.is_exact,
            }
            for number, review in turns
        ],
    }


def _rated(rated: bots.RatedMove) -> dict[str, Any]:
    return {
        "move": format_move(rated.move),
        "points": rated.points,
        "value": round(rated.value, 2),
        "error": round(rated.error, 2),
        "win_chance": round(rated.win_chance, 4),
    }
