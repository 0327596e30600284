"""What a placement scores."""

from qwirkle_rules._engine.placing import check_placement, rulebook_for
from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.lines import lines_through
from qwirkle_rules._model.results import LineScore, Score
from qwirkle_rules._model.state import Variant
from qwirkle_rules._model.violation import IllegalMoveError
from qwirkle_rules._support.arguments import require


def score(
    board: Board, place: Place, *, variant: Variant | None = None, partial: bool = False
) -> Score:
    """Return what a placement earns on a board. Raise `IllegalMoveError` if it may not go there.

    With `partial=True`, pieces that may not go there yet, such as half of a play, score the lines
    that they make as they lie, and no bonus.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")})
    >>> under = qr.Place({(0, 1): qr.Tile.parse("B1"), (1, 1): qr.Tile.parse("B4")})
    >>> qr.score(board, under)
    <Score 6: lines [2, 2, 2], bonus 0>
    """
    book = rulebook_for(board, variant)
    require(partial, bool, "partial")
    violation = check_placement(board, place, variant=variant)
    if violation is None:
        return score_legal(book, board, place)
    if not partial:
        raise IllegalMoveError(violation)
    return Score(lines=_line_scores(book, board, place))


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
