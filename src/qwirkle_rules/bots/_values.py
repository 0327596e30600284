"""What a move is worth: its lead, how far off that may be, and the chance of winning with it.

The constants are fitted to games between `learned` bots, on deals that no published figure uses.
"""

from collections.abc import Iterable
from math import exp, sqrt

import attrs

from qwirkle_rules import Move, State, teams
from qwirkle_rules._search.api import Result, objective_of, points_of
from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value

# The final lead is spread about its value like a logistic curve. Its scale, in points, is this
# times the square root of the pieces still to be played by two sides.
_SCALE = 1.2
_SUREST = 30  # A lead counts as no more scales than this, so that only an ending is certain.


@attrs.frozen(kw_only=True, repr=False, field_transformer=as_annotated)
class RatedMove(Value):
    """A `move`, its `points`, its `value` with that value's `error`, and its `win_chance`.

    The value is the lead in points that the mover's side can expect to gain from here on, the
    move's own points included. The error is how far the value is likely to be from the truth, as
    a standard deviation. It is 0 only if the value is proved. A shared win counts toward
    `win_chance` by its share.

    >>> from qwirkle_rules import bots
    >>> bots.RatedMove(move=qr.Pass(), points=0, value=-2.5, error=0.25, win_chance=0.4)
    <RatedMove Pass(): 0 points, value -2.5 ± 0.25, wins 40%>
    """

    move: Move
    points: int
    value: float
    error: float
    win_chance: float = 0.5

    def __repr__(self) -> str:
        value = f"{self.value:+z.1f} ± {self.error:.2f}, wins {self.win_chance:.0%}"
        return f"<RatedMove {self.move!r}: {self.points} points, value {value}>"


def proved(view: State, move: Move, result: Result) -> RatedMove:
    """Return a move whose result is known."""
    value, win = float(result.gain), float(result.win)
    return RatedMove(
        move=move, points=points_of(view, move), value=value, error=0.0, win_chance=win
    )


def best_first(view: State, moves: Iterable[RatedMove]) -> tuple[RatedMove, ...]:
    """Return moves in the order of their chances, and then of their values."""
    direction = objective_of(view).lead
    return tuple(sorted(moves, key=lambda each: (-each.win_chance, -direction * each.value)))


class WinChance:
    """Turns the lead that the mover's side will gain into its chance of winning."""

    def __init__(self, view: State) -> None:
        sides = [side for side in teams(view) if not set(side) <= set(view.resigned)]
        totals = {side: sum(view.scores[seat] for seat in side) for side in sides}
        own = totals.pop(next(side for side in sides if view.seat in side))
        self._leads = [max(-(10**9), min(own - total, 10**9)) for total in totals.values()]
        pieces = view.bag_size + sum(map(len, view.hands))
        self._scale = objective_of(view).lead * _SCALE * sqrt(1 + 2 * pieces / len(sides))

    def __call__(self, value: float) -> float:
        """Return the chance for a move's value."""
        scales = (max(-_SUREST, min((lead + value) / self._scale, _SUREST)) for lead in self._leads)
        return 1 / (1 + sum(exp(-each) for each in scales))
