"""Counting the game's pieces, and refusing those that a player cannot have."""

from collections.abc import Iterable, Sequence

from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._kernel import without
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import ALL_TILES, Tile, kinds_of, tiles_of
from qwirkle_rules._model.violation import Violation, refusal

_NONE_LEFT = {
    "not_in_game": "This game has no {tile}.",
    "no_tile_left": "There is no {tile} left: the game has only {copies}.",
    "no_cube_left": "No cube is left to show the {tile}: the game has only {copies}.",
}
_NOT_IN_HAND = {
    "too_many": "That takes more pieces than your {held} could include.",
    "not_held": "You do not hold the {tile}.",
    "no_other": "You do not hold another {tile}.",
    "all_known": "Your pieces are all known, so name the ones to exchange.",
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


def not_held(
    book: Rulebook,
    state: State,
    tiles: Sequence[Tile],
    *,
    unknown: int = 0,
    pieces: Sequence[tuple[Cell, Tile]] = (),
) -> Violation | None:
    """Return why the mover cannot be holding `tiles` and `unknown` more, which lie as `pieces`."""
    hand, kinds = state.hands[state.seat], kinds_of(tiles)
    not_known = without(kinds, hand._kinds)
    missing = tiles_of(not_known)
    if len(missing) + unknown > hand.unknown:
        details: dict[str, int | Tile] = {}
        if hand.unknown:
            case, details = "too_many", {"held": len(hand)}
        elif missing:
            case, details = (
                "no_other" if missing[0] in hand.tiles else "not_held",
                {"tile": missing[0]},
            )
        else:
            case = "all_known"
        cells = [cell for cell, tile in pieces if tile in missing]
        return refusal("not_in_hand", _NOT_IN_HAND[case], cells, missing, case=case, **details)
    short = without(not_known.translate(book.piece_of), state._unseen)
    if not short:
        return None
    tile = next(tile for tile in reversed(missing) if book.piece_of[tile.index] == short[0])
    needed = kinds.translate(book.piece_of).count(short[0])
    cells = [cell for cell, laid in pieces if laid == tile]
    return _too_few(book, tile, cells, needed, needed - short.count(short[0]))


def none_left(book: Rulebook, tile: Tile, cells: Iterable[Cell] = ()) -> Violation:
    """Return the refusal of a piece that the game has no more of."""
    case = list(_NONE_LEFT)[min(len(book.faces[tile.index]), 2)]
    copies = book.rules.copies if book.faces[tile.index] else 0
    template = _NONE_LEFT[case]
    return refusal("supply_exhausted", template, cells, [tile], case=case, tile=tile, copies=copies)


def _too_few(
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
