"""What can happen: a player's moves, the outcomes of chance, and a resignation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import attrs

from qwirkle_rules._model.alternative import NO_EFFECT, Alternative, Effect
from qwirkle_rules._model.cell import Cell, Pieces, as_pieces, list_pieces, repeated_cell
from qwirkle_rules._model.tile import ALL_TILES, Tile
from qwirkle_rules._model.violation import IllegalMoveError, Violation, refusal
from qwirkle_rules._support.arguments import integer, is_a, number_text
from qwirkle_rules._support.value import Value

if TYPE_CHECKING:
    from qwirkle_rules._model.state import State


def _seat(given: int) -> int:
    return integer(given, "seat")


def _placeable(tiles: Pieces[Any]) -> tuple[tuple[Cell, Tile], ...]:
    pieces = as_pieces(tiles)
    if cell := repeated_cell(pieces):
        template = "Two pieces cannot both go at {cell}."
        raise IllegalMoveError(refusal("cell_occupied", template, [cell], case="twice", cell=cell))
    return tuple(pieces)


@attrs.frozen(repr=False)
class Place(Value):
    """Put pieces on the board. Takes a mapping from cells to tiles, or its items.

    `tiles` holds the `(cell, tile)` pairs, sorted, so the order in which they came never matters.

    >>> qr.Place({(1, 0): qr.Tile.parse("R4"), (0, 0): qr.Tile.parse("R1")})
    Place(R1@0,0 R4@1,0)
    """

    tiles: tuple[tuple[Cell, Tile], ...] = attrs.field(converter=_placeable)

    def __repr__(self) -> str:
        return f"Place({list_pieces(self.tiles)})"


@attrs.frozen(repr=False)
class Pass(Alternative):
    """End the turn with nothing done. A player who has no other move may always do so.

    >>> qr.Pass() == qr.Pass()
    True
    """

    tiles: tuple[Tile, ...] = attrs.field(default=(), init=False)
    unknown: int = attrs.field(default=0, init=False)

    @classmethod
    def options(cls, state: "State", /) -> Sequence[Self]:
        """Return the one pass."""
        return (cls(),)

    def effect(self, state: "State", /) -> Effect:
        """Do nothing."""
        return NO_EFFECT

    def not_on_offer(self, state: "State", /) -> Violation:
        """Say what comes first."""
        if state.board:
            message, case = "You may not pass while you have another move.", "pass"
        else:
            message, case = (
                "You may not pass yet: the opening play comes first.",
                "pass_before_opening",
            )
        return Violation("move_not_allowed", message, details={"case": case})


@attrs.frozen(repr=False)
class Drew(Value):
    """The player drew one piece, which shows `tile`, or `None` if it was not seen.

    >>> qr.apply(qr.new_state(qr.TILES, players=2), qr.Drew(None)).hands
    (Hand(?), Hand())
    """

    tile: Tile | None = attrs.field(validator=attrs.validators.optional(is_a(Tile)))

    def __repr__(self) -> str:
        return f"Drew({self.tile and self.tile.code})"


@attrs.frozen(repr=False)
class Rolled(Value):
    """The first cube in `State.aside` came up showing `tile`.

    >>> qr.Rolled(qr.Tile.parse("red star"))
    Rolled(R5)
    """

    tile: Tile = attrs.field(validator=is_a(Tile))

    def __repr__(self) -> str:
        return f"Rolled({self.tile.code})"


@attrs.frozen(repr=False)
class Starts(Value):
    """The player at `seat` opens the game.

    >>> qr.new_game(qr.TILES, players=2, seed=1).events[-1] in (qr.Starts(0), qr.Starts(1))
    True
    """

    seat: int = attrs.field(converter=_seat)

    def __repr__(self) -> str:
        return f"Starts({number_text(self.seat)})"


@attrs.frozen(repr=False)
class Resign(Value):
    """The player at `seat` gives up, whoever's turn it is. It is neither a `Move` nor a `Chance`.

    >>> qr.apply(qr.new_game(qr.TILES, players=3).state, qr.Resign(1)).resigned
    (1,)
    """

    seat: int = attrs.field(converter=_seat)

    def __repr__(self) -> str:
        return f"Resign({number_text(self.seat)})"


Move: TypeAlias = Place | Alternative
Chance: TypeAlias = Drew | Rolled | Starts
Event: TypeAlias = Move | Chance | Resign

DREW_BY_KIND = tuple(map(Drew, ALL_TILES))
ROLLED_BY_KIND = tuple(map(Rolled, ALL_TILES))
