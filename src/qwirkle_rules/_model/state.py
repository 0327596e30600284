"""A moment in a game."""

import enum
from importlib import import_module
from typing import NamedTuple

import attrs

from qwirkle_rules._model.board import Board
from qwirkle_rules._model.hand import EMPTY_HAND, Hand
from qwirkle_rules._model.results import Ending
from qwirkle_rules._model.tile import Tile, tiles_of
from qwirkle_rules._model.value import Value
from qwirkle_rules._model.variant import Variant


class Phase(enum.Enum):
    """What a state waits for: chance in `DRAW`, `START` and `ROLL`, a player in `MOVE`.

    >>> qr.new_state(qr.TILES, players=2).phase
    Phase.DRAW
    """

    DRAW = "draw"
    START = "start"
    ROLL = "roll"
    MOVE = "move"
    OVER = "over"

    def __repr__(self) -> str:
        return str(self)


# Looking a member up on an enum is slow in Python 3.11.
DRAW, START, ROLL, MOVE, OVER = Phase


class Turn(NamedTuple):
    """The parts of a state that most turns leave as they were, so that states can share them."""

    aside: Hand = EMPTY_HAND
    refill_to: int = 0  # during an exchange, the size that the hand had
    rerolls: int = 0
    idle: int = 0  # turns since the last placement
    first: int | None = None  # the opener that `new_state` named, until the deal is over
    ending: Ending | None = None


FRESH_TURN = Turn()


@attrs.frozen(repr=False, match_args=False)
class State(Value):
    """Everything that decides what can happen next, and nothing else: no seed, order or history.

    Equal states have the same future, so a state serves as a transposition key. Get one from
    `new_state`, `position` or a `Game`; the constructor is private. `seat` is the player who
    decides, draws or rolls, counted from 0. `hands` and `scores` have one entry for each seat.

    >>> state = qr.new_game(qr.CUBES, players=3, seed=1).state
    >>> state.phase, state.seat, state.scores, state.bag_size
    (Phase.MOVE, 0, (0, 0, 0), 72)
    """

    variant: Variant
    board: Board
    hands: tuple[Hand, ...]
    scores: tuple[int, ...]
    seat: int
    phase: Phase
    bag_size: int
    _unseen: bytes  # sorted pieces
    _turn: Turn

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The pieces in the bag and the unknown ones in hands, sorted together.

        A cube is listed as its first face, the circle of its color.
        """
        return tiles_of(self._unseen)

    @property
    def aside(self) -> Hand:
        """Pieces out of the player's hand for a moment: those being exchanged, or rolled."""
        return self._turn.aside

    @property
    def rerolls(self) -> int:
        """How many `Reroll` moves the player has made in this turn."""
        return self._turn.rerolls

    def _repr_svg_(self) -> str:
        """Draw the state in Jupyter. The renderer is a layer above, so it is imported by name."""
        return str(import_module("qwirkle_rules.render").svg(self))

    def __repr__(self) -> str:
        return (
            f"<State {self.variant.rules.name}: {self.phase.name}, seat {self.seat}, "
            f"scores {self.scores}, {len(self.board)} on the board, {self.bag_size} in the bag>"
        )
