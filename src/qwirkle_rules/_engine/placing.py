"""Whether a placement may go on a board, and what it scores.

This is a plain reading of the rules that explains itself. The kernel's generator is a second,
independent one, and the tests hold the two against each other.
"""

from itertools import pairwise

from qwirkle_rules._model.board import LONGEST_LINE, Board
from qwirkle_rules._model.cell import Cell, name_cell
from qwirkle_rules._model.errors import IllegalMoveError, InvalidPositionError
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.lines import Grid, line_violation, lines_through, neighbours
from qwirkle_rules._model.results import LineScore, Score
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._model.value import integer, require
from qwirkle_rules._model.variant import Variant, require_variant
from qwirkle_rules._model.violation import Violation

# The length of a Qwirkle, its bonus, and no bonus for going out: a board alone has no hands.
STANDARD_SCORING = (LONGEST_LINE, 6, 0)

NOTHING_PLACED = Violation("empty_move", "A play needs at least one piece.")


def check_placement(
    board: Board, place: Place, *, variant: Variant | None = None
) -> Violation | None:
    """Return why a placement may not go on a board, or `None` if it may.

    This looks at the board alone, not at hands or turns. `variant=None` means the standard lines.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.check_placement(board, qr.Place({(1, 1): qr.Tile.parse("R4")})).reason
    'not_connected'
    """
    require_board(board, variant)
    require(place, Place, "place")
    if not place.tiles:
        return NOTHING_PLACED
    for cell, tile in place.tiles:
        if variant is not None and not variant.rules._faces[tile._kind]:
            return none_left(variant.rules, tile, [cell])
    return placement_violation(board, place, variant)


def score(board: Board, place: Place, *, variant: Variant | None = None) -> Score:
    """Return what a placement earns on a board. Raise `IllegalMoveError` if it may not go there.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")})
    >>> under = qr.Place({(0, 1): qr.Tile.parse("B1"), (1, 1): qr.Tile.parse("B4")})
    >>> qr.score(board, under)
    <Score 6: lines [2, 2, 2], bonus 0>
    """
    if violation := check_placement(board, place, variant=variant):
        raise IllegalMoveError(violation)
    return score_legal(board, place, variant)


def require_board(board: Board, variant: Variant | None) -> None:
    """Check a caller's board, and that its pieces belong to the caller's variant."""
    require(board, Board, "board")
    if variant is not None:
        require_variant(variant)
        if not all(variant.rules._faces):
            for tile in board.values():
                if not variant.rules._faces[tile._kind]:
                    raise InvalidPositionError(none_left(variant.rules, tile).message)


def none_left(rules: Rules, tile: Tile, cells: list[Cell] | None = None) -> Violation:
    """Return the refusal of a piece that the game has no more of."""
    sides = len(rules._faces[tile._kind])
    if sides == 0:
        message = f"This game has no {tile}."
    elif sides == 1:
        message = f"There is no {tile} left: the game has only {rules.copies}."
    else:
        message = f"No cube is left to show the {tile}: the game has only {rules.copies}."
    return Violation("supply_exhausted", message, cells=cells or (), tiles=[tile])


def placement_violation(board: Board, place: Place, variant: Variant | None) -> Violation | None:
    """Return the first fault of a placement of one or more of the game's pieces."""
    old = board._grid()
    new = dict(place.tiles)
    longest = variant.rules.line_length if variant is not None else LONGEST_LINE
    return (
        _occupied(old, new)
        or _crooked(new)
        or _gap(old, new)
        or _adrift(old, new)
        or line_violation(old | new, new.keys(), longest)
        or veto_of(board, place, variant)
    )


def score_legal(board: Board, place: Place, variant: Variant | None) -> Score:
    """Return the score of a placement that is known to be legal."""
    full, reward, _ = variant.rules._scoring if variant is not None else STANDARD_SCORING
    new = dict(place.tiles)
    # Only a lone opening piece is in no line. It scores as a line of one.
    lines = lines_through(board._grid() | new, new.keys()) or [tuple(new)]
    scored = []
    for line in lines:
        is_qwirkle = len(line) == full > 1
        points = len(line) + (reward if is_qwirkle else 0)
        scored.append(LineScore(cells=line, points=points, is_qwirkle=is_qwirkle))
    return Score(lines=tuple(scored), bonus=bonus_of(board, place, variant))


def veto_of(board: Board, place: Place, variant: Variant | None) -> Violation | None:
    """Return a variant's own objection to a placement, if it has one."""
    veto = getattr(variant, "veto", None)
    violation: Violation | None = veto(board, place) if veto else None
    if violation is not None:
        require(violation, Violation, "A variant's veto")
    return violation


def bonus_of(board: Board, place: Place, variant: Variant | None) -> int:
    """Return a variant's own points for a placement."""
    bonus = getattr(variant, "bonus", None)
    return integer(bonus(board, place), "A variant's bonus") if bonus else 0


def _occupied(old: Grid, new: Grid) -> Violation | None:
    taken = [cell for cell in new if cell in old]
    if not taken:
        return None
    message = f"The {old[taken[0]]} already lies at {name_cell(taken[0])}."
    return Violation("cell_occupied", message, cells=taken, tiles=[new[cell] for cell in taken])


def _crooked(new: Grid) -> Violation | None:
    if len({cell.x for cell in new}) == 1 or len({cell.y for cell in new}) == 1:
        return None
    message = "The pieces of a play must all go in one row or one column."
    return Violation("not_straight", message, cells=new, tiles=new.values())


def _gap(old: Grid, new: Grid) -> Violation | None:
    for start, end in pairwise(new):
        dx, dy = int(start.x < end.x), int(start.y < end.y)
        cell = Cell(start.x + dx, start.y + dy)
        while cell in old:
            cell = Cell(cell.x + dx, cell.y + dy)
        if cell != end:
            message = (
                f"The play leaves {name_cell(cell)} empty, between its pieces "
                f"at {name_cell(start)} and {name_cell(end)}."
            )
            return Violation("gap", message, cells=[cell], tiles=[new[start], new[end]])
    return None


def _adrift(old: Grid, new: Grid) -> Violation | None:
    if not old or any(beside in old for cell in new for beside in neighbours(cell)):
        return None
    message = "A play must touch a piece on the board along an edge."
    return Violation("not_connected", message, cells=new, tiles=new.values())
