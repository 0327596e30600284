"""What a placement scores."""

from qwirkle_rules._engine.checks.alternatives import effect_of
from qwirkle_rules._engine.checks.lines import board_violation, rulebook_and_board
from qwirkle_rules._engine.checks.playable import can_grow
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Move, Place
from qwirkle_rules._model.lines import lines_through
from qwirkle_rules._model.results import LineScore, Score
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.violation import IllegalMoveError
from qwirkle_rules._support.arguments import require


def score(
    board: Board | State, place: Place, *, variant: Variant | None = None, partial: bool = False
) -> Score:
    """Return what a placement earns on a board. Raise `IllegalMoveError` if it may not go there.

    Pass a state, and its board and its variant are used. For a bare board, name the `variant`, or
    get the standard points. With `partial=True`, half of a play scores the lines that it makes as
    it lies, and no bonus. Pieces that no others could make legal then score nothing.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")})
    >>> under = qr.Place({(0, 1): qr.Tile.parse("B1"), (1, 1): qr.Tile.parse("B4")})
    >>> qr.score(board, under)
    <Score 6: lines [2, 2, 2], bonus 0>
    """
    book, board = rulebook_and_board(board, variant)
    require(place, Place, "place")
    require(partial, bool, "partial")
    violation = board_violation(book, board, place)
    if violation is None:
        return score_legal(book, board, place)
    if not partial:
        raise IllegalMoveError(violation)
    return Score(lines=_line_scores(book, board, place) if can_grow(book, board, place) else ())


def points_of(state: State, move: Move) -> int:
    """Return all that a legal move earns its player, the bonus for going out included."""
    if not isinstance(move, Place):
        return effect_of(state, move).points
    book = rulebook_of(state.variant)
    goes_out = not state.bag_size and len(move.tiles) == len(state.hands[state.seat])
    return score_legal(book, state.board, move).total + goes_out * book.rules.finishing_bonus


def score_legal(book: Rulebook, board: Board, place: Place) -> Score:
    """Return the score of a placement that is known to be legal."""
    cells = [cell for cell, _ in place.tiles]
    # Only a lone opening piece is in no line. It scores as a line of one.
    lines = _line_scores(book, board, place) or [LineScore(cells=cells, points=1, is_qwirkle=False)]
    premiums = sum(book.mat.premiums.get(cell, 0) for cell in cells) if book.mat else 0
    return Score(lines=lines, bonus=premiums + book.bonus(board, place))


def _line_scores(book: Rulebook, board: Board, place: Place) -> list[LineScore]:
    new = dict(place.tiles)
    scored = []
    for line in lines_through(board._grid() | new, new.keys()):
        is_qwirkle = len(line) == book.line_length
        points = len(line) + (book.rules.qwirkle_bonus if is_qwirkle else 0)
        scored.append(LineScore(cells=line, points=points, is_qwirkle=is_qwirkle))
    return scored
