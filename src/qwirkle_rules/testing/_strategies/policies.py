"""Ways to take a game forward, which the strategies, the machine and the laws share."""

from collections.abc import Sequence

from qwirkle_rules import (
    Move,
    Place,
    State,
    apply,
    best_plays,
    chance_outcomes,
    legal_moves,
)
from qwirkle_rules.bots import greedy


def greedy_move(state: State) -> Move:
    """Return the best placement, or the first other move if there is none."""
    return greedy(state, seed=0)


def other_moves(state: State) -> Sequence[Move]:
    """Return the legal moves that are not placements."""
    return legal_moves(state)[len(best_plays(state)) :]


def keeps_turn(state: State, move: Move) -> bool:
    """Say whether a move that places nothing lets the player move again, as a re-roll does."""
    return not isinstance(move, Place) and move.effect(state).keeps_turn


def idle_move(state: State) -> Move | None:
    """Return a move that brings a stall nearer, such as a pass or an exchange, if there is one."""
    last = legal_moves(state)[-1]
    if not isinstance(last, Place) and not keeps_turn(state, last):
        return last
    return next((move for move in other_moves(state) if not keeps_turn(state, move)), None)


def chosen_move(state: State, choice: int) -> Move:
    """Return the legal move that a number stands for. Low numbers are the first placements.

    Of every eight numbers, one counts back from the end of the moves and one is among the
    placements of the most points. Otherwise passes and Qwirkles would be lost in the crowd.
    """
    index, manner = divmod(choice, 8)
    moves, plays = legal_moves(state), best_plays(state)
    if manner == 7:
        return moves[-1 if index % 2 == 0 else -1 - index // 2 % len(moves)]
    if manner == 6 and plays:
        return plays[index % min(len(plays), 3)].place
    return moves[(6 * index + manner) % (len(plays) or len(moves))]


def after_chance(state: State, index: int) -> State:
    """Return the state after the outcome of chance that a number stands for."""
    outcomes = chance_outcomes(state)
    return apply(state, outcomes[index % len(outcomes)][0])
