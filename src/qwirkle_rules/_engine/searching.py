"""A door for `bots` and `adapters`: the searches and encodings that run in the kernel."""

from collections.abc import Iterable

from qwirkle_rules._engine.choices import Choices, Lookahead, others_of
from qwirkle_rules._engine.moves import alternatives, listed_plays
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.seeds import rng_for
from qwirkle_rules._engine.solving import BestLine, is_endgame, search_endgame
from qwirkle_rules._kernel import best_play
from qwirkle_rules._kernel.search.columns import FEATURES, LARGEST, ONE
from qwirkle_rules._kernel import Sketch, sketch_of, tally
from qwirkle_rules._kernel.encoding import CUTS
from qwirkle_rules._kernel import Network
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import MOVE, State, Variant
from qwirkle_rules._model.tile import Tile

__all__ = [
    "CUTS",
    "FEATURES",
    "LARGEST",
    "ONE",
    "BestLine",
    "Choices",
    "Lookahead",
    "Network",
    "Sketch",
    "is_endgame",
    "listed_moves",
    "random_below",
    "search_endgame",
    "sketch_on",
    "tally",
    "top_points",
]


def random_below(count: int, *, seed: int) -> int:
    """Return one of `range(count)`, the same for a seed on every platform."""
    return rng_for(seed).below(count)


def top_points(variant: Variant, board: Board, tiles: Iterable[Tile]) -> int:
    """Return the most that `tiles` score in lines and premiums, vetoes and bonuses aside."""
    kinds = bytes([tile.index for tile in tiles])
    return best_play(rulebook_of(variant).setup, board._layout, kinds, False, 1)[1]


def sketch_on(board: Board, start: Cell) -> Sketch:
    """Return a board to which a play can be added piece by piece, from `start` if it is empty."""
    return sketch_of(board._layout, board._frame.number(start), board._frame)


def listed_moves(state: State) -> tuple[list[int], dict[type[Move], list[bytes]]]:
    """Return the legal placements as a `Sketch` reads them, and the kinds in each other move."""
    if state.phase is not MOVE:
        return [], {}
    book = rulebook_of(state.variant)
    return listed_plays(book, state), {
        move: [kinds for _, _, _, kinds in others]
        for move in alternatives(book, state)
        if (others := others_of(state, move))
    }
