"""Solving an endgame through the engine, under any rules: expectimax, with alpha-beta pruning.

A side plays for its share of the win, and then for its lead. Where a lead hurts, the lower one.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from time import monotonic

from qwirkle_rules._engine.checks.alternatives import legal_alternatives
from qwirkle_rules._engine.endings import players_left
from qwirkle_rules._engine.game.apply import apply
from qwirkle_rules._engine.game.chance import chance_outcomes
from qwirkle_rules._engine.moves import best_plays
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.seats import teams
from qwirkle_rules._model.events import Event, Move, Pass
from qwirkle_rules._model.state import MOVE, OVER, State
from qwirkle_rules._search.objective import objective_of
from qwirkle_rules._search.winning import Result, result_for

# For the side that is to move at the root: its share of the win, and its gain times `direction`.
Utility = tuple[Fraction | float, Fraction | float]

_WORST, _BEST = (-inf, 0), (inf, 0)
_WORK_OF_AN_EVENT = 40
_DEEPEST = 200  # within Python's limit on recursion
_MOST_POSITIONS = 100_000


class _GivenUpError(Exception):
    """The work or the time has run out, or the game goes on for too long."""


class Expectimax:
    """A `Solver` for a state with no unknown pieces."""

    def __init__(self, state: State) -> None:
        self.root, self.book = state, rulebook_of(state.variant)
        self.side = next(side for side in teams(state) if state.seat in side)
        objective = objective_of(state)
        self.direction, self.seeks_points = objective.lead, objective.seeks_points
        self.bounds: dict[State, tuple[Utility, Utility]] = {}
        self.work, self.deadline = 0, inf
        # Then a round of passes leads to the same choices again, and more passes change no value.
        self.passes_repeat = not self.book.rolls and self.book.changed.isdisjoint(
            ("alternatives", "ends_game", "is_blocked")
        )

    def solve(self, move: Move | None, work: int, deadline: float) -> tuple[Move, Result] | None:
        """Return a move with its result, as `Solver` describes."""
        if self.root.phase is not MOVE:
            return None  # Counting the other hand has shown that the game was blocked already.
        self.work, self.deadline = work, deadline
        best: tuple[Utility, Move] = _WORST, Pass()
        try:
            for each in self.moves(self.root) if move is None else [move]:
                utility = self.utility(self.after(self.root, each), best[0], _BEST, 1)
                best = (utility, each) if utility > best[0] else best
        except _GivenUpError:
            return None
        (win, gain), move = best
        return move, Result(self.direction * Fraction(gain), Fraction(win))

    def utility(self, state: State, alpha: Utility, beta: Utility, depth: int) -> Utility:
        """Return a state's utility if it lies between `alpha` and `beta`, else a bound on it."""
        if state.phase is OVER:
            gain, win = result_for(self.root, state)
            return win, self.direction * gain
        least, most = self.bounds.get(state, (_WORST, _BEST))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        if depth > _DEEPEST:
            raise _GivenUpError
        if state.phase is MOVE:
            found = self.choose(state, alpha, beta, depth)
            least, most = found if found > alpha else least, found if found < beta else most
        else:
            least = most = found = self.average(state, depth)
        if len(self.bounds) < _MOST_POSITIONS:
            self.bounds[state] = least, most
        return found

    def choose(self, state: State, alpha: Utility, beta: Utility, depth: int) -> Utility:
        """Return the utility of the mover's best move."""
        is_ours = state.seat in self.side
        best: Utility = _WORST if is_ours else _BEST
        for move in self.moves(state):
            utility = self.utility(self.after(state, move), alpha, beta, depth + 1)
            best = max(best, utility) if is_ours else min(best, utility)
            alpha, beta = (max(alpha, best), beta) if is_ours else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best

    def average(self, state: State, depth: int) -> Utility:
        """Return the expected utility of a roll. One that must be made again does not count."""
        outcomes = self.outcomes_of_roll(state)
        total = 1 - outcomes.pop(state, Fraction(0))
        win: Fraction | float = Fraction(0)
        gain: Fraction | float = Fraction(0)
        for later, chance in outcomes.items():
            won, gained = self.utility(later, _WORST, _BEST, depth + 1)
            win, gain = win + chance * won, gain + chance * gained
        return win / total, gain / total

    def outcomes_of_roll(self, state: State) -> dict[State, Fraction]:
        """Return each state that can follow once all the pieces that are aside have been rolled."""
        outcomes = {state: Fraction(1)}
        for _ in range(len(state.aside)):
            earlier, outcomes = outcomes, defaultdict(Fraction)
            for rolling, so_far in earlier.items():
                for event, chance in chance_outcomes(rolling):
                    outcomes[self.after(rolling, event)] += so_far * chance
        return outcomes

    def moves(self, state: State) -> Iterator[Move]:
        """Yield the legal moves, the likeliest first. Of the ways to go out, the best is enough."""
        plays, held = best_plays(state), len(state.hands[state.seat])
        has_gone_out = False
        for each in plays if self.seeks_points else reversed(plays):
            goes_out = len(each.place.tiles) == held and not self.book.judges_endings
            if not (goes_out and has_gone_out):
                yield each.place
            has_gone_out |= goes_out
        for others in legal_alternatives(self.book, state).values():
            yield from others

    def after(self, state: State, event: Event) -> State:
        """Return the state after an event, and count the work."""
        self.work -= _WORK_OF_AN_EVENT
        if self.work < 0 or monotonic() > self.deadline:
            raise _GivenUpError
        later = apply(state, event)
        if self.passes_repeat and type(event) is Pass:
            # A pass at the root may have been given, and so does not count toward the round.
            at_root = self.root.idle_turns + 1 if len(later.board) == len(self.root.board) else 0
            while later.idle_turns - at_root >= players_left(later):
                later = apply(later, event)
        return later
