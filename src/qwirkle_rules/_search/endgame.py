"""The end of a two-player tile game, solved in the kernel."""

from math import inf
from typing import NamedTuple

from qwirkle_rules._engine.game.views import determinize
from qwirkle_rules._engine.moves import legal_plays
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._kernel import Endgame
from qwirkle_rules._model.events import Move, Pass
from qwirkle_rules._model.plays import place_of
from qwirkle_rules._model.state import State
from qwirkle_rules._search.referee import kernel_position
from qwirkle_rules.variants.cubes import Reroll
from qwirkle_rules.variants.tiles import Exchange


class BestLine(NamedTuple):
    """A `move`, its `points`, and the mover's `gain` on the other if both then play perfectly."""

    move: Move
    points: int
    gain: int


def is_endgame(view: State) -> bool:
    """Say whether the kernel can solve a position, given time."""
    book = rulebook_of(view.variant)
    return (
        len(view.hands) == 2
        and view.bag_size == 0
        and len(view._unseen) == view.hands[1 - view.seat].unknown
        and len(view.board) > 0
        and book.changed <= {"starters", "opening_size", "hand_size", "alternatives"}
        and set(book.on_offer(view)) <= {Exchange, Reroll, Pass}
        and not book.rolls
    )


def search_endgame(view: State, budget: int, deadline: float = inf) -> BestLine | None:
    """Solve a position that `is_endgame`, or return `None` if work or time runs out.

    The `deadline` is a time of `time.monotonic`.
    """
    book, position = rulebook_of(view.variant), kernel_position(determinize(view, seed=0))
    points = legal_plays(book, view)
    endgame = Endgame(book.setup, position, Pass in book.on_offer(view))
    answer = endgame.solve(budget, deadline)
    if answer is None:
        return None
    play, gain = answer
    return BestLine(
        place_of(play, view.board._frame) if play else Pass(), points.get(play, 0), gain
    )
