"""The two bots that others are measured against."""

from qwirkle_rules import Move, Phase, QwirkleError, State, best_plays, legal_moves
from qwirkle_rules._search.api import random_below
from qwirkle_rules._support.arguments import require


def random(view: State, /, *, seed: int) -> Move:
    """Make any legal move, all equally likely.

    >>> from qwirkle_rules import bots
    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> bots.random(state, seed=5) in qr.legal_moves(state)
    True
    """
    require_turn(view)
    moves = legal_moves(view)
    return moves[random_below(len(moves), seed=seed)]


def greedy(view: State, /, *, seed: int) -> Move:
    """Take the most points now. With nothing to place, exchange or re-roll all, or else pass.

    >>> from qwirkle_rules import bots
    >>> state = qr.new_game(qr.TILES, players=2, seed=1).state
    >>> bots.greedy(state, seed=0) == qr.best_plays(state)[0].place
    True
    """
    require_turn(view)
    best = best_plays(view, limit=1)
    return best[0].place if best else legal_moves(view)[0]


def require_turn(view: State) -> None:
    """Check that a caller's state has a move to pick."""
    require(view, State, "view")
    if view.phase is not Phase.MOVE:
        raise QwirkleError(f"A bot needs a state in Phase.MOVE, not in {view.phase}.")
