"""Going over a game to see where it was won and lost."""

from collections.abc import Callable, Sequence
from math import hypot

import attrs

from qwirkle_rules import Game, Move, Resign, Step, history, view
from qwirkle_rules._search.api import objective_of, random_below
from qwirkle_rules._support.arguments import as_annotated, wrong_type
from qwirkle_rules._support.value import Value
from qwirkle_rules.bots._budgets import Allowance, allowance_of, warn_if_uncompiled
from qwirkle_rules.bots._endgame import estimate_each, is_worth_solving, solve_each
from qwirkle_rules.bots._search import best_estimate, race_of
from qwirkle_rules.bots._values import RatedMove, best_first

BUDGETS_FOR_AN_ENDGAME = 12  # Few moves of a game are in one, and there a review can be exact.
UNPROVED = 3.0  # The error of a loss between two endings: another move may be better than both.
DECISIVE = 0.25  # Losing so much of the chance of winning is a mistake, whatever the points say.


@attrs.frozen(kw_only=True, repr=False, field_transformer=as_annotated)
class ReviewedStep(Value):
    """A `step` of a game, with the move that was `played` and the `best` that was found.

    `error` is that of the `loss`, and 0 only if the position was solved. Before the endgame it is
    less than those of the two values, which tend to be off together.

    >>> from qwirkle_rules import bots
    >>> r1, r2, r3 = (qr.Tile.parse(code) for code in ("R1", "R2", "R3"))
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], [r3]], bag=[])
    >>> [reviewed] = bots.review(qr.play(qr.resume(state), qr.Pass()), seed=0)
    >>> reviewed, reviewed.best.move, reviewed.is_mistake
    (<ReviewedStep of seat 0: Pass(), loss 16.0>, Place(R2@-1,0), True)
    """

    step: Step
    played: RatedMove
    best: RatedMove
    error: float = attrs.Factory(
        lambda self: hypot(self.best.error, self.played.error), takes_self=True
    )

    @property
    def loss(self) -> float:
        """The points of lead that the best move would have been better by, or 0."""
        return max(0.0, objective_of(self.step.before).lead * (self.best.value - self.played.value))

    @property
    def is_exact(self) -> bool:
        """Whether the position was solved. Otherwise the values are estimates."""
        return self.error == 0

    @property
    def is_mistake(self) -> bool:
        """Whether the move gave away a quarter of a win, or a clear point or more.

        A loss of points is clear if it is over twice its error.
        """
        if self.best.win_chance - self.played.win_chance >= DECISIVE:
            return True
        return self.loss >= 1 and self.loss > 2 * self.error

    def __repr__(self) -> str:
        return f"<ReviewedStep of seat {self.step.seat}: {self.step.move!r}, loss {self.loss:.1f}>"


def review(
    game: Game,
    /,
    *,
    seed: int,
    budget: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Sequence[ReviewedStep]:
    """Rate each move of a game against that of `search`, from what its player could see.

    Both are rated on fresh deals, so the luck that picked the search's move does not count toward a
    loss. That takes the `budget` twice, and the solver may take it twelve times for each.
    Resignations are left out. `progress` is called after each move, with the number done and the
    number in all.

    >>> from qwirkle_rules import bots
    >>> game = qr.new_game(qr.TILES, players=2, seed=1)
    >>> len(bots.review(qr.play(game, qr.legal_moves(game.state)[0]), seed=0, budget=200))
    1
    """
    moves = [(step, step.move) for step in history(game) if not isinstance(step.move, Resign)]
    work, first_seed = allowance_of(budget, None).work, random_below(2**31, seed=seed)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function or None", progress)
    warn_if_uncompiled()
    reviewed = []
    for number, (step, move) in enumerate(moves):
        reviewed.append(_judge(step, move, first_seed + 2 * number, work))
        if progress is not None:
            progress(len(reviewed), len(moves))
    return tuple(reviewed)


def _judge(step: Step, move: Move, seed: int, budget: int) -> ReviewedStep:
    seen = view(step.before, step.seat)
    if is_worth_solving(seen):
        solved = solve_each(seen, Allowance(BUDGETS_FOR_AN_ENDGAME * budget), [None, move])
        if len(solved) == 2:
            return _reviewed(step, solved[0], solved[1], 0.0)
    found = best_estimate(seen, seed, Allowance(budget))
    moves = list(dict.fromkeys([move, found]))
    if rated := estimate_each(seen, Allowance(budget), moves):
        error = hypot(*[each.error for each in rated])
        return _reviewed(step, best_first(seen, rated)[0], rated[0], error or UNPROVED)
    race = race_of(seen, seed + 1, Allowance(budget), moves)
    best = race.standings()[0]
    return _reviewed(step, race.rated(best), race.rated(0), race.error_of_gap(0, best) or UNPROVED)


def _reviewed(step: Step, best: RatedMove, played: RatedMove, error: float) -> ReviewedStep:
    is_as_good = (played.win_chance, played.value) == (best.win_chance, best.value)
    return ReviewedStep(step=step, played=played, best=played if is_as_good else best, error=error)
