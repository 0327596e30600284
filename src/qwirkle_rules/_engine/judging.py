"""What a search should make of a variant's endings and teams."""

from collections.abc import Sequence

import qwirkle_rules._engine.endings as endings
from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._engine.simulating import Referee
from qwirkle_rules._engine.table import Table
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._model.state import State

# Where a variant has its own way to win, winning outweighs any likely lead in points.
_POINTS_FOR_WINNING = 200
_FAR_AHEAD = 10**6


class Judge(Referee):
    """A referee that also says what an ending is worth, as `protocol.Judge` describes."""

    __slots__ = ("judges_endings",)

    def __init__(self, book: Rulebook, start: State) -> None:
        super().__init__(book, start)
        self.judges_endings = book.judges_endings or book.has_goal

    def judge(self, position: Position, gains: list[int], ending: int, /) -> list[int]:
        """Settle the scores, and add something for winning where the variant decides that."""
        result = endings.outcome(self.table_after(position, gains, ending).freeze())
        assert result is not None
        prize = _POINTS_FOR_WINNING if self.has_goal or self.book.names_winners else 0
        return [
            score - self.start.scores[seat] + prize * (seat in result.winners)
            for seat, score in enumerate(result.scores)
        ]


def weights_for_mover(view: State) -> list[int]:
    """Return what a point of each seat is worth to the mover."""
    side = _side_of_mover(view)
    left = [seat for seat in range(len(view.hands)) if seat not in view.resigned]
    opponents = max(1, len(left) - len(side))
    weights = {seat: opponents if seat in side else -len(side) for seat in left}
    return [weights.get(seat, 0) for seat in range(len(view.hands))]


def _side_of_mover(view: State) -> Sequence[int]:
    """Return the mover, with those who would win too if the mover were far ahead: a team."""
    table = Table(view)
    if not table.book.names_winners:
        return [view.seat]
    table.scores = tuple(_FAR_AHEAD * (seat == view.seat) for seat in range(len(view.hands)))
    table.end("stalled")
    winners = table.turn.winners or ()
    return winners if view.seat in winners else [view.seat]
