"""What can happen: a player's moves, and the outcomes of chance."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from qwirkle_rules._model.cell import (
    Cell,
    Pair,
    Pieces,
    as_pieces,
    list_pieces,
    name_cell,
    repeated_cell,
)
from qwirkle_rules._model.errors import IllegalMoveError
from qwirkle_rules._model.hand import unknown_count
from qwirkle_rules._model.tile import TILES_BY_KIND, Tile, list_tiles, sorted_tiles
from qwirkle_rules._model.value import Value, integer, require, spell
from qwirkle_rules._model.violation import Violation


@attrs.frozen(init=False, repr=False)
class Place(Value):
    """Put pieces on the board. Takes a mapping from cells to tiles, or its items.

    `tiles` holds the `(cell, tile)` pairs, sorted, so the order in which they came never matters.

    >>> qr.Place({(1, 0): qr.Tile.parse("R4"), (0, 0): qr.Tile.parse("R1")})
    Place(R1@0,0 R4@1,0)
    """

    tiles: tuple[tuple[Cell, Tile], ...]

    def __init__(self, tiles: Pieces[Pair]) -> None:
        pieces = as_pieces(tiles)
        if cell := repeated_cell(pieces):
            message = f"Two pieces cannot both go at {name_cell(cell)}."
            raise IllegalMoveError(Violation("cell_occupied", message, cells=[cell]))
        set_place_tiles(self, tuple(pieces))

    def __repr__(self) -> str:
        return f"Place({list_pieces(self.tiles)})"


@attrs.frozen(init=False, repr=False)
class Exchange(Value):
    """Trade `tiles`, and `unknown` more of the hand's unknown pieces, with the bag.

    >>> qr.Exchange([qr.Tile.parse("G2"), qr.Tile.parse("R1")]), qr.Exchange([], unknown=2)
    (Exchange(R1 G2), Exchange(? ?))
    """

    tiles: tuple[Tile, ...]
    unknown: int = attrs.field(kw_only=True)

    def __init__(self, tiles: Iterable[Tile] = (), *, unknown: int = 0) -> None:
        set_exchange_tiles(self, sorted_tiles(tiles))
        set_exchange_unknown(self, unknown_count(unknown))

    def __repr__(self) -> str:
        return f"Exchange({list_tiles(self.tiles, self.unknown)})"


@attrs.frozen(init=False, repr=False)
class Reroll(Value):
    """Roll again the cubes that show `tiles`. The turn goes on afterwards.

    >>> qr.Reroll([qr.Tile.parse("R1")])
    Reroll(R1)
    """

    tiles: tuple[Tile, ...]

    def __init__(self, tiles: Iterable[Tile]) -> None:
        set_reroll_tiles(self, sorted_tiles(tiles))

    def __repr__(self) -> str:
        return f"Reroll({list_tiles(self.tiles)})"


@attrs.frozen(repr=False)
class Pass(Value):
    """End the turn with nothing done.

    >>> qr.Pass() == qr.Pass()
    True
    """

    def __repr__(self) -> str:
        return "Pass()"


@attrs.frozen(init=False, repr=False)
class Drew(Value):
    """The player drew one piece, which shows `tile`, or `None` if it was not seen.

    >>> qr.apply(qr.new_state(qr.TILES, players=2), qr.Drew(None)).hands
    (Hand(?), Hand())
    """

    tile: Tile | None

    def __init__(self, tile: Tile | None) -> None:
        if tile is not None:
            require(tile, Tile, "tile")
        object.__setattr__(self, "tile", tile)

    def __repr__(self) -> str:
        return f"Drew({self.tile and self.tile.code})"


@attrs.frozen(init=False, repr=False)
class Rolled(Value):
    """The first cube in `State.aside` came up showing `tile`.

    >>> qr.Rolled(qr.Tile.parse("red star"))
    Rolled(R5)
    """

    tile: Tile

    def __init__(self, tile: Tile) -> None:
        require(tile, Tile, "tile")
        object.__setattr__(self, "tile", tile)

    def __repr__(self) -> str:
        return f"Rolled({self.tile.code})"


@attrs.frozen(init=False, repr=False)
class Starts(Value):
    """The player at `seat` opens the game.

    >>> qr.new_game(qr.TILES, players=2, seed=1).events[-1] in (qr.Starts(0), qr.Starts(1))
    True
    """

    seat: int

    def __init__(self, seat: int) -> None:
        object.__setattr__(self, "seat", integer(seat, "seat"))

    def __repr__(self) -> str:
        return f"Starts({spell(self.seat)})"


Move: TypeAlias = Place | Exchange | Reroll | Pass
Chance: TypeAlias = Drew | Rolled | Starts
Event: TypeAlias = Move | Chance

# The generator fills in moves with these, since what it builds needs no checking or sorting.
set_place_tiles = vars(Place)["tiles"].__set__
set_exchange_tiles = vars(Exchange)["tiles"].__set__
set_exchange_unknown = vars(Exchange)["unknown"].__set__
set_reroll_tiles = vars(Reroll)["tiles"].__set__

DREW_BY_KIND = tuple(map(Drew, TILES_BY_KIND))
ROLLED_BY_KIND = tuple(map(Rolled, TILES_BY_KIND))
