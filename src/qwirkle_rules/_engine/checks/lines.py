"""Whether a placement may go on a board.

This is a plain reading of the rules that explains itself. The kernel's generator is a second,
independent one, and the tests hold the two against each other.
"""

from itertools import pairwise

from qwirkle_rules._engine.checks.supply import none_left
from qwirkle_rules._engine.rulebook import STANDARD_LINES, Rulebook, rulebook_of
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.errors import InvalidPositionError, QwirkleError
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.lines import TilesByCell, line_violation, neighbours
from qwirkle_rules._model.mat import Mat
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import require, wrong_type

NOTHING_PLACED = refusal("empty_move", "A play needs at least one piece.", case="place")


def check_placement(
    board: Board | State, place: Place, *, variant: Variant | None = None
) -> Violation | None:
    """Return why a placement may not go on a board, or `None` if it may.

    Pass a state, and its board and its variant are used. Hands and turns do not count. For a bare
    board, name the `variant`, or get the standard lines.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.check_placement(board, qr.Place({(1, 1): qr.Tile.parse("R4")})).reason
    'not_connected'
    """
    book, board = rulebook_and_board(board, variant)
    require(place, Place, "place")
    return board_violation(book, board, place)


def board_violation(book: Rulebook, board: Board, place: Place) -> Violation | None:
    """Return the first fault of any placement."""
    if not place.tiles:
        return NOTHING_PLACED
    for cell, tile in place.tiles:
        if not book.faces[tile.index]:
            return none_left(book, tile, [cell])
    return placement_violation(book, board, place)


def rulebook_and_board(given: Board | State, variant: Variant | None) -> tuple[Rulebook, Board]:
    """Return the rules and the board that a caller asks about."""
    if isinstance(given, State):
        if variant is not None and variant != given.variant:
            raise QwirkleError("A state has its own variant. To ask under another, pass its board.")
        return rulebook_of(given.variant), given.board
    if not isinstance(given, Board):
        raise wrong_type("board", "a Board or a State", given)
    return STANDARD_LINES if variant is None else rulebook_for(given, variant), given


def rulebook_for(board: Board, variant: Variant) -> Rulebook:
    """Return the rulebook of a caller's variant, if the caller's board belongs to that game."""
    book = rulebook_of(variant)
    if not all(book.faces):
        for tile in board.values():
            if not book.faces[tile.index]:
                raise InvalidPositionError(none_left(book, tile).message)
    if book.mat and (violation := _off_mat(book.mat, board._grid())):
        raise InvalidPositionError(violation.message)
    return book


def placement_violation(book: Rulebook, board: Board, place: Place) -> Violation | None:
    """Return the first fault of a placement of one or more of the game's pieces."""
    old = board._grid()
    new = dict(place.tiles)
    return (
        _off_mat(book.mat, new)
        or _occupied(old, new)
        or _not_straight(new)
        or _gap(old, new)
        or _not_connected(old, new)
        or _misses_start(book.mat, old, new)
        or line_violation(old | new, new.keys(), book.line_length)
        or book.veto(board, place)
    )


def _off_mat(mat: Mat | None, new: TilesByCell) -> Violation | None:
    if mat is None:
        return None
    off = [cell for cell in new if not (0 <= cell.x < mat.width and 0 <= cell.y < mat.height)]
    if not off:
        return None
    return refusal(
        "off_mat",
        "The {tile} at {cell} is off the mat, which runs from {first} to {last}.",
        off,
        [new[cell] for cell in off],
        tile=new[off[0]],
        cell=off[0],
        first=Cell(0, 0),
        last=Cell(mat.width - 1, mat.height - 1),
    )


def _occupied(old: TilesByCell, new: TilesByCell) -> Violation | None:
    taken = [cell for cell in new if cell in old]
    if not taken:
        return None
    template = "The {tile} already lies at {cell}."
    tiles, cell = [new[cell] for cell in taken], taken[0]
    return refusal("cell_occupied", template, taken, tiles, case="taken", tile=old[cell], cell=cell)


def _not_straight(new: TilesByCell) -> Violation | None:
    if len({cell.x for cell in new}) == 1 or len({cell.y for cell in new}) == 1:
        return None
    message = "The pieces of a play must all go in one row or one column."
    return refusal("not_straight", message, new, new.values())


def _gap(old: TilesByCell, new: TilesByCell) -> Violation | None:
    for first, last in pairwise(new):
        dx, dy = int(first.x < last.x), int(first.y < last.y)
        cell = Cell(first.x + dx, first.y + dy)
        while cell in old:
            cell = Cell(cell.x + dx, cell.y + dy)
        if cell != last:
            template = "The play leaves {cell} empty, between its pieces at {first} and {last}."
            tiles = [new[first], new[last]]
            return refusal("gap", template, [cell], tiles, cell=cell, first=first, last=last)
    return None


def _not_connected(old: TilesByCell, new: TilesByCell) -> Violation | None:
    if not old or any(beside in old for cell in new for beside in neighbours(cell)):
        return None
    message = "A play must touch a piece on the board along an edge."
    return refusal("not_connected", message, new, new.values())


def _misses_start(mat: Mat | None, old: TilesByCell, new: TilesByCell) -> Violation | None:
    if mat is None or old or mat.start in new:
        return None
    template = "The opening must cover the mat's starting cell, {start}."
    return refusal("misses_start", template, [mat.start], new.values(), start=mat.start)
