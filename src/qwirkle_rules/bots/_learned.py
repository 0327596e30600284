"""A bot that rates its moves with a small network, and does not look ahead."""

import json
from functools import cache
from importlib.resources import files

from qwirkle_rules import Move, State
from qwirkle_rules._engine.searching import Choices, Network
from qwirkle_rules.bots._careful import wins_at_once
from qwirkle_rules.bots._simple import require_turn

MOVES_RATED = 64


def learned(view: State, /, *, seed: int) -> Move:
    """Make the likely move whose points and position a network, trained by self-play, rates best.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.learned(view, seed=0) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    choices = Choices.likeliest(view, MOVES_RATED, filled_up=False)
    moves = choices.moves
    if (choices.judges_endings or not view.bag_size) and wins_at_once(view, moves[0]):
        return moves[0]
    worths = choices.worths(network_for(view))
    return moves[worths.index(max(worths))]


def network_for(view: State) -> Network:
    """Return the network that was trained on the game most like this one."""
    pieces = "cubes" if view.variant.rules.rolls else "tiles"
    return _network(f"{pieces}_{'more' if len(view.hands) - len(view.resigned) > 2 else 2}")


@cache
def _network(name: str) -> Network:
    return Network(json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes()))
