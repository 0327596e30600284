"""Handing a state to the kernel's simulations, and answering their questions."""

from qwirkle_rules._engine.options import on_offer, opening_size
from qwirkle_rules._kernel import signals
from qwirkle_rules._kernel.simulation import Position, Referee
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.events import Exchange, Pass, Reroll
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.state import MOVE, State, Turn
from qwirkle_rules._model.variant import is_plain

_SIGNALS = {Exchange: signals.EXCHANGE, Reroll: signals.REROLL, Pass: signals.PASS}


def kernel_opening(state: State) -> int:
    """Return the fewest pieces that the mover may place, or 0 if the kernel cannot take over.

    It cannot call a veto or a bonus, or ask a second time for the size of an opening.
    """
    if not is_plain(state.variant):
        return 0
    hand = state.hands[state.seat]
    fewest = opening_size(state.variant, state.board, hand)
    return fewest if state.board._layout or hand.largest_group >= fewest else 0


def kernel_position(state: State) -> Position:
    """Return a state in which a player is to move, as the kernel takes it."""
    hands = [hand._kinds for hand in state.hands]
    turn = state._turn
    return state.board._layout, hands, state._unseen, state.seat, turn.idle, turn.rerolls


def scores_after(start: State, gains: list[int]) -> tuple[int, ...]:
    """Return the scores once a simulation from `start` has gained these points."""
    return tuple(map(int.__add__, start.scores, gains))


def referee_for(start: State) -> Referee:
    """Return the callback through which a simulation from `start` asks for the variant's moves."""

    def referee(position: Position, gains: list[int]) -> int:
        layout, hands, bag, seat, idle, rerolls = position
        state = State(
            start.variant,
            trusted_board(start.board._frame, layout),
            tuple(map(trusted_hand, hands)),
            scores_after(start, gains),
            seat,
            MOVE,
            len(bag),
            bag,
            Turn(rerolls=rerolls, idle=idle),
        )
        offered = on_offer(state)
        return sum([signal for move, signal in _SIGNALS.items() if move in offered])

    return referee
