"""The last turns of a game between two sides, when the bag is empty and nothing is hidden."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from time import monotonic

import attrs

from qwirkle_rules import Move, QwirkleError, State, lead
from qwirkle_rules._search.api import (
    is_endgame,
    kernel_can_solve,
    points_of,
    result_after,
    solver_for,
)
from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.bots._budgets import Allowance, checked_budget, warn_if_uncompiled
from qwirkle_rules.bots._simple import require_turn
from qwirkle_rules.bots._values import RatedMove, WinChance, proved

POSITIONS_IN_A_UNIT = 8  # of a budget
POSITIONS_IN_A_SECOND = 2_000_000
ROOM_FOR_AN_ESTIMATE = 100_000  # positions

# A search leaves larger endgames than these to its estimates, unless the kernel can solve them.
MOST_TILES = 6
MOST_CUBES = 4

# How far, in points, the solver is likely to be off if it tries only so many plays at each turn.
ERRORS_BY_WIDTH = {2: 6.0, 8: 3.5}


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Solution(Value):
    """A best `move`, and the final `margin` of the mover's side if both sides play perfectly.

    Where cubes are still to be rolled, it is the expected margin.

    >>> from qwirkle_rules import bots
    >>> bots.Solution(move=qr.Pass(), margin=-3).margin
    -3
    """

    move: Move
    margin: float


def solve_endgame(view: State, /, *, budget: int = 2_000_000) -> Solution | None:
    """Solve a game of two sides whose bag is empty, or return `None` if `budget` is too small.

    The other hand must be open, or known by counting. Raises `QwirkleError` for any other position.
    Each side plays to win, and then for its margin. The budget is in the units of `search`.

    >>> from qwirkle_rules import bots
    >>> r1, r2, r3 = (qr.Tile.parse(code) for code in ("R1", "R2", "R3"))
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], [r3]], bag=[])
    >>> bots.solve_endgame(qr.view(state, 0))
    Solution(move=Place(R2@-1,0), margin=8)
    """
    require_turn(view)
    budget = checked_budget(budget)
    if not is_endgame(view):
        raise QwirkleError(
            "The solver needs a game between two sides in which the opening has been made, "
            "the bag is empty, and the other hand is open or can be counted."
        )
    warn_if_uncompiled()
    for best in solve_each(view, Allowance(budget), [None]):
        margin = lead(view, view.seat) + best.value
        return Solution(move=best.move, margin=int(margin) if margin.is_integer() else margin)
    return None


def is_worth_solving(view: State) -> bool:
    """Say whether a position is an endgame that a search has a fair hope of solving."""
    most = MOST_CUBES if view.variant.rules.rolls else MOST_TILES
    return is_endgame(view) and (kernel_can_solve(view) or sum(map(len, view.hands)) <= most)


def solve_each(view: State, allowance: Allowance, moves: Iterable[Move | None]) -> list[RatedMove]:
    """Solve one move after another, as long as the allowance is enough for each.

    `None` stands for the best move.
    """
    solved, work = [], allowance.work * POSITIONS_IN_A_UNIT
    with solver_for(view, _room(allowance)) as solver:
        for move in moves:
            if (answer := solver.solve(move, work, allowance.deadline)) is None:
                break
            solved.append(proved(view, *answer))
    return solved


def estimate_each(
    view: State, allowance: Allowance, moves: Sequence[Move | None]
) -> list[RatedMove]:
    """Rate moves by as wide a search as the allowance is enough for, or return none.

    This is for an endgame that is too large to solve. `None` stands for the best move.
    """
    if not (is_endgame(view) and kernel_can_solve(view)):
        return []
    rated = []
    work, deadline = allowance.work * POSITIONS_IN_A_UNIT, allowance.deadline
    for width, error in ERRORS_BY_WIDTH.items():
        with solver_for(view, min(_room(allowance), ROOM_FOR_AN_ESTIMATE), width) as solver:
            answers = list(takewhile(bool, (solver.solve(move, work, deadline) for move in moves)))
        if len(answers) < len(moves):
            break
        gains = {move: float(result.gain) for move, result in filter(None, answers)}
        rated = [_estimated(view, move, gain, error) for move, gain in gains.items()]
    return rated


def _room(allowance: Allowance) -> int:
    """Return how many positions may be met. A table for more would take too long to make."""
    in_time = max(0, allowance.deadline - monotonic()) * POSITIONS_IN_A_SECOND
    return int(min(allowance.work * POSITIONS_IN_A_UNIT, in_time))


def _estimated(view: State, move: Move, value: float, error: float) -> RatedMove:
    if result := result_after(view, move):
        return proved(view, move, result)
    points, chance = points_of(view, move), WinChance(view)(value)
    return RatedMove(move=move, points=points, value=value, error=error, win_chance=chance)
