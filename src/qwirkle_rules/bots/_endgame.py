"""The last turns of a two-player tile game, in which nothing is left to chance."""

import attrs

from qwirkle_rules._engine.hidden import determinize
from qwirkle_rules._engine.moves import movers_hand
from qwirkle_rules._engine.options import on_offer
from qwirkle_rules._engine.sequences import place_of
from qwirkle_rules._engine.simulating import kernel_position
from qwirkle_rules._kernel.endgame import Endgame
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Move, Pass
from qwirkle_rules._model.state import State
from qwirkle_rules._model.value import Value, integer, spell
from qwirkle_rules._model.variant import is_plain
from qwirkle_rules.bots._simple import require_turn

MAX_BUDGET = 10**8


@attrs.frozen(kw_only=True)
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
    `QwirkleError` for any other position, and for a variant with a veto or a bonus. A variant is
    taken to allow passing until the end if it allows it now.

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
            "The solver needs a two-player game of tiles, with no veto or bonus, "
            "in which the bag is empty and the other hand can be counted."
        )
    found = search_endgame(view, budget)
    return found[0] if found and found[1] else None


def is_endgame(view: State) -> bool:
    """Say whether the kernel can solve a position, given time."""
    return (
        len(view.hands) == 2
        and view.bag_size == 0
        and len(view._unseen) == view.hands[1 - view.seat].unknown
        and len(view.board) > 0
        and is_plain(view.variant)
        and not view.variant.rules._rolls
    )


def search_endgame(view: State, budget: int) -> tuple[Solution, bool] | None:
    """Return the best that a budget finds in an endgame, and whether it is exact."""
    movers_hand(view)
    position = kernel_position(determinize(view, seed=0))
    may_pass = Pass in on_offer(view)
    answer = Endgame(view.variant.rules._setup, position, may_pass, budget).solve()
    if answer is None:
        return None
    play, value, exact = answer
    lead = view.scores[view.seat] - view.scores[1 - view.seat]
    move = place_of(play, view.board._frame) if play else Pass()
    return Solution(move=move, margin=lead + value), exact


def checked_budget(budget: int) -> int:
    """Return a caller's budget, if it is in range."""
    budget = integer(budget, "budget")
    if not 1 <= budget <= MAX_BUDGET:
        raise QwirkleError(f"budget must be from 1 to {MAX_BUDGET:,}, not {spell(budget)}.")
    return budget
