"""Qwirkle: 108 tiles, hidden hands, and exchanges."""

from collections.abc import Collection, Sequence

import attrs

from qwirkle_rules._model.events import Exchange, Move, Pass
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules.variants._base import WithRules

__all__ = ["TILES", "Tiles"]

_STANDARD = Rules(name="tiles/1", pieces=[[tile] for tile in ALL_TILES], copies=3)


@attrs.frozen
class Tiles(WithRules):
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
