"""A bot that tries its moves against many possible deals."""

from itertools import islice

from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.seeds import dice_for
from qwirkle_rules._engine.simulating import kernel_position
from qwirkle_rules._kernel.lookahead import Candidate, Lookahead
from qwirkle_rules._model.events import Move, Reroll
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import kinds_of
from qwirkle_rules.bots._careful import exchanges
from qwirkle_rules.bots._endgame import checked_budget, is_endgame, search_endgame
from qwirkle_rules.bots._simple import require_turn

PLAYS_TRIED = 48
REROLLS_TRIED = 64
MOST_REROLLS = 3  # in a turn, where a variant sets no limit
EXCHANGES_TRIED = 2
ROUNDS_AHEAD = 3
# With this few pieces in the bag, who goes out is worth looking to the end for.
BAG_NEAR_THE_END = 8
ROUNDS_TO_THE_END = 6
# Looking ahead never returns exchanged tiles to the bag, which matters only when it is low.
BAG_FOR_EXCHANGES = 20
MOST_POINTS = 10**6
DEALS_AT_A_TIME = 500  # Compiled code hears Ctrl-C only between calls.


def search(view: State, /, *, seed: int, budget: int = 54_000) -> Move:
    """Play each likely move forward over sampled deals, and make the one that leads by most.

    The `budget` counts simulated turns and not time, so a seed fixes the move on any machine.
    After each share of it the weaker half of the moves is dropped. A two-player tile endgame is
    solved exactly if the budget allows, and otherwise searched along its top-scoring plays. A
    variant's veto and bonus count for the move itself, but not for the turns simulated after it.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.search(view, seed=0, budget=200) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    budget = checked_budget(budget)
    first_deal = dice_for(seed).below(2**31) << 32
    if is_endgame(view) and (found := search_endgame(view, budget)):
        return found[0].move
    candidates = _candidates(view)
    if not candidates:
        return legal_moves(view)[0]
    unknown = [hand.unknown for hand in view.hands]
    lookahead = Lookahead(view.variant.rules._setup, kernel_position(view), unknown, view.bag_size)
    rounds = ROUNDS_AHEAD if view.bag_size > BAG_NEAR_THE_END else ROUNDS_TO_THE_END
    turns = rounds * len(view.hands)
    leads = dict.fromkeys(candidates, 0)
    halvings = (len(leads) - 1).bit_length()
    for _ in range(halvings):
        deals = range(first_deal, first_deal + max(1, budget // (halvings * len(leads) * turns)))
        for start in range(0, len(deals), DEALS_AT_A_TIME):
            batch = deals[start : start + DEALS_AT_A_TIME]
            totals = lookahead.totals([candidates[move] for move in leads], batch, turns)
            leads = {move: leads[move] + total for move, total in zip(leads, totals, strict=True)}
        better = sorted(leads, key=leads.__getitem__, reverse=True)[: (len(leads) + 1) // 2]
        leads = {move: leads[move] for move in better}
        first_deal = deals.stop
    return next(iter(leads))


def _candidates(view: State) -> dict[Move, Candidate]:
    candidates: dict[Move, Candidate] = {}
    for play in best_plays(view, limit=PLAYS_TRIED):
        points = max(-MOST_POINTS, min(play.points, MOST_POINTS))
        candidates[play.place] = view.board._frame.pack(play.place.tiles), points, b""
    if view.variant.rules._rolls:
        rerolls = (move for move in reversed(legal_moves(view)) if isinstance(move, Reroll))
        for reroll in islice(rerolls, REROLLS_TRIED if view.rerolls < MOST_REROLLS else 0):
            candidates[reroll] = b"", 0, kinds_of(reroll.tiles)
    elif view.bag_size >= BAG_FOR_EXCHANGES:
        for exchange in islice(exchanges(view), EXCHANGES_TRIED):
            candidates[exchange] = b"", 0, kinds_of(exchange.tiles)
    return candidates
