"""A door for `bots` and `adapters`: the searches that run in the kernel, on public values."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from qwirkle_rules._engine import endings
from qwirkle_rules._engine.hidden import determinize
from qwirkle_rules._engine.moves import legal_moves, movers_hand
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.seeds import dice_for
from qwirkle_rules._engine.sequences import place_of
from qwirkle_rules._engine.simulating import Referee, kernel_position
from qwirkle_rules._engine.table import Table
from qwirkle_rules._kernel import lookahead, protocol, queries
from qwirkle_rules._kernel.drafting import Sketch, kinds_of_each, sketch_of, tally
from qwirkle_rules._kernel.endgame import Endgame
from qwirkle_rules._kernel.layout import play_of
from qwirkle_rules._kernel.protocol import Position
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import Exchange, Move, Pass, Reroll
from qwirkle_rules._model.results import ScoredPlay
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.tile import Tile, kinds_of

__all__ = ["BestLine", "Lookahead", "is_endgame", "random_below", "search_endgame", "top_points"]
__all__ += ["Sketch", "kinds_of_each", "listed_moves", "sketch_on", "tally"]

# Where a variant has its own way to win, winning outweighs any likely lead in points.
_POINTS_FOR_WINNING = 200
_MOST_POINTS = 10**6
# A goal is asked in Python after each turn, which takes about as long as this many turns.
_COST_OF_A_GOAL = 10


def random_below(count: int, *, seed: int) -> int:
    """Return one of `range(count)`, the same for a seed on every platform."""
    return dice_for(seed).below(count)


def top_points(variant: Variant, board: Board, tiles: Iterable[Tile]) -> int:
    """Return the most that `tiles` score in lines and premiums, vetoes and bonuses aside."""
    kinds = bytes([tile.index for tile in tiles])
    return queries.best_play(rulebook_of(variant).setup, board._layout, kinds, False, 1)[1]


def sketch_on(board: Board, start: Cell) -> Sketch:
    """Return a board to which a play can be added piece by piece, from `start` if it is empty."""
    return sketch_of(board._layout, board._frame.number(start), board._frame)


def listed_moves(state: State) -> tuple[list[int], dict[type[Move], list[Move]]]:
    """Return `legal_moves`: the placements as a `Sketch` reads them, and the others by class."""
    moves: Any = legal_moves(state)
    if not moves._parts:
        return [], {}
    others = [list(iter(part)) for part in moves._parts[1:]]
    return moves._parts[0]._keys, {type(part[0]): part for part in others if part}


class Lookahead:
    """Short greedy games from the mover's view. `turn_cost` is what each turn takes of a budget.

    They follow a variant's mat and its endings, but not its veto or its bonus.
    """

    def __init__(self, view: State) -> None:
        book = rulebook_of(view.variant)
        self._frame = view.board._frame
        self._kernel = lookahead.Lookahead(
            book.setup,
            kernel_position(view),
            _Estimator(book, view),
            [hand.unknown for hand in view.hands],
            view.bag_size,
            _weights(view),
        )
        self.turn_cost = _COST_OF_A_GOAL if book.has_goal else 1

    def leads(
        self, moves: Sequence[ScoredPlay | Exchange | Reroll], deals: range, turns: int
    ) -> list[int]:
        """Return, for each legal move, the mover's lead after some turns, added up over deals.

        A lead is the points of the mover's side for each opponent, less all the opponents' points.
        """
        return self._kernel.totals([self._candidate(move) for move in moves], deals, turns)

    def _candidate(self, move: ScoredPlay | Exchange | Reroll) -> lookahead.Candidate:
        if isinstance(move, ScoredPlay):
            points = max(-_MOST_POINTS, min(move.points, _MOST_POINTS))
            play = play_of(self._frame.pack(move.place.tiles))
            return lookahead.Candidate(protocol.PLACE, play, points)
        kind = protocol.EXCHANGE if isinstance(move, Exchange) else protocol.REROLL
        return lookahead.Candidate(kind, kinds=kinds_of(move.tiles))


class _Estimator(Referee):
    """A referee that also says what an ending is worth, as `protocol.Judge` describes."""

    __slots__ = ("judges_endings",)

    def __init__(self, book: Rulebook, start: State) -> None:
        super().__init__(book, start)
        self.judges_endings = book.judges_endings or book.has_goal

    def judge(self, position: Position, gains: list[int], ending: int, /) -> list[int]:
        """Settle the scores, and add something for those whom the variant names as winners."""
        result = endings.outcome(self.table_after(position, gains, ending).freeze())
        assert result is not None
        return [
            score - self.start.scores[seat] + _POINTS_FOR_WINNING * (seat in result.winners)
            for seat, score in enumerate(result.scores)
        ]


def _weights(view: State) -> list[int]:
    """Return what a point of each seat is worth to the mover."""
    side = _side_of_mover(view)
    left = [seat for seat in range(len(view.hands)) if seat not in view.resigned]
    opponents = max(1, len(left) - len(side))
    weights = {seat: opponents if seat in side else -len(side) for seat in left}
    return [weights.get(seat, 0) for seat in range(len(view.hands))]


def _side_of_mover(view: State) -> Sequence[int]:
    """Return the mover, with those who would win too if the mover were far ahead: a team."""
    table = Table(view)
    if not table.book.judges_endings:
        return [view.seat]
    table.scores = tuple(_MOST_POINTS * (seat == view.seat) for seat in range(len(view.hands)))
    table.end("stalled")
    winners = table.turn.winners or ()
    return winners if view.seat in winners else [view.seat]


class BestLine(NamedTuple):
    """The best `move` found, what the mover then gains on the other, and whether that is sure."""

    move: Move
    gain: int
    is_exact: bool


def is_endgame(view: State) -> bool:
    """Say whether the kernel can solve a position, given time."""
    book = rulebook_of(view.variant)
    return (
        len(view.hands) == 2
        and view.bag_size == 0
        and len(view._unseen) == view.hands[1 - view.seat].unknown
        and len(view.board) > 0
        and not book.hooks
        and not book.rolls
    )


def search_endgame(view: State, budget: int) -> BestLine | None:
    """Return the best that a budget finds in a position that `is_endgame`."""
    movers_hand(view)
    book, position = rulebook_of(view.variant), kernel_position(determinize(view, seed=0))
    may_pass = Pass in book.on_offer(view)
    answer = Endgame(book.setup, position, Referee(book, view), may_pass, budget).solve()
    if answer is None:
        return None
    play, gain, is_exact = answer
    return BestLine(place_of(play, view.board._frame) if play else Pass(), gain, is_exact)
