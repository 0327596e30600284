"""Handing a state to the kernel's simulations, and answering their questions."""

from qwirkle_rules._kernel import signals
from qwirkle_rules._kernel.simulation import Position, Referee
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.events import Exchange, Pass, Reroll
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.state import MOVE, State, Turn

_SIGNALS = {Exchange: signals.EXCHANGE, Reroll: signals.REROLL, Pass: signals.PASS}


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
        offered = start.variant.alternatives(state)
        return sum([signal for move, signal in _SIGNALS.items() if move in offered])

    return referee
