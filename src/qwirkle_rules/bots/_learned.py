"""A bot that rates its moves with a small network, and does not look ahead."""

from collections.abc import Sequence

from qwirkle_rules import Move, State
from qwirkle_rules._search.api import (
    MOVES_RATED,
    NETWORK_BOTS,
    ONE,
    Network,
    Ratings,
    changes_the_plays,
    expected_settlement,
)
from qwirkle_rules._support.sequences import Keyed
from qwirkle_rules.bots._networks import blank_network, network_for
from qwirkle_rules.bots._simple import require_turn
from qwirkle_rules.bots._values import RatedMove, WinChance, proved

# How far, in points, a rating is likely to be off: by a trained network, and by the points alone.
RATING_ERROR = 4.0
BLANK_ERROR = 8.0


def learned(view: State, /, *, seed: int) -> Move:
    """Make the likely move whose points and position a network, trained by self-play, rates best.

    Under rules that the network does not know, it goes by the points alone. It takes a win that is
    at hand, and avoids a move that loses at once.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.learned(view, seed=0) in qr.legal_moves(view)
    True
    """
    ratings = _rate(view)
    return ratings.choices.moves[ratings.best()]


def evaluate(view: State, /) -> Sequence[RatedMove]:
    """Return what `learned` sees: its likely moves and the network's rating of each, best first.

    There is no look-ahead, so an `error` is the network's own, unless the move ends the game. Only
    under a variant's `final_scores` are a few games played, to see what it adds to each value.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.evaluate(view)[0].move == bots.learned(view, seed=0)
    True
    """
    return _RatedMoves(_rate(view))


def _rate(view: State) -> Ratings:
    require_turn(view)
    return Ratings.likeliest(view, MOVES_RATED, _network(view))


def _network(view: State) -> Network:
    # With no look-ahead to correct it, a network could be misled by any veto or bonus.
    return blank_network() if changes_the_plays(view.variant) else network_for(view)


class _RatedMoves(Keyed[int, RatedMove]):
    __slots__ = ("_error", "_points", "_ratings", "_settlement", "_win_chance")

    def __init__(self, ratings: Ratings) -> None:
        view = ratings.choices.view
        self._keys, self._ratings, self._points = ratings.order(), ratings, ratings.choices.points()
        self._win_chance, self._settlement = WinChance(view), float(expected_settlement(view))
        self._error = BLANK_ERROR if _network(view) is blank_network() else RATING_ERROR

    def at(self, index: int) -> RatedMove:
        chosen, ratings = self._keys[index], self._ratings
        move, value = ratings.choices.moves[chosen], ratings.worths[chosen] / ONE + self._settlement
        if chosen in ratings.results:
            return proved(ratings.choices.view, move, ratings.results[chosen])
        return RatedMove(
            move=move,
            points=self._points[chosen],
            value=value,
            error=self._error,
            win_chance=self._win_chance(value),
        )


NETWORK_BOTS.append((learned, network_for))
