"""A door for `notation` and `testing`: states and games to and from their parts, all checked."""

from collections.abc import Iterable
from typing import NamedTuple

from qwirkle_rules._engine.checks.events import check
from qwirkle_rules._engine.checks.supply import pieces_left
from qwirkle_rules._engine.endings import named_winners
from qwirkle_rules._engine.game.games import replay, seed_of
from qwirkle_rules._engine.game.transitions import MutableState, counted
from qwirkle_rules._engine.game.validation import require_possible, require_sound_parts
from qwirkle_rules._engine.rulebook import METHODS, rulebook_of
from qwirkle_rules._engine.scoring import points_of
from qwirkle_rules._engine.seats import checked_seat
from qwirkle_rules._model.alternative import Alternative, own_fields
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import as_seats
from qwirkle_rules._model.state import (
    MOVE,
    OVER,
    Phase,
    State,
    TurnState,
    Variant,
    trusted_state,
    with_turn,
)
from qwirkle_rules._model.tile import Tile, kinds_of, tiles_of
from qwirkle_rules._model.violation import IllegalMoveError

__all__ = [
    "Parts",
    "after_unseen_block",
    "after_unseen_roll",
    "changed_methods",
    "kinds_on_offer",
    "own_fields",
    "parts_of",
    "points_of",
    "replay",
    "seed_of",
    "state_from",
]


class Parts(NamedTuple):
    """All of a state but its variant, as public values."""

    phase: Phase
    seat: int
    scores: tuple[int, ...]
    board: Board
    hands: tuple[Hand, ...]
    bag_size: int
    left_out: tuple[Tile, ...]  # the pieces that a position keeps out of the game
    aside: Hand
    exchange_draws_due: int
    moves_made: dict[str, int]  # so far in this turn, by the name of their kind
    keeps_turn: bool  # whether the player moves again after the draws or rolls that are due
    idle_turns: int
    opener: int | None  # during the deal, the seat named by `first=`
    ending: str | None
    resigned: tuple[int, ...]


def parts_of(state: State) -> Parts:
    """Return the parts from which `state_from` builds an equal state."""
    turn = state._turn
    present = _shown(state.board, [*state.hands, state.aside]) + state._unseen
    return Parts(
        phase=state.phase,
        seat=state.seat,
        scores=state.scores,
        board=state.board,
        hands=state.hands,
        bag_size=state.bag_size,
        left_out=tiles_of(pieces_left(rulebook_of(state.variant), present)),
        aside=state.aside,
        exchange_draws_due=turn.refill_to and turn.refill_to - len(state.hands[state.seat]),
        moves_made=dict(turn.made),
        keeps_turn=turn.keeps_turn,
        idle_turns=turn.idle,
        opener=turn.first,
        ending=turn.ending,
        resigned=state.resigned,
    )


def state_from(variant: Variant, parts: Parts) -> State:
    """Return the state that has these parts, or raise `InvalidPositionError`."""
    held = len(parts.hands[checked_seat(parts.seat, len(parts.hands), "seat")])
    turn = TurnState(
        aside=parts.aside,
        refill_to=parts.exchange_draws_due and parts.exchange_draws_due + held,
        made=tuple(sorted(item for item in parts.moves_made.items() if item[1])),
        keeps_turn=parts.keeps_turn,
        idle=parts.idle_turns,
        first=parts.opener,
        ending=parts.ending,
    )
    accounted = _shown(parts.board, [*parts.hands, parts.aside]) + kinds_of(parts.left_out)
    state = trusted_state(
        variant,
        parts.board,
        parts.hands,
        parts.scores,
        parts.seat,
        parts.phase,
        parts.bag_size,
        as_seats(parts.resigned),
        pieces_left(rulebook_of(variant), accounted),
        turn,
    )
    if state.phase is OVER and turn.ending:
        require_sound_parts(state)  # The variant is shown nothing that is not.
        mutable = MutableState(state)
        mutable.turn = turn._replace(winners=named_winners(state))
        state = mutable.freeze()
    require_possible(state)
    return state


def after_unseen_roll(state: State, move: Alternative) -> State:
    """Check and count a roll of unknown cubes whose results were not written down."""
    if violation := check(state, move):
        raise IllegalMoveError(violation)
    if type(move) not in kinds_on_offer(state):  # A forced roll is no move of the player's choice.
        return state
    return with_turn(state, state.seat, state._turn._replace(made=counted(state._turn.made, move)))


def after_unseen_block(state: State) -> State:
    """End a game as blocked, or raise `InvalidPositionError` if it cannot be."""
    mutable = MutableState(state)
    mutable.end("blocked")
    ended = mutable.freeze()
    require_possible(ended)
    return ended


def kinds_on_offer(state: State) -> tuple[type[Alternative], ...]:
    """Return the kinds of move, besides placing, that a state's variant offers."""
    return rulebook_of(state.variant).on_offer(state) if state.phase is MOVE else ()


def changed_methods(variant: Variant) -> tuple[str, ...]:
    """Return the methods in which a variant differs from the published game with its `Rules`."""
    return tuple(name for name in METHODS if name in rulebook_of(variant).changed)


def _shown(board: Board, hands: Iterable[Hand]) -> bytes:
    return kinds_of(board.values()) + b"".join(hand._kinds for hand in hands)
