"""The legal moves that a draft can still become.

No rule is stated here. An action is legal if it leads on to a move that the engine has listed, so
every legal move can be built and no action is a dead end.
"""

from typing import NamedTuple

from qwirkle_rules import Exchange, InvalidRulesError, Pass, Reroll, State
from qwirkle_rules._search.api import Sketch, listed_moves, own_kinds_on_offer
from qwirkle_rules.adapters._encoding.actions import COMMIT, FIRST_ASIDE, FIRST_PLACE, PASS


class Candidates(NamedTuple):
    """Legal moves that hold all the pieces of a draft."""

    plays: list[int]  # the placements, as a `Sketch` reads them
    trades: list[bytes]  # the kinds that each exchange or re-roll still lacks
    trade: type[Exchange | Reroll] = Exchange
    may_pass: bool = False

    def actions(self, sketch: Sketch) -> tuple[int, ...]:
        """Return, sorted, the actions that lead on to one of the moves."""
        actions = [COMMIT] if b"" in self.trades or sketch.completes(self.plays) else []
        if self.may_pass:
            actions.append(PASS)
        if self.trades:
            actions += [FIRST_ASIDE + kind for kind in sorted(set(b"".join(self.trades)))]
        if self.plays:
            actions += sketch.ways_on(self.plays, FIRST_PLACE)
        return tuple(actions)

    def placing(self, sketch: Sketch, slot: int, kind: int) -> "Candidates":
        """Return the moves that are left once a piece is placed."""
        return Candidates(sketch.plays_through(self.plays, slot, kind), [])

    def setting_aside(self, kind: int) -> "Candidates":
        """Return the moves that are left once a piece is set aside. Its twin is still lacking."""
        piece = bytes([kind])
        trades = [lacking.replace(piece, b"", 1) for lacking in self.trades if kind in lacking]
        return Candidates([], trades, self.trade)


NO_CANDIDATES = Candidates([], [])


def candidates_at(state: State) -> Candidates:
    """Return every legal move."""
    refuse_own_moves(state)
    plays, others = listed_moves(state)
    if Exchange in others and Reroll in others:
        raise InvalidRulesError(
            f"{state.variant.rules.name} offers an exchange and a re-roll at once. "
            "The actions cannot tell those apart: each sets pieces aside and commits."
        )
    trade = Reroll if Reroll in others else Exchange
    return Candidates(plays, others.get(trade, []), trade, Pass in others)


def refuse_own_moves(state: State) -> None:
    """Raise `InvalidRulesError` if a state offers a kind of move that its variant has defined."""
    for kind in own_kinds_on_offer(state):
        raise InvalidRulesError(
            f"{state.variant.rules.name} offers {kind.__name__}, a kind of move of its own. "
            "The adapters have actions and features only for Place, Exchange, Reroll and Pass."
        )
