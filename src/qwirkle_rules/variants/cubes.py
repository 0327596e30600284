"""Qwirkle Cubes: 90 cubes, open hands, and re-rolls."""

from collections.abc import Collection, Sequence

import attrs

from qwirkle_rules._model.events import Move, Reroll
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import ALL_TILES, Color
from qwirkle_rules.variants._base import WithRules

__all__ = ["CUBES", "Cubes"]

_ONE_OF_EACH_COLOR = [[face for face in ALL_TILES if face.color is color] for color in Color]
_STANDARD = Rules(name="cubes/1", pieces=_ONE_OF_EACH_COLOR, copies=15, open_hands=True)


@attrs.frozen
class Cubes(WithRules):
    """The cube game. `CUBES` is this class with the standard rules.

    >>> from qwirkle_rules.variants import Cubes
    >>> Cubes() == qr.CUBES
    True
    """

    _default_rules = _STANDARD

    def starters(self, hands: Sequence[Hand], /) -> Sequence[int]:
        """Return seat 0, where the oldest player sits."""
        return [0]

    def opening_size(self, hand: Hand, /) -> int:
        """Return two, or one for a hand that holds no more."""
        return 2 if len(hand) > 1 else 1

    def alternatives(self, state: State, /) -> Collection[type[Move]]:
        """Allow one re-roll a turn. The engine forces more on a player who then cannot place."""
        return () if state.rerolls else (Reroll,)


CUBES = Cubes()
