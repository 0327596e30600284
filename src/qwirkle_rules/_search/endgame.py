"""Solving the end of a game between two sides, when the bag is empty and all hands are known.

The kernel solves the published tile game. For Cubes and for house rules, `expectimax` asks the
engine. A solver's work is counted in positions of the kernel's search.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Protocol

from qwirkle_rules._engine.game.views import determinize
from qwirkle_rules._engine.moves import movers_hand
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.scoring import points_of
from qwirkle_rules._engine.seats import sides_left
from qwirkle_rules._kernel import Endgame
from qwirkle_rules._kernel.encoding import INFINITE
from qwirkle_rules._model.events import Move, Pass
from qwirkle_rules._model.plays import place_of
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._search.candidates import candidate_of
from qwirkle_rules._search.expectimax import Expectimax
from qwirkle_rules._search.referee import KNOWN_TO_THE_KERNEL, kernel_position
from qwirkle_rules._search.winning import Result


class Solver(Protocol):
    """Solves one position, and keeps what it learns for the next call."""

    def solve(self, move: Move | None, work: int, deadline: float) -> tuple[Move, Result] | None:
        """Return a legal move, or else the best, with its result if both sides then play perfectly.

        Return `None` if the `work` is not enough, or at the `deadline` of `time.monotonic`.
        """


def is_endgame(view: State) -> bool:
    """Say whether a position can be solved, given time."""
    hidden = [hand.unknown for hand in view.hands if hand.unknown]
    can_be_counted = hidden in ([], [len(view._unseen)]) and not (
        hidden and view.variant.rules.rolls
    )
    return not view.bag_size and can_be_counted and bool(view.board) and len(sides_left(view)) == 2


def kernel_can_solve(view: State) -> bool:
    """Say whether an endgame is one that the fast solver takes."""
    book = rulebook_of(view.variant)
    return len(view.hands) == 2 and not book.rolls and book.changed <= KNOWN_TO_THE_KERNEL


@contextmanager
def solver_for(view: State, work: int, width: int = INFINITE) -> Iterator[Solver]:
    """Yield a solver for a position that `is_endgame`, with room for about so much work.

    Given a `width`, the kernel's tries only so many plays in each position, and so estimates.
    """
    movers_hand(view)
    state = determinize(view, seed=0)
    if state.phase is not MOVE or not kernel_can_solve(view):
        yield Expectimax(state)
        return
    solver = _InTheKernel(state, work, width)
    yield solver
    solver.endgame.release()


class _InTheKernel:
    def __init__(self, state: State, work: int, width: int) -> None:
        self.state, self.book, self.width = state, rulebook_of(state.variant), width
        # The order in which a board was laid would otherwise decide between equal moves.
        layout = state.board._frame.pack(state.board.items())
        position = kernel_position(state)._replace(layout=layout)
        pieces = sum(map(len, state.hands))
        self.endgame = Endgame(self.book.setup, position, min(work // 2, 8**pieces))

    def solve(self, move: Move | None, work: int, deadline: float) -> tuple[Move, Result] | None:
        state, given = self.state, None
        if move is not None:
            _, play, points, _ = candidate_of(self.book, state, move, points_of(state, move))
            given = play, points
        answer = self.endgame.solve(given, self.width, work, deadline)
        if answer is None:
            return None
        play, gain = answer
        margin = state.scores[state.seat] - state.scores[1 - state.seat] + gain
        result = Result(Fraction(gain), Fraction((margin > 0) + (margin >= 0), 2))
        return place_of(play, state.board._frame) if play else Pass(), result
