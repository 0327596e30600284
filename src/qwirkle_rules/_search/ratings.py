"""Rating moves with no look ahead: by a network, or by the result if a move ends the game."""

from typing import Self

from qwirkle_rules._kernel import Network, rate_moves
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._model.state import State
from qwirkle_rules._search.candidates import Choices
from qwirkle_rules._search.winning import Result, direction_of_points, result_after


class Ratings:
    """Some `choices` with their `worths`, in units of `1 / ONE` point of lead.

    `results` has those that surely end the game, by their index.
    """

    __slots__ = ("choices", "direction", "results", "worths")

    def __init__(self, choices: Choices, network: Network) -> None:
        book, view = choices.book, choices.view
        self.choices, self.direction = choices, direction_of_points(view)
        self.worths, may_end = rate_moves(book.setup, choices.position, choices.candidates, network)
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
        if direction_of_points(view) < 0:
            return cls(Choices.lowest(view, limit), network)
        return cls(Choices.likeliest(view, limit, filled_up=filled_up), network)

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
