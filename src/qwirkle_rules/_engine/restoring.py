"""A door for `notation` and `testing`: states and games to and from their parts, all checked."""

from collections.abc import Iterable
from typing import NamedTuple

import qwirkle_rules._engine.endings as endings
from qwirkle_rules._engine.checking import check, could_be_forced
from qwirkle_rules._engine.game import replay, seed_of
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.supply import pieces_left
from qwirkle_rules._engine.table import Table
from qwirkle_rules._engine.validation import checked_seat, require_possible, require_sound_parts
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Reroll
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import as_seats
from qwirkle_rules._model.state import OVER, Phase, State, Turn, Variant, trusted_state
from qwirkle_rules._model.tile import Tile, kinds_of, tiles_of
from qwirkle_rules._model.violation import IllegalMoveError

__all__ = [
    "Parts",
    "after_unseen_reroll",
    "hooks_of",
    "parts_of",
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
    rerolls: int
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
        rerolls=turn.rerolls,
        idle_turns=turn.idle,
        opener=turn.first,
        ending=turn.ending,
        resigned=state.resigned,
    )


def state_from(variant: Variant, parts: Parts) -> State:
    """Return the state that has these parts, or raise `InvalidPositionError`."""
    held = len(parts.hands[checked_seat(parts.seat, len(parts.hands), "seat")])
    turn = Turn(
        aside=parts.aside,
        refill_to=parts.exchange_draws_due and parts.exchange_draws_due + held,
        rerolls=parts.rerolls,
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
        table = Table(state)
        table.turn = turn._replace(winners=endings.named_winners(state))
        state = table.freeze()
    require_possible(state)
    return state


def after_unseen_reroll(state: State, reroll: Reroll) -> State:
    """Check and count a re-roll of unknown cubes whose results were not written down."""
    if violation := check(state, reroll):
        raise IllegalMoveError(violation)
    table = Table(state)
    # A roll that the rules force is no re-roll of the player's choice.
    if not (state.rerolls and could_be_forced(table.book, state, reroll)):
        table.turn = table.turn._replace(rerolls=state.rerolls + 1)
    return table.freeze()


def hooks_of(variant: Variant) -> tuple[str, ...]:
    """Return the names of the optional methods that a variant has."""
    return tuple(rulebook_of(variant).hooks)


def _shown(board: Board, hands: Iterable[Hand]) -> bytes:
    return kinds_of(board.values()) + b"".join(hand._kinds for hand in hands)
