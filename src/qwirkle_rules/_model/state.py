"""A moment in a game, and the `Variant` that it is played by. Each is defined by the other."""

import enum
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol, runtime_checkable

import attrs

from qwirkle_rules._model.alternative import Alternative
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.hand import EMPTY_HAND, Hand
from qwirkle_rules._model.notebooks import DrawsItself
from qwirkle_rules._model.results import as_scores, as_seats
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.tile import Tile, tiles_of
from qwirkle_rules._support.arguments import instances, integer, is_a, require
from qwirkle_rules._support.value import Value, blank_of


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


class TurnState(NamedTuple):
    """The parts of a state that most turns leave as they were, so that states can share them."""

    aside: Hand = EMPTY_HAND
    refill_to: int = 0  # during an exchange, the size that the hand had
    made: tuple[tuple[str, int], ...] = ()  # the moves so far that kept the turn, counted by kind
    keeps_turn: bool = False  # whether the player moves again after the draws or rolls that are due
    idle: int = 0  # turns since the last placement
    first: int | None = None  # the opener that `new_state` named, until the deal is over
    ending: str | None = None
    winners: tuple[int, ...] | None = None  # at an ending, if a variant has named them


FRESH_TURN = TurnState()


def made_of_rerolls(count: int) -> tuple[tuple[str, int], ...]:
    """Return `TurnState.made` for a turn in which the player has only re-rolled."""
    return (("Reroll", count),) if count else ()


@runtime_checkable
class Variant(Protocol):
    """The least that a variant has. `variants.Base` explains these methods, and has all the others.

    A variant is an immutable, hashable value with pure methods.

    >>> isinstance(qr.CUBES, qr.Variant), qr.CUBES.rules.name
    (True, 'cubes/1')
    """

    @property
    def rules(self) -> Rules:
        """The pieces and the numbers."""

    def starters(self, hands: Sequence[Hand], /) -> Sequence[int]:
        """Return the seats that may open after the deal."""

    def opening_size(self, hand: Hand, /) -> int:
        """Return the fewest pieces that this hand may open with."""

    def alternatives(self, state: "State", /) -> Collection[type[Move]]:
        """Return the kinds of move, besides placing, that are on offer."""


def _hands(given: Iterable[Hand]) -> tuple[Hand, ...]:
    return instances(given, "hands", Hand)


def _seat(given: int) -> int:
    return integer(given, "seat")


def _bag_size(given: int) -> int:
    return integer(given, "bag_size")


@attrs.frozen(repr=False, match_args=False)
class State(Value, DrawsItself):
    """Everything that decides what can happen next, and nothing else: no seed, order or history.

    Equal states have the same future, so a state serves as a transposition key. Get one from
    `new_state`, `position` or a `Game`; the constructor is private. `seat` is the player who
    decides, draws or rolls, counted from 0. `hands` and `scores` have one entry for each seat, and
    `resigned` lists the seats that have given up, in order.

    >>> state = qr.new_game(qr.CUBES, players=3, seed=1).state
    >>> state.phase, state.seat, state.scores, state.bag_size
    (Phase.MOVE, 0, (0, 0, 0), 72)
    """

    variant: Variant
    board: Board = attrs.field(validator=is_a(Board))
    hands: tuple[Hand, ...] = attrs.field(converter=_hands)
    scores: tuple[int, ...] = attrs.field(converter=as_scores)
    seat: int = attrs.field(converter=_seat)
    phase: Phase = attrs.field(validator=is_a(Phase))
    bag_size: int = attrs.field(converter=_bag_size)
    resigned: tuple[int, ...] = attrs.field(converter=as_seats)
    _unseen: bytes = attrs.field(validator=is_a(bytes))  # sorted pieces
    _turn: TurnState = attrs.field(validator=is_a(TurnState))

    # Only the rules can say whether a state is possible, so `_engine.game.validation` supplies
    # this.
    _require_possible: ClassVar[Callable[["State"], None]]

    def __attrs_post_init__(self) -> None:
        self._require_possible()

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
        return dict(self._turn.made).get("Reroll", 0) if self._turn.made else 0

    def times_made(self, kind: type[Alternative], /) -> int:
        """Return how many moves of one kind the player has made so far in this turn."""
        require(kind, type, "kind")
        return dict(self._turn.made).get(kind.__name__, 0)

    @property
    def idle_turns(self) -> int:
        """How many turns have ended since the last placement, toward a stall. At the end, 0."""
        return self._turn.idle

    def __repr__(self) -> str:
        return (
            f"<State {self.variant.rules.name}: {self.phase.name}, seat {self.seat}, "
            f"scores {self.scores}, {len(self.board)} on the board, {self.bag_size} in the bag>"
        )


_BlankState = blank_of(State)


def trusted_state(
    variant: Variant,
    board: Board,
    hands: tuple[Hand, ...],
    scores: tuple[int, ...],
    seat: int,
    phase: Phase,
    bag_size: int,
    resigned: tuple[int, ...],
    unseen: bytes,
    turn: TurnState,
) -> State:
    """Return a state that the engine has worked out, without checking it."""
    state = _BlankState()
    state.variant = variant
    state.board = board
    state.hands = hands
    state.scores = scores
    state.seat = seat
    state.phase = phase
    state.bag_size = bag_size
    state.resigned = resigned
    state._unseen = unseen
    state._turn = turn
    state.__class__ = State
    return state  # type: ignore[no-any-return]


def with_turn(state: State, seat: int, turn: TurnState) -> State:
    """Return a state with the same pieces and points at another turn, without checking it."""
    return trusted_state(
        state.variant,
        state.board,
        state.hands,
        state.scores,
        seat,
        state.phase,
        state.bag_size,
        state.resigned,
        state._unseen,
        turn,
    )
