"""Who wins: at an ending, and after a move that brings one."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.game.apply import apply, carry_out
from qwirkle_rules._engine.game.chance import chance_outcomes
from qwirkle_rules._engine.rulebook import Sides
from qwirkle_rules._engine.seats import lead_weights, teams
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import DRAW, OVER, State


class Result(NamedTuple):
    """The lead that a side gains from a position to the end, and its share of the win."""

    gain: Fraction
    win: Fraction

    @property
    def verdict(self) -> int:
        """1 for a sure win of its own, -1 for a sure loss, and otherwise 0."""
        return (self.win == 1) - (self.win == 0)


def result_for(view: State, end: State) -> Result:
    """Return what the end of a game means to the side of the player who is to move in a view."""
    ended = outcome(end)
    assert ended is not None
    return Result(lead_gained(view, end), win_share(teams(view), view.seat, ended.winners))


def lead_gained(view: State, later: State) -> Fraction:
    """Return the lead that the mover's side has gained since a view."""
    weights = lead_weights(view, view.seat)
    gains = zip(weights, later.scores, view.scores, strict=True)
    return Fraction(sum(weight * (now - then) for weight, now, then in gains), weights[view.seat])


def win_share(sides: Sides, seat: int, winners: Collection[int]) -> Fraction:
    """Return the share of a win that goes to a seat's side."""
    winning = [side for side in sides if any(each in winners for each in side)]
    return Fraction(any(seat in side for side in winning), max(1, len(winning)))


def result_after(view: State, move: Move) -> Result | None:
    """Return the result of a move that ends the game whatever is drawn, or else `None`."""
    mutable = carry_out(view, move)
    book = mutable.book
    if mutable.phase is DRAW and book.rules.open_hands and (book.has_goal or book.judges_endings):
        return _result_of_any_draw(view, mutable.freeze())
    while mutable.phase is DRAW:
        mutable.draw(None)
    return result_for(view, mutable.freeze()) if mutable.phase is OVER else None


def verdict_after(view: State, move: Move) -> int:
    """Return 1 if a move wins at once, -1 if it loses at once, and otherwise 0."""
    result = result_after(view, move)
    return 0 if result is None else result.verdict


def _result_of_any_draw(view: State, drawing: State) -> Result | None:
    """Try each face, since a variant's methods may look at open hands."""
    results = set()
    for face in range(len(chance_outcomes(drawing))):
        state = drawing
        while state.phase is DRAW:
            draws = chance_outcomes(state)
            state = apply(state, draws[face % len(draws)][0])
        if state.phase is not OVER:
            return None
        results.add(result_for(view, state))
    return results.pop() if len(results) == 1 else None
