"""Some of a view's legal moves, kept in the kernel's form so that they can be rated in bulk."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from qwirkle_rules._engine.judging import Judge, weights_for_mover
from qwirkle_rules._engine.moves import alternatives, by_points, legal_plays, movers_hand
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.scoring import score_legal
from qwirkle_rules._engine.sequences import Keyed, place_of
from qwirkle_rules._engine.simulating import kernel_moves, kernel_position
from qwirkle_rules._kernel import Evaluator, KernelLookahead, Network, all_of_kind, play_of
from qwirkle_rules._kernel.encoding import PASS, PLACE, REROLL
from qwirkle_rules._kernel.position import Candidate
from qwirkle_rules._kernel.search.columns import COLUMNS, ONE
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.events import Exchange, Move, Pass, Place, Reroll
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import kinds_of, tiles_of

_MOST_POINTS = 10**9  # A variant's bonus may be any integer, and the kernel's are not.
_MOST_REROLLS = 3  # in a turn, where a variant sets no limit

# In a budget's units, each of which is about the time of one greedy turn in a playout.
_COST_OF_A_TURN = 23
_COST_OF_A_GOAL = 10


class _Moves(Keyed[Candidate, Move]):
    __slots__ = ("_frame",)

    def __init__(self, candidates: list[Candidate], frame: Frame) -> None:
        self._keys, self._frame = candidates, frame

    def at(self, index: int) -> Move:
        move, play, _, kinds = self._keys[index]
        if move == PLACE:
            return place_of(play, self._frame)
        return Pass() if move == PASS else (Reroll if move == REROLL else Exchange)(tiles_of(kinds))


class Choices:
    """Some moves of the player to move. The class methods say which."""

    __slots__ = ("_appraisal", "_book", "_candidates", "_judge", "_plays", "_view")

    def __init__(self, view: State) -> None:
        book = rulebook_of(view.variant)
        self._book, self._view, self._judge = book, view, Judge(book, view)
        self._plays = legal_plays(book, view)
        if book.has_bonus:
            self._plays = {play: _clamped(points) for play, points in self._plays.items()}
        unknown = [hand.unknown for hand in view.hands]
        position = kernel_position(view)
        self._appraisal = Evaluator(book.setup, position, self._judge, unknown, view.bag_size)
        self._candidates: list[Candidate] = []

    @classmethod
    def every(cls, view: State) -> Self:
        """Return every legal move, in the order of `legal_moves`."""
        self = cls(view)
        self._candidates = self._placements(sorted(self._plays))
        for move in alternatives(self._book, view):
            self._candidates += others_of(view, move)
        return self

    @classmethod
    def likeliest(cls, view: State, limit: int, *, filled_up: bool = True) -> Self:
        """Return up to `limit` likely moves, `filled_up` with re-rolls, plays and then the rest."""
        self = cls(view)
        offered = alternatives(self._book, view)
        if view.rerolls >= _MOST_REROLLS and self._plays and Reroll in offered:
            offered.remove(Reroll)
        chosen = self._appraisal.likeliest(self._plays, kernel_moves(offered), limit)
        if filled_up and len(chosen) < limit:
            for filler in self._fillers(offered, limit):
                chosen = list(dict.fromkeys(chosen + filler[:limit]))[:limit]
                if len(chosen) == limit:
                    break
        self._candidates = chosen
        return self

    @classmethod
    def given(cls, view: State, moves: Iterable[Move]) -> Self:
        """Return some moves, which must be legal."""
        self = cls(view)
        self._candidates = [self._candidate(move) for move in moves]
        return self

    @property
    def moves(self) -> Sequence[Move]:
        """The moves, each built when it is asked for."""
        return _Moves(self._candidates, self._view.board._frame)

    @property
    def judges_endings(self) -> bool:
        """Whether the variant has a say in how the game ends, which features know nothing of."""
        return self._judge.judges_endings

    def points(self) -> list[int]:
        """Return what each move scores."""
        return [points for _, _, points, _ in self._candidates]

    def features(self) -> "array[float]":
        """Return each move's features, row after row."""
        return self._appraisal.rows(self._candidates)

    def end_the_game(self, indices: Sequence[int]) -> set[int]:
        """Return those of some moves that surely end the game, with nothing to settle."""
        if self.judges_endings:
            return set()
        rows = self._appraisal.rows([self._candidates[index] for index in indices])
        ends = rows[::COLUMNS]  # the first feature
        return {index for index, is_over in zip(indices, ends, strict=True) if is_over}

    def worths(self, network: Network) -> list[int]:
        """Return each move's points plus its afterstate's value, in units of `1 / ONE`."""
        return self._appraisal.worths(self._candidates, network)

    def _placements(self, plays: list[int]) -> list[Candidate]:
        return [(PLACE, play, self._plays[play], b"") for play in plays]

    def _fillers(self, offered: list[type[Move]], limit: int) -> Iterator[list[Candidate]]:
        if Reroll in offered:
            yield others_of(self._view, Reroll)
        yield self._placements(by_points(self._plays)[:limit])
        yield from (others_of(self._view, move) for move in offered if move is not Reroll)

    def _candidate(self, move: Move) -> Candidate:
        if not isinstance(move, Place):
            kinds = b"" if isinstance(move, Pass) else kinds_of(move.tiles)
            return kernel_moves([type(move)]), 0, 0, kinds
        book, board = self._book, self._view.board
        if board or book.mat:
            return self._placements([play_of(board._frame.pack(move.tiles))])[0]
        # An opening may lie anywhere, but only those that run rightward from (0, 0) are listed.
        listed = Place([((x, 0), tile) for x, (_, tile) in enumerate(move.tiles)])
        goes_out = not self._view.bag_size and len(move.tiles) == len(movers_hand(self._view))
        points = score_legal(book, board, move).total + goes_out * book.rules.finishing_bonus
        return PLACE, play_of(board._frame.pack(listed.tiles)), _clamped(points), b""


def others_of(view: State, move: type[Move]) -> list[Candidate]:
    """Return every move of one of the kinds that place nothing."""
    return all_of_kind(kernel_moves([move]), movers_hand(view)._kinds, view.bag_size)


def _clamped(points: int) -> int:
    return max(-_MOST_POINTS, min(points, _MOST_POINTS))


class Lookahead:
    """Short games after some choices. They follow a mat and endings, but no veto or bonus.

    `cost` is what one of them takes of a budget, and `unit` is a lead of one point.
    """

    def __init__(self, choices: Choices, network: Network) -> None:
        view, weights = choices._view, weights_for_mover(choices._view)
        self._candidates = choices._candidates
        self._kernel = KernelLookahead(choices._appraisal, network, weights)
        self.unit = ONE * weights[view.seat]
        book = choices._book
        turn = _COST_OF_A_TURN * (2 if book.rolls else 1) + _COST_OF_A_GOAL * book.has_goal
        self.cost = turn * (len(view.hands) - len(view.resigned))

    def leads(self, indices: Sequence[int], deals: range, deadline: float) -> list[list[int]]:
        """Return, for some of the choices, the lead gained in each deal that there was time for.

        A lead is the mover's points, and any partner's, less the opponents' average for each.
        """
        count, candidates = len(indices), [self._candidates[index] for index in indices]
        leads = self._kernel.samples(candidates, deals, deadline)
        return [leads[first : len(leads) - len(leads) % count : count] for first in range(count)]
