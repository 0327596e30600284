"""What `bots` and `adapters` may import: the searches and encodings that run in the kernel."""

from collections.abc import Iterable

from qwirkle_rules._engine.checks.alternatives import legal_alternatives
from qwirkle_rules._engine.game.seeds import rng_for
from qwirkle_rules._engine.moves import listed_plays
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.scoring import points_of
from qwirkle_rules._kernel import Network, Sketch, best_play, sketch_of, tally
from qwirkle_rules._kernel.encoding import CUTS, MOVES_RATED
from qwirkle_rules._kernel.search.columns import FEATURES, LARGEST, ONE, UNITS
from qwirkle_rules._model.alternative import Alternative, is_built_in
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import MOVE, State, Variant
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._search.candidates import Choices, kinds_given
from qwirkle_rules._search.endgame import Solver, is_endgame, kernel_can_solve, solver_for
from qwirkle_rules._search.lookahead import Lookahead, Sample
from qwirkle_rules._search.objective import expected_settlement, objective_of
from qwirkle_rules._search.policies import NETWORK_BOTS, Bot
from qwirkle_rules._search.ratings import Ratings
from qwirkle_rules._search.winning import Result, result_after, verdict_after

__all__ = [
    "CUTS",
    "FEATURES",
    "LARGEST",
    "MOVES_RATED",
    "NETWORK_BOTS",
    "ONE",
    "UNITS",
    "Bot",
    "Choices",
    "Lookahead",
    "Network",
    "Ratings",
    "Result",
    "Sample",
    "Sketch",
    "Solver",
    "changes_the_plays",
    "expected_settlement",
    "is_endgame",
    "kernel_can_solve",
    "listed_moves",
    "objective_of",
    "own_kinds_on_offer",
    "points_of",
    "random_below",
    "result_after",
    "sketch_on",
    "solver_for",
    "tally",
    "top_points",
    "verdict_after",
]


def random_below(count: int, *, seed: int) -> int:
    """Return one of `range(count)`, the same for a seed on every platform."""
    return rng_for(seed).below(count)


def top_points(variant: Variant, board: Board, tiles: Iterable[Tile]) -> int:
    """Return the most that `tiles` score in lines and premiums, vetoes and bonuses aside."""
    kinds = bytes([tile.index for tile in tiles])
    return best_play(rulebook_of(variant).setup, board._layout, kinds, False, 1)[1]


def changes_the_plays(variant: Variant) -> bool:
    """Say whether a variant has a `veto` or a `bonus`."""
    return not rulebook_of(variant).is_plain


def sketch_on(board: Board, start: Cell) -> Sketch:
    """Return a board to which a play can be added piece by piece, from `start` if it is empty."""
    return sketch_of(board._layout, board._frame.number(start), board._frame)


def listed_moves(state: State) -> tuple[list[int], dict[type[Move], list[bytes]]]:
    """Return the legal placements as a `Sketch` reads them, and the kinds in each other move."""
    if state.phase is not MOVE:
        return [], {}
    book = rulebook_of(state.variant)
    plays, others = listed_plays(book, state), legal_alternatives(book, state)
    return plays, {kind: kinds_given(moves) for kind, moves in others.items()}


def own_kinds_on_offer(state: State) -> list[type[Alternative]]:
    """Return the kinds of move that a state's variant offers, and has defined itself."""
    book = rulebook_of(state.variant)
    if state.phase is not MOVE or "alternatives" not in book.changed:
        return []
    return [kind for kind in book.on_offer(state) if not is_built_in(kind)]
