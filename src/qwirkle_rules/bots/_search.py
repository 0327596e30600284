"""Rating moves by trying them against many possible deals, and the bot that makes the best."""

from collections.abc import Iterable, Sequence

from qwirkle_rules import IllegalMoveError, Move, Phase, State, apply, check, determinize
from qwirkle_rules._search.api import BestLine, Choices, is_endgame, search_endgame
from qwirkle_rules._support.arguments import instances
from qwirkle_rules.bots._budgets import DEFAULT_BUDGET, Allowance, allowance_of, warn_if_uncompiled
from qwirkle_rules.bots._learned import RatedMove
from qwirkle_rules.bots._racing import Race
from qwirkle_rules.bots._simple import require_turn

MOVES_RATED = 96
MOVES_RACED = 16

# The last tiles leave little luck for deals to measure. This is how far off an estimate then is.
ENDGAME_ERROR = 4.0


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
    for_solver, for_deals = _divided(view, allowance_of(budget, seconds))
    if for_solver and (found := search_endgame(view, *for_solver)):
        return found.move
    race = _race_of_likeliest(view, seed)
    return race.choices.moves[race.halve(for_deals) if len(race.entered) > 1 else 0]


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

    Each is played on to the mover's next turn over the same sampled deals. Without `moves`, the
    weaker half is dropped after each share of the budget. A two-player tile endgame is solved
    exactly if the budget allows.

    The `budget` counts work and not time, so a seed fixes the result on any machine. It is 54,000
    by default, or 10**8 if `seconds` is given, after which the best so far is returned.

    >>> from qwirkle_rules import bots
    >>> r1, r2, r3 = (qr.Tile.parse(code) for code in ("R1", "R2", "R3"))
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], [r3]], bag=[])
    >>> bots.analyse(state, seed=0)[0]
    <RatedMove Place(R2@-1,0): 8 points, value +8.0 ± 0.00>
    """
    require_turn(view)
    warn_if_uncompiled()
    for_solver, for_deals = _divided(view, allowance_of(budget, seconds))
    if moves is not None:
        given = _legal(view, moves)
        if for_solver and len(solved := _solve_each(view, for_solver, given)) == len(given):
            return solved
        race = Race(view, Choices.given(view, given), seed, len(given))
        race.run_all(for_deals)
        return _results(view, race, given)
    race = _race_of_likeliest(view, seed)
    if for_solver and (found := search_endgame(view, *for_solver)):
        likely = [race.choices.moves[index] for index in race.entered]
        others = [move for move in likely if move != found.move][: MOVES_RACED - 1]
        return _exact(found), *_solve_each(view, for_solver, others)
    race.halve(for_deals)
    return _results(view, race, race.choices.moves)


def _divided(view: State, allowance: Allowance) -> tuple[Allowance | None, Allowance]:
    """Return what the solver may spend, if this is an endgame, and then what sampling may."""
    if not is_endgame(view):
        return None, allowance
    little = min(allowance.work, DEFAULT_BUDGET) // 8  # Every deal of an endgame is the same.
    return Allowance(allowance.work, allowance.part_way(0.9)), Allowance(little, allowance.deadline)


def _race_of_likeliest(view: State, seed: int) -> Race:
    return Race(view, Choices.likeliest(view, MOVES_RATED), seed, MOVES_RACED)


def _legal(view: State, moves: Iterable[Move]) -> list[Move]:
    different = list(dict.fromkeys(instances(moves, "moves", Move)))
    for move in different:
        if violation := check(view, move):
            raise IllegalMoveError(violation)
    return different


def _results(view: State, race: Race, moves: Sequence[Move]) -> Sequence[RatedMove]:
    points = race.choices.points()
    least_error = 0.0 if view.bag_size or view.variant.rules.rolls else ENDGAME_ERROR
    return tuple(
        RatedMove(
            move=moves[index],
            points=points[index],
            value=float(race.value(index)),
            error=(error := race.error(index)) and max(error, least_error),
        )
        for index in race.standings()
    )


def _solve_each(view: State, allowance: Allowance, moves: list[Move]) -> Sequence[RatedMove]:
    """Solve one move after another, as long as the allowance is enough for each. Best first."""
    solved, state = [], determinize(view, seed=0)
    for move in moves:
        then = apply(state, move)
        points = gain = then.scores[view.seat] - view.scores[view.seat]
        if then.phase is Phase.MOVE:
            if not (reply := search_endgame(then, *allowance)):
                break
            gain -= reply.gain
        solved.append(_exact(BestLine(move, points, gain)))
    return tuple(sorted(solved, key=lambda rated: -rated.value))


def _exact(line: BestLine) -> RatedMove:
    return RatedMove(move=line.move, points=line.points, value=float(line.gain), error=0.0)
