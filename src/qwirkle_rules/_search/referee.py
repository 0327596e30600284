"""Handing a state to the kernel's simulations, answering their questions, and taking it back."""

from operator import add

from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._engine.seats import teams
from qwirkle_rules._kernel.encoding import BLOCKED, PLACED, PLAYING, STALLED, WENT_OUT
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.plays import place_of
from qwirkle_rules._model.state import DRAW, FRESH_TURN, MOVE, State, TurnState, made_of_rerolls

_MOST_POINTS = 2**56  # so that the scores of a side add up within 64 bits

ENDINGS = {WENT_OUT: "went_out", BLOCKED: "blocked", STALLED: "stalled"}

# The methods that a simulation never needs to ask once the opening has been made.
KNOWN_TO_THE_KERNEL = frozenset(["starters", "opening_size", "teams", "hand_size"])

# The kernel plays a stuck player as the published games do.
_OTHER_WAYS_OF_BEING_STUCK = frozenset(["alternatives", "forced_roll", "is_blocked", "veto"])


def kernel_position(state: State) -> Position:
    """Return a state or a view in which a player is to move, as the kernel takes it."""
    return Position(
        state.board._layout,
        [hand._kinds for hand in state.hands],
        state._unseen,
        state.bag_size,
        state.seat,
        state._turn.idle,
        state.rerolls,
        state.resigned,
        tuple([hand.unknown for hand in state.hands]),
    )


def kernel_scores(state: State) -> tuple[list[int], list[int]]:
    """Return each seat's score, and the first seat of its side."""
    first = {seat: side[0] for side in teams(state) for seat in side}
    scores = [max(-_MOST_POINTS, min(score, _MOST_POINTS)) for score in state.scores]
    return scores, [first[seat] for seat in range(len(scores))]


def needs_no_referee(book: Rulebook, state: State) -> bool:
    """Say whether the kernel can play on from a state all by itself."""
    return (
        book.changed <= KNOWN_TO_THE_KERNEL
        and (state.phase is MOVE or kernel_can_deal(book, state))
        and kernel_can_open(book, state)
        and max(map(abs, state.scores)) <= _MOST_POINTS
    )


def kernel_can_deal(book: Rulebook, state: State) -> bool:
    """Say whether a state is the one before the deal, in a game that begins as a published one."""
    is_fresh = state.phase is DRAW and state.bag_size == len(book.supply)
    return is_fresh and book.changed.isdisjoint(("starters", "opening_size"))


def kernel_can_open(book: Rulebook, state: State) -> bool:
    """Say whether the opening has been made, or follows the rule of a published game."""
    return bool(state.board._layout) or "opening_size" not in book.changed


class Referee:
    """Speaks for the variant in a simulation from `start`, as the kernel's `Referee` describes."""

    __slots__ = ("book", "has_goal", "has_veto", "moves_when_stuck", "start")

    def __init__(self, book: Rulebook, start: State) -> None:
        self.book, self.start = book, start
        self.has_goal, self.has_veto = book.has_goal, book.has_veto
        self.moves_when_stuck = not book.changed.isdisjoint(_OTHER_WAYS_OF_BEING_STUCK)

    def goal_is_reached(self, position: Position, gains: list[int], /) -> bool:
        """Ask the variant's `ends_game`."""
        return self.book.goal(self._state_at(position, gains).freeze()) is not None

    def vetoes(self, layout: bytes, play: int, /) -> bool:
        """Ask the variant's `veto`."""
        frame = self.start.board._frame
        return self.book.veto(trusted_board(frame, layout), place_of(play, frame)) is not None

    def state_after(self, position: Position, gains: list[int], ending: int) -> MutableState:
        """Return the game where a simulation stopped, once the engine has gone on from there."""
        mutable = self._state_at(position, gains)
        if ending in ENDINGS:
            mutable.end(ENDINGS[ending])
        elif ending == PLACED:
            mutable.turn = FRESH_TURN
            mutable.finish_placing()
        else:
            mutable.await_move(asks_for_goal=self.has_goal and ending != PLAYING)
        return mutable

    def _state_at(self, position: Position, gains: list[int]) -> MutableState:
        mutable = MutableState(self.start)
        mutable.board = trusted_board(mutable.board._frame, position.layout)
        mutable.hands = list(map(trusted_hand, position.hands))
        mutable.scores = tuple(map(add, self.start.scores, gains))
        mutable.seat, mutable.phase = position.seat, MOVE
        mutable.unseen, mutable.bag_size = position.unseen, position.bag_size
        mutable.turn = TurnState(made=made_of_rerolls(position.rerolls), idle=position.idle_turns)
        return mutable
