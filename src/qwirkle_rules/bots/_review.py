"""Going over a game to see where it was won and lost."""

from collections.abc import Callable, Sequence
from math import hypot

import attrs

from qwirkle_rules import Game, Move, Resign, Step, history, view
from qwirkle_rules._search.api import random_below
from qwirkle_rules._support.arguments import as_annotated, wrong_type
from qwirkle_rules._support.value import Value
from qwirkle_rules.bots._budgets import allowance_of, warn_if_uncompiled
from qwirkle_rules.bots._learned import RatedMove
from qwirkle_rules.bots._search import analyse, search


@attrs.frozen(kw_only=True, repr=False, field_transformer=as_annotated)
class ReviewedStep(Value):
    """A `step` of a game, with the move that was `played` and the `best` that was found.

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

    @property
    def loss(self) -> float:
        """The points by which the best move's value is above the played one's."""
        return self.best.value - self.played.value

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is a point or more, and over twice its standard error."""
        return self.loss >= 1 and self.loss > 2 * hypot(self.best.error, self.played.error)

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
    loss. That takes the `budget` twice. Resignations are left out. `progress` is called after each
    move, with the number done and the number in all.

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
    found = search(seen, seed=seed, budget=budget)
    rated = analyse(seen, seed=seed + 1, budget=budget, moves=[move, found])
    played = next(each for each in rated if each.move == move)
    best = played if played.value == rated[0].value else rated[0]
    return ReviewedStep(step=step, played=played, best=best)
