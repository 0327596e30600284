"""Rating moves by trying them against many possible deals, and the bot that makes the best."""

from collections.abc import Iterable, Sequence

import attrs

from qwirkle_rules import IllegalMoveError, Move, State, check
from qwirkle_rules._search.api import Choices, Ratings, objective_of
from qwirkle_rules._support.arguments import instances
from qwirkle_rules.bots._budgets import Allowance, allowance_of, warn_if_uncompiled
from qwirkle_rules.bots._endgame import estimate_each, is_worth_solving, solve_each
from qwirkle_rules.bots._networks import network_for
from qwirkle_rules.bots._racing import Race
from qwirkle_rules.bots._simple import require_turn
from qwirkle_rules.bots._values import RatedMove, best_first

MOVES_RATED = 96
MOVES_RACED = 16


def search(
    view: State, /, *, seed: int, budget: int | None = None, seconds: float | None = None
) -> Move:
    """Make the move that `analyse` puts first.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.search(view, seed=0, budget=200) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    warn_if_uncompiled()
    allowance = allowance_of(budget, seconds)
    solved = _solved(view, allowance, [None])
    return solved[0].move if solved else best_estimate(view, seed, allowance)


def analyse(
    view: State,
    /,
    *,
    seed: int,
    budget: int | None = None,
    seconds: float | None = None,
    moves: Iterable[Move] | None = None,
) -> Sequence[RatedMove]:
    """Rate the 16 moves that the network likes best, or else the given `moves`. Best first.

    The best move is the one that is likeliest to win. Each is played on over the same sampled
    deals, and without `moves`, the weaker half is dropped after each share of the budget. An
    endgame between two sides is solved exactly if the budget allows.

    The `budget` counts work and not time, so a seed fixes the result on any machine. It is 54,000
    by default, or 10**8 if `seconds` is given, after which the best so far is returned. With fewer
    than ten pieces in the bag, the same budget takes about six times as long.

    >>> from qwirkle_rules import bots
    >>> r1, r2, r3 = (qr.Tile.parse(code) for code in ("R1", "R2", "R3"))
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], [r3]], bag=[])
    >>> bots.analyse(state, seed=0)[0]
    <RatedMove Place(R2@-1,0): 8 points, value +8.0 ± 0.00, wins 100%>
    """
    require_turn(view)
    warn_if_uncompiled()
    allowance = allowance_of(budget, seconds)
    if moves is not None:
        return _rate_given(view, seed, allowance, _legal(view, moves))
    race = _race_of_likeliest(view, seed)
    likely = [None, *race.moves()]
    if rated := _solved(view, allowance, likely) or estimate_each(view, allowance, likely):
        return best_first(view, dict.fromkeys(rated))[:MOVES_RACED]
    race.halve(allowance)
    return tuple(map(race.rated, race.standings()))


def best_estimate(view: State, seed: int, allowance: Allowance) -> Move:
    """Return the move that does best in a narrow search of an endgame, or over sampled deals."""
    race = _race_of_likeliest(view, seed)
    if not view.bag_size and (rated := estimate_each(view, allowance, [None, *race.moves()])):
        return best_first(view, rated)[0].move
    return race.ratings.choices.moves[race.halve(allowance) if len(race.entered) > 1 else 0]


def race_of(view: State, seed: int, allowance: Allowance, moves: Sequence[Move]) -> Race:
    """Play some different legal moves over the same deals, and drop none."""
    race = Race(Ratings(Choices.given(view, moves), network_for(view)), seed, len(moves))
    race.run_all(allowance)
    return race


def _solved(view: State, allowance: Allowance, moves: Sequence[Move | None]) -> list[RatedMove]:
    if not is_worth_solving(view):
        return []
    return solve_each(view, Allowance(allowance.work, allowance.part_way(0.8)), moves)


def _rate_given(
    view: State, seed: int, allowance: Allowance, moves: list[Move]
) -> Sequence[RatedMove]:
    """Solve as many moves as may be. No estimate of the rest outranks a move proved best."""
    for_solving = Allowance(allowance.work, allowance.part_way(0.8))
    solved = _solved(view, for_solving, moves)
    rest = moves[len(solved) :]
    best = _solved(view, for_solving, [None]) if rest else []
    if best and best[0].move in rest:
        solved += best
        rest.remove(best[0].move)
    estimates = _estimates(view, seed, allowance, rest) if rest else []
    if best:
        estimates = [_no_better_than(best[0], each, view) for each in estimates]
    return best_first(view, solved + estimates) if solved or best else tuple(estimates)


def _estimates(view: State, seed: int, allowance: Allowance, moves: list[Move]) -> list[RatedMove]:
    if rated := estimate_each(view, allowance, moves):
        return list(best_first(view, rated))
    race = race_of(view, seed, allowance, moves)
    return list(map(race.rated, race.standings()))


def _no_better_than(best: RatedMove, rated: RatedMove, view: State) -> RatedMove:
    if not rated.error:
        return rated
    value = (min if objective_of(view).lead > 0 else max)(rated.value, best.value)
    return attrs.evolve(rated, value=value, win_chance=min(rated.win_chance, best.win_chance))


def _race_of_likeliest(view: State, seed: int) -> Race:
    ratings = Ratings.likeliest(view, MOVES_RATED, network_for(view), filled_up=True)
    return Race(ratings, seed, MOVES_RACED)


def _legal(view: State, moves: Iterable[Move]) -> list[Move]:
    different = list(dict.fromkeys(instances(moves, "moves", Move)))
    for move in different:
        if violation := check(view, move):
            raise IllegalMoveError(violation)
    return different
