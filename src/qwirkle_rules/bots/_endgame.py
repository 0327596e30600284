"""The last turns of a two-player tile game, in which nothing is left to chance."""

import attrs

from qwirkle_rules import Move, QwirkleError, State
from qwirkle_rules._search.api import is_endgame, search_endgame
from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.bots._budgets import checked_budget, warn_if_uncompiled
from qwirkle_rules.bots._simple import require_turn


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Solution(Value):
    """A best `move`, and the mover's final `margin` over the other player if both play perfectly.

    >>> from qwirkle_rules import bots
    >>> bots.Solution(move=qr.Pass(), margin=-3).margin
    -3
    """

    move: Move
    margin: int


def solve_endgame(view: State, /, *, budget: int = 2_000_000) -> Solution | None:
    """Solve a two-player tile game whose bag is empty, or return `None` if `budget` is too small.

    The other hand is known by counting. The budget is in the units of `search`. Raises
    `QwirkleError` for any other position, and for a variant that changes more than its numbers,
    its mat, its opening and whether a player may pass. A variant is taken to allow passing until
    the end if it allows it now.

    >>> from qwirkle_rules import bots
    >>> r1, r2, r3 = (qr.Tile.parse(code) for code in ("R1", "R2", "R3"))
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], [r3]], bag=[])
    >>> bots.solve_endgame(qr.view(state, 0))
    Solution(move=Place(R2@-1,0), margin=8)
    """
    require_turn(view)
    budget = checked_budget(budget)
    if not is_endgame(view):
        raise QwirkleError(
            "The solver needs a two-player game of tiles, with the usual plays, points and ending, "
            "in which the bag is empty and the other hand can be counted."
        )
    warn_if_uncompiled()
    found = search_endgame(view, budget)
    if found is None:
        return None
    lead = view.scores[view.seat] - view.scores[1 - view.seat]
    return Solution(move=found.move, margin=lead + found.gain)
