"""Who wins: at an ending, after a move that brings one, and whether points lead there at all."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.game.apply import carry_out
from qwirkle_rules._engine.game.games import new_game, play
from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.rulebook import Rulebook, Sides, rulebook_of
from qwirkle_rules._engine.seats import lead_weights, teams
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import DRAW, OVER, State


class Result(NamedTuple):
    """The lead that a side gains from a position to the end, and its share of the win."""

    gain: Fraction
    win: Fraction

    @property
    def verdict(self) -> int:
        """1 for a sure win of its own, -1 for a sure loss, and otherwise 0."""
        return (self.win == 1) - (self.win == 0)


def result_for(view: State, end: State) -> Result:
    """Return what the end of a game means to the side of the player who is to move in a view."""
    ended = outcome(end)
    assert ended is not None
    return Result(lead_gained(view, end), win_share(teams(view), view.seat, ended.winners))


def lead_gained(view: State, later: State) -> Fraction:
    """Return the lead that the mover's side has gained since a view."""
    weights = lead_weights(view, view.seat)
    gains = zip(weights, later.scores, view.scores, strict=True)
    return Fraction(sum(weight * (now - then) for weight, now, then in gains), weights[view.seat])


def win_share(sides: Sides, seat: int, winners: Collection[int]) -> Fraction:
    """Return the share of a win that goes to a seat's side."""
    winning = [side for side in sides if any(each in winners for each in side)]
    return Fraction(any(seat in side for side in winning), max(1, len(winning)))


def result_after(view: State, move: Move) -> Result | None:
    """Return the result of a move that ends the game whatever is drawn, or else `None`."""
    mutable = carry_out(view, move)
    while mutable.phase is DRAW:
        mutable.draw(None)
    return result_for(view, mutable.freeze()) if mutable.phase is OVER else None


def direction_of_points(view: State) -> int:
    """Return 1 if more points help a side to win, or -1 if they hurt, as when the lowest wins."""
    book = rulebook_of(view.variant)
    return _direction(book, len(view.hands)) if book.judges_endings else 1


@lru_cache(maxsize=64)
def _direction(book: Rulebook, players: int) -> int:
    """Find out from real games, in which one side takes the most points and the rest the fewest."""
    for seed, side in enumerate(book.sides(players)[:2]):
        game = new_game(book.variant, players=players, seed=seed)
        while (ended := outcome(game.state)) is None:
            plays = best_plays(game.state)
            pick = 0 if game.state.seat in side else -1
            game = play(game, plays[pick].place if plays else legal_moves(game.state)[0])
        if set(side) & set(ended.winners):
            return 1
    return -1
