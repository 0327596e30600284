"""Short games after some moves, and what a search should make of a variant's endings."""

from collections.abc import Sequence

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.seats import lead_weights
from qwirkle_rules._kernel import Network, ShortGames
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._search.candidates import Choices
from qwirkle_rules._search.referee import Referee

# Where a variant has its own way to win, winning outweighs any likely lead in points.
_POINTS_FOR_WINNING = 200

# In a budget's units, each of which is about the time of one greedy turn in a playout.
_COST_OF_A_TURN = 23
_COST_OF_A_GOAL = 10


class Judge(Referee):
    """A referee that also says what an ending is worth, as the kernel's `Judge` describes."""

    __slots__ = ("judges_endings",)

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices.book, choices.view)
        self.has_veto = self.moves_when_stuck = False
        self.judges_endings = choices.judges_endings

    def judge(self, position: Position, gains: list[int], ending: int, /) -> list[int]:
        """Settle the scores, and add something for winning where the variant decides that."""
        state = self.state_after(position, gains, ending).freeze()
        result = outcome(state)
        winners = result.winners if result and (self.has_goal or self.book.names_winners) else ()
        return [
            score - self.start.scores[seat] + _POINTS_FOR_WINNING * (seat in winners)
            for seat, score in enumerate(state.scores)
        ]


class Lookahead:
    """Short games after some choices. They follow a mat, teams and endings, and no other method.

    `cost` is what one of them takes of a budget, and `unit` is a lead of one point.
    """

    def __init__(self, choices: Choices, network: Network) -> None:
        book, view = choices.book, choices.view
        weights = lead_weights(view, view.seat)
        self._candidates = choices.candidates
        self._games = ShortGames(book.setup, choices.position, Judge(choices), network, weights)
        self.unit = ONE * weights[view.seat]
        turn = _COST_OF_A_TURN * (2 if book.rolls else 1) + _COST_OF_A_GOAL * book.has_goal
        self.cost = turn * (len(view.hands) - len(view.resigned))

    def leads(self, indices: Sequence[int], deals: range, deadline: float) -> list[list[int]]:
        """Return, for some of the choices, the lead gained in each deal that there was time for."""
        count, candidates = len(indices), [self._candidates[index] for index in indices]
        leads = self._games.samples(candidates, deals, deadline)
        return [leads[first : len(leads) - len(leads) % count : count] for first in range(count)]
