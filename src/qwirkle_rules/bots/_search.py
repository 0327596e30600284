"""A bot that tries its moves against many possible deals."""

from itertools import islice

from qwirkle_rules import Exchange, Move, Reroll, ScoredPlay, State, best_plays, legal_moves
from qwirkle_rules._engine.searching import Lookahead, is_endgame, random_below, search_endgame
from qwirkle_rules.bots._careful import exchanges
from qwirkle_rules.bots._endgame import checked_budget
from qwirkle_rules.bots._simple import require_turn

PLAYS_TRIED = 48
REROLLS_TRIED = 64
MOST_REROLLS = 3  # in a turn, where a variant sets no limit
EXCHANGES_TRIED = 2
ROUNDS_AHEAD = 3
# With this few pieces in the bag, who goes out is worth looking to the end for.
BAG_NEAR_THE_END = 8
ROUNDS_TO_THE_END = 6


def search(view: State, /, *, seed: int, budget: int = 54_000) -> Move:
    """Play each likely move forward over sampled deals, and make the one that leads by most.

    The `budget` counts simulated turns and not time, so a seed fixes the move on any machine.
    After each share of it the weaker half of the moves is dropped. A two-player tile endgame is
    solved exactly if the budget allows, and otherwise searched along its top-scoring plays. A
    variant's veto and bonus count for the move itself, but not for the turns simulated after it.
    Its mat, its endings and its teams count throughout.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.search(view, seed=0, budget=200) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    budget = checked_budget(budget)
    first_deal = random_below(2**31, seed=seed) << 32
    if is_endgame(view) and (found := search_endgame(view, budget)):
        return found.move
    candidates = _candidates(view)
    if not candidates:
        return legal_moves(view)[0]
    lookahead = Lookahead(view)
    rounds = ROUNDS_AHEAD if view.bag_size > BAG_NEAR_THE_END else ROUNDS_TO_THE_END
    turns = rounds * (len(view.hands) - len(view.resigned))
    leads = dict.fromkeys(candidates, 0)
    halvings = (len(leads) - 1).bit_length()
    for _ in range(halvings):
        count = budget // (halvings * len(leads) * turns * lookahead.turn_cost)
        deals = range(first_deal, first_deal + max(1, count))
        totals = lookahead.leads(list(leads), deals, turns)
        leads = {move: leads[move] + total for move, total in zip(leads, totals, strict=True)}
        better = sorted(leads, key=leads.__getitem__, reverse=True)[: (len(leads) + 1) // 2]
        leads = {move: leads[move] for move in better}
        first_deal = deals.stop
    best = next(iter(leads))
    return best.place if isinstance(best, ScoredPlay) else best


def _candidates(view: State) -> list[ScoredPlay | Exchange | Reroll]:
    plays = best_plays(view, limit=PLAYS_TRIED)
    if not view.variant.rules.rolls:
        return [*plays, *islice(exchanges(view), EXCHANGES_TRIED)]
    rerolls = (move for move in reversed(legal_moves(view)) if isinstance(move, Reroll))
    return [*plays, *islice(rerolls, REROLLS_TRIED if view.rerolls < MOST_REROLLS else 0)]
