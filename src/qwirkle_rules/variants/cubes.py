"""Qwirkle Cubes: 90 cubes, open hands, and re-rolls.

Nobody can trade, so the game is blocked once no face of a held cube fits: see `Base.is_blocked`.
"""

from collections.abc import Collection, Sequence
from typing import Self

import attrs

from qwirkle_rules._engine.checks.events import check
from qwirkle_rules._engine.checks.playable import could_place
from qwirkle_rules._engine.moves import placements
from qwirkle_rules._model.alternative import Alternative, Effect
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import ALL_TILES, Color, Tile, sorted_tiles
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.variants.base import Base

__all__ = ["CUBES", "Cubes"]

_ONE_OF_EACH_COLOR = [[face for face in ALL_TILES if face.color is color] for color in Color]
_STANDARD = Rules(name="cubes/1", pieces=_ONE_OF_EACH_COLOR, copies=15, open_hands=True)


@attrs.frozen(repr=False)
class Reroll(Alternative):
    """Roll again the cubes that show `tiles`. The turn goes on afterwards.

    >>> qr.Reroll([qr.Tile.parse("R1")])
    Reroll(R1)
    """

    tiles: tuple[Tile, ...] = attrs.field(converter=sorted_tiles)
    unknown: int = attrs.field(default=0, init=False)

    @classmethod
    def options(cls, state: State, /) -> Sequence[Self]:
        """Return each choice of cubes, unless no roll could fit."""
        return cls.each_choice(state.hands[state.seat]) if _roll_may_help(state) else ()

    def effect(self, state: State, /) -> Effect:
        """Roll the cubes, and keep the turn."""
        return Effect(roll=self.pieces, keeps_turn=True)

    def check(self, state: State, /) -> Violation | None:
        """Refuse to roll in vain, or to roll nothing."""
        has_unknown_cubes = state.variant.rules.rolls and state.hands[state.seat].unknown
        if not (has_unknown_cubes or _roll_may_help(state)):
            return _no_reroll(state)
        if self.tiles:
            return None
        message = "A re-roll needs at least one cube."
        return Violation("empty_move", message, details={"case": "reroll"})

    def not_on_offer(self, state: State, /) -> Violation | None:
        """Allow what may be a forced roll. Unknown cubes enter that as a re-roll of all."""
        hand = state.hands[state.seat]
        is_all = state.variant.rules.rolls and hand.unknown and len(self.tiles) == len(hand)
        return None if is_all and not _has_a_play(state) else _no_reroll(state)

    def redacted(self) -> Self:
        """Hide nothing, since cubes lie open."""
        return self


def _roll_may_help(state: State) -> bool:
    return state.variant.rules.rolls and could_place(state, state.hands[state.seat])


def _has_a_play(state: State) -> bool:
    plays = placements(state, state.hands[state.seat].tiles)
    return any(check(state, play) is None for play in plays)


def _no_reroll(state: State) -> Violation:
    message, case = "You may not re-roll now.", "reroll"
    if state.rerolls:
        message, case = "You may not re-roll again in this turn.", "reroll_again"
    return Violation("move_not_allowed", message, details={"case": case})


@attrs.frozen
class Cubes(Base):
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
        """Allow one re-roll a turn."""
        return () if state.rerolls else (Reroll,)

    def forced_roll(self, state: State, /) -> Hand:
        """Have a stuck player roll all their cubes until they can place."""
        return state.hands[state.seat] if self.rules.rolls else Hand()


CUBES = Cubes()
