"""What points are good for under a variant's `final_scores` and `winning_seats`.

The methods cannot be read, and may be asked only about states that occur. So trial games tell.
"""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from math import inf
from operator import mul
from time import monotonic
from typing import NamedTuple

from qwirkle_rules._engine.checks.events import check
from qwirkle_rules._engine.game.games import Game, new_game, play, resume
from qwirkle_rules._engine.game.history import history
from qwirkle_rules._engine.game.views import determinize
from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.seats import lead_weights
from qwirkle_rules._model.events import Pass
from qwirkle_rules._model.state import OVER, State
from qwirkle_rules._search.winning import lead_gained, result_for

_PAIRS_OF_TRIALS = 4
_GAMES_FOR_A_SETTLEMENT = 8


class Objective(NamedTuple):
    """Two signs: whether `points` raise the final lead, and whether that `lead` helps to win."""

    points: int = 1
    lead: int = 1

    @property
    def seeks_points(self) -> bool:
        """Whether a player should score as much as possible, and not as little."""
        return self.points == self.lead


_USUAL = Objective()


def objective_of(view: State) -> Objective:
    """Return what the players of a game aim for."""
    book = rulebook_of(view.variant)
    return _objective(book, len(view.hands)) if book.judges_endings else _USUAL


@lru_cache(maxsize=64)
def _objective(book: Rulebook, players: int) -> Objective:
    """Play each deal twice. The opener's side alone seeks points, and then it alone shuns them."""
    gain = agreement = Fraction(0)
    for seed in range(_PAIRS_OF_TRIALS):
        game = new_game(book.variant, players=players, seed=seed, first=seed % players)
        own = next(side for side in book.sides(players) if game.state.seat in side)
        most, fewest = (
            result_for(game.state, _played_out(game, seekers).state)
            for seekers in (own, set(range(players)) - set(own))
        )
        gain += most.gain - fewest.gain
        agreement += (most.gain - fewest.gain) * (most.win - fewest.win)
    return Objective(
        points=-1 if "final_scores" in book.changed and gain < 0 else 1,
        lead=-1 if book.names_winners and agreement < 0 else 1,
    )


def expected_settlement(view: State, deadline: float = inf) -> Fraction:
    """Return the lead that `final_scores` is likely to give the mover, beyond points to come."""
    if "final_scores" not in rulebook_of(view.variant).changed:
        return Fraction(0)
    objective, weights = objective_of(view), lead_weights(view, view.seat)
    seekers, total = range(len(weights) if objective.seeks_points else 0), Fraction(0)
    for seed in range(_GAMES_FOR_A_SETTLEMENT):
        game = _played_out(resume(determinize(view, seed=seed), seed=seed), seekers)
        for last in history(game)[-1:]:  # A guess may show that the game was blocked already.
            gain = lead_gained(view, game.state)
            settled = Fraction(sum(map(mul, weights, last.settlement)), weights[view.seat])
            total += gain - objective.points * (gain - settled)
        if monotonic() > deadline:
            break
    return total / (seed + 1)


def _played_out(game: Game, seekers: Collection[int]) -> Game:
    """Finish a game in which some seats take the most points, and the others the fewest."""
    while (state := game.state).phase is not OVER:
        if state.seat not in seekers and check(state, Pass()) is None:
            game = play(game, Pass())
        elif plays := best_plays(state, limit=1 if state.seat in seekers else None):
            game = play(game, plays[-1].place)
        else:
            game = play(game, legal_moves(state)[0])
    return game
