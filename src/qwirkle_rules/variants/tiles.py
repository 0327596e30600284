"""Qwirkle: 108 tiles, hidden hands, and exchanges."""

from collections.abc import Collection, Sequence
from typing import Self

import attrs

from qwirkle_rules._model.alternative import Alternative, Effect
from qwirkle_rules._model.events import Move, Pass
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.variants.base import Base

__all__ = ["TILES", "Tiles"]

_STANDARD = Rules(name="tiles/1", pieces=[[tile] for tile in ALL_TILES], copies=3)


@attrs.frozen(repr=False)
class Exchange(Alternative):
    """Trade `tiles`, and `unknown` more of the hand's unknown pieces, with the bag.

    >>> qr.Exchange([qr.Tile.parse("G2"), qr.Tile.parse("R1")]), qr.Exchange([], unknown=2)
    (Exchange(R1 G2), Exchange(? ?))
    """

    @classmethod
    def options(cls, state: State, /) -> Sequence[Self]:
        """Return each exchange that the bag can cover."""
        return cls.each_choice(state.hands[state.seat], most=state.bag_size)

    def effect(self, state: State, /) -> Effect:
        """Trade the pieces, and end the turn."""
        return Effect(trade=self.pieces)

    def check(self, state: State, /) -> Violation | None:
        """Refuse to exchange nothing."""
        if self.tiles or self.unknown:
            return None
        message = "An exchange needs at least one piece."
        return Violation("empty_move", message, details={"case": "exchange"})

    def not_on_offer(self, state: State, /) -> Violation:
        """Say so if the opening is what stands in the way, which with cubes it is not."""
        message, case = "You may not exchange now.", "exchange"
        if not state.board and not state.variant.rules.rolls:
            message = "You may not exchange yet: the opening play comes first."
            case = "exchange_before_opening"
        return Violation("move_not_allowed", message, details={"case": case})


@attrs.frozen
class Tiles(Base):
    """The tile game. `TILES` is this class with the standard rules.

    >>> import attrs
    >>> from qwirkle_rules.variants import Tiles
    >>> Tiles(attrs.evolve(qr.TILES.rules, name="seven/1", hand_size=7))
    Tiles(rules=<Rules seven/1: 108 pieces>)
    """

    _default_rules = _STANDARD

    def starters(self, hands: Sequence[Hand], /) -> Sequence[int]:
        """Return the seats that hold, or with their unknown tiles may hold, the largest group."""
        groups = [hand.largest_group for hand in hands]
        largest = max(groups)
        return [seat for seat, hand in enumerate(hands) if groups[seat] + hand.unknown >= largest]

    def opening_size(self, hand: Hand, /) -> int:
        """Return the size of the hand's largest group."""
        return max(1, hand.largest_group)

    def alternatives(self, state: State, /) -> Collection[type[Move]]:
        """Allow exchanging and passing, but not instead of the opening."""
        return (Exchange, Pass) if state.board else ()


TILES = Tiles()
