"""Counting the game's pieces, and refusing those that it has no more of."""

from collections.abc import Iterable

from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.tile import ALL_TILES, Tile
from qwirkle_rules._model.violation import Violation, refusal

_NONE_LEFT = {
    "not_in_game": "This game has no {tile}.",
    "no_tile_left": "There is no {tile} left: the game has only {copies}.",
    "no_cube_left": "No cube is left to show the {tile}: the game has only {copies}.",
}
_TOO_FEW = {
    "too_few_tiles": "That takes the {tile} {needed} times",
    "too_few_cubes": "That takes {needed} cubes that can show the {tile}",
}


def pieces_left(book: Rulebook, kinds: Iterable[int]) -> bytes:
    """Return the game's pieces without those that show `kinds`, if it has enough of each."""
    left = bytearray(book.supply)
    for kind in kinds:
        if book.piece_of[kind] not in left:
            raise InvalidPositionError(none_left(book, ALL_TILES[kind]).message)
        left.remove(book.piece_of[kind])
    return bytes(left)


def none_left(book: Rulebook, tile: Tile, cells: Iterable[Cell] = ()) -> Violation:
    """Return the refusal of a piece that the game has no more of."""
    case = list(_NONE_LEFT)[min(len(book.faces[tile.index]), 2)]
    copies = book.rules.copies if book.faces[tile.index] else 0
    template = _NONE_LEFT[case]
    return refusal("supply_exhausted", template, cells, [tile], case=case, tile=tile, copies=copies)


def too_few(
    book: Rulebook, tile: Tile, cells: Iterable[Cell], needed: int, available: int
) -> Violation:
    """Return the refusal of more copies of a piece than a player could be holding."""
    if not available:
        return none_left(book, tile, cells)
    case = "too_few_tiles" if len(book.faces[tile.index]) == 1 else "too_few_cubes"
    return refusal(
        "supply_exhausted",
        _TOO_FEW[case] + ", and only {available} of the game's {copies} could be in your hand.",
        cells,
        [tile],
        case=case,
        tile=tile,
        needed=needed,
        available=available,
        copies=book.rules.copies,
    )
