"""Rating moves with no look ahead: by a network, or by the result if a move ends the game."""

from typing import Self

from qwirkle_rules._engine.checks.alternatives import legal_alternatives
from qwirkle_rules._engine.endings import players_left
from qwirkle_rules._kernel import Network, rate_moves
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._model.events import Pass
from qwirkle_rules._model.state import State
from qwirkle_rules._search.candidates import Choices
from qwirkle_rules._search.objective import objective_of
from qwirkle_rules._search.referee import KNOWN_TO_THE_KERNEL
from qwirkle_rules._search.winning import Result, result_after, verdict_after
from qwirkle_rules.variants.tiles import Exchange


class Ratings:
    """Some `choices` with their `worths`, in units of `1 / ONE` point of lead.

    `results` has those that surely end the game, by their index.
    """

    __slots__ = ("choices", "direction", "results", "worths")

    def __init__(self, choices: Choices, network: Network) -> None:
        book, view = choices.book, choices.view
        objective = objective_of(view)
        self.choices, self.direction = choices, objective.lead
        self.worths, may_end = rate_moves(book.setup, choices.position, choices.candidates, network)
        if objective.points < 0:
            self.worths = [-worth for worth in self.worths]
        self.results: dict[int, Result] = {}
        # The kernel knows how the published games end.
        has_other_endings = book.has_goal or book.has_veto or "is_blocked" in book.changed
        for index in range(len(self.worths)) if has_other_endings else may_end:
            if result := result_after(view, choices.moves[index]):
                self.results[index], self.worths[index] = result, round(result.gain * ONE)

    @classmethod
    def likeliest(
        cls, view: State, limit: int, network: Network, *, filled_up: bool = False
    ) -> Self:
        """Rate about `limit` moves, chosen by rules of thumb."""
        if not objective_of(view).seeks_points:
            return cls(Choices.lowest(view, limit), network)
        choices = Choices.likeliest(view, limit, filled_up=filled_up)
        ratings = cls(choices, network)
        may_stall = view.idle_turns + 1 >= view.variant.rules.stall_rounds * players_left(view)
        if ratings.results or may_stall or not choices.book.changed <= KNOWN_TO_THE_KERNEL:
            # Not to place is seldom likely, but it may win at once, or be all that does not lose.
            verdict, _ = ratings.rank(ratings.best())
            others = legal_alternatives(choices.book, view)
            for move in [move for kind in (Pass, Exchange) for move in others.get(kind, ())[:1]]:
                if verdict_after(view, move) > verdict:
                    choices.add([move])
                    return cls(choices, network)
        return ratings

    def rank(self, index: int) -> tuple[int, int]:
        """Return a key that is higher for a better move. A sure win is first, a sure loss last."""
        result = self.results.get(index)
        return 0 if result is None else result.verdict, self.direction * self.worths[index]

    def best(self) -> int:
        """Return the index of the first of the best moves."""
        if self.results or self.direction < 0:
            return max(range(len(self.worths)), key=self.rank)
        return self.worths.index(max(self.worths))

    def order(self) -> list[int]:
        """Return the indices, best first."""
        return sorted(range(len(self.worths)), key=self.rank, reverse=True)
