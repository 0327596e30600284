"""The two bots that others are measured against."""

from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.seeds import dice_for
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._model.value import require


def random(view: State, /, *, seed: int) -> Move:
    """Make any legal move, all equally likely.

    >>> from qwirkle_rules import bots
    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> bots.random(state, seed=5) in qr.legal_moves(state)
    True
    """
    require_turn(view)
    moves = legal_moves(view)
    return moves[dice_for(seed).below(len(moves))]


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
    if view.phase is not MOVE:
        raise QwirkleError(f"A bot needs a state in Phase.MOVE, not in {view.phase}.")
