"""Some of a view's legal moves, kept in the kernel's form so that they can be rated in bulk."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from qwirkle_rules._engine.checks.alternatives import effect_of, legal_alternatives
from qwirkle_rules._engine.moves import by_points, legal_plays, movers_hand
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.scoring import points_of
from qwirkle_rules._kernel import feature_rows, likeliest_moves, play_of
from qwirkle_rules._kernel.encoding import EXCHANGE, KEEPS_TURN, PASS, PLACE, REROLL
from qwirkle_rules._kernel.position import Candidate
from qwirkle_rules._model.alternative import Alternative
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.events import Move, Pass, Place
from qwirkle_rules._model.plays import place_of
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import tiles_of
from qwirkle_rules._search.referee import kernel_position
from qwirkle_rules._support.sequences import Chained, Keyed
from qwirkle_rules.variants.cubes import Reroll
from qwirkle_rules.variants.tiles import Exchange

_MOST_POINTS = 10**9  # A variant's points may be any integer, and the kernel's are not.
_MOST_REROLLS = 3  # in a turn, where a variant sets no limit
_ASKED_FOR_EACH = 4  # plays that a veto must allow, for each that is to be rated
_KERNEL_KINDS: dict[type[Move], int] = {Exchange: EXCHANGE, Reroll: REROLL, Pass: PASS}


def candidate_of(book: Rulebook, view: State, move: Move, points: int) -> Candidate:
    """Return a legal move as the kernel takes it. One of a variant's own goes by its effect."""
    points = _clamped(points)
    if isinstance(move, Place):
        if not (view.board._layout or book.mat):
            # An opening may lie anywhere, but the kernel's begin at (0, 0).
            (left, top), _ = move.tiles[0]
            move = Place([((x - left, y - top), tile) for (x, y), tile in move.tiles])
        return PLACE, play_of(view.board._frame.pack(move.tiles)), points, b""
    effect = effect_of(view, move)
    if effect.roll:
        return REROLL, 0, points, effect.roll._kinds
    kind = EXCHANGE if effect.trade else PASS
    return kind | KEEPS_TURN * effect.keeps_turn, 0, points, effect.trade._kinds


def _clamped(points: int) -> int:
    return max(-_MOST_POINTS, min(points, _MOST_POINTS))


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
    """Some `moves` of the player to move. The class methods say which."""

    __slots__ = ("book", "candidates", "moves", "position", "view")

    def __init__(self, view: State) -> None:
        movers_hand(view)
        self.book, self.view, self.position = rulebook_of(view.variant), view, kernel_position(view)
        self.candidates: list[Candidate] = []
        self.moves: Sequence[Move] = ()

    @classmethod
    def every(cls, view: State) -> Self:
        """Return every legal move, in the order of `legal_moves`."""
        self = cls(view)
        plays, others = self._plays(), legal_alternatives(self.book, view)
        self._take(_placements(sorted(plays), plays) + _built_in(others, others))
        self._add_own(others, None)
        return self

    @classmethod
    def likeliest(cls, view: State, limit: int, *, filled_up: bool = True) -> Self:
        """Return up to `limit` likely moves, `filled_up` with re-rolls, plays and then the rest.

        Up to as many again of a variant's own kinds of move follow them.
        """
        self = cls(view)
        plays = self._plays(None if filled_up else _ASKED_FOR_EACH * limit)
        others = _within_a_turn(view, plays, legal_alternatives(self.book, view))
        offered = sum([_KERNEL_KINDS.get(kind, 0) for kind in others])
        chosen = likeliest_moves(self.book.setup, self.position, plays, offered, limit)
        if filled_up and len(chosen) < limit:
            for filler in _fillers(plays, others, limit):
                chosen = list(dict.fromkeys(chosen + filler[:limit]))[:limit]
                if len(chosen) == limit:
                    break
        self._take(chosen)
        self._add_own(others, limit)
        return self

    @classmethod
    def lowest(cls, view: State, limit: int) -> Self:
        """Return up to `limit` plays with the fewest points, after one move of each other kind."""
        self = cls(view)
        plays, others = self._plays(), legal_alternatives(self.book, view)
        self.add([moves[0] for moves in _within_a_turn(view, plays, others).values()])
        lowest = _placements(by_points(plays)[: -limit - 1 : -1], plays)
        self.candidates += lowest
        self.moves = Chained([self.moves, _Moves(lowest, view.board._frame)])
        return self

    @classmethod
    def given(cls, view: State, moves: Iterable[Move]) -> Self:
        """Return some moves, which must be legal."""
        self = cls(view)
        self.add(list(moves))
        return self

    def add(self, moves: Sequence[Move]) -> None:
        """Add some legal moves."""
        book, view = self.book, self.view
        added = [candidate_of(book, view, move, points_of(view, move)) for move in moves]
        self.candidates, self.moves = self.candidates + added, Chained([self.moves, moves])

    def points(self) -> list[int]:
        """Return what each move scores."""
        return [points for _, _, points, _ in self.candidates]

    def features(self) -> "array[float]":
        """Return each move's features, row after row."""
        return feature_rows(self.book.setup, self.position, self.candidates)

    def _plays(self, most: int | None = None) -> dict[int, int]:
        plays = legal_plays(self.book, self.view, most)
        if not self.book.has_bonus:
            return plays
        return {play: _clamped(points) for play, points in plays.items()}

    def _take(self, candidates: list[Candidate]) -> None:
        self.candidates, self.moves = candidates, _Moves(candidates, self.view.board._frame)

    def _add_own(self, others: "_Others", limit: int | None) -> None:
        own = [move for kind in others if kind not in _KERNEL_KINDS for move in others[kind]]
        if own:
            self.add(own[:: 1 if limit is None else -(-len(own) // limit)])


_Others = dict[type[Alternative], Sequence[Alternative]]


def _within_a_turn(view: State, plays: dict[int, int], others: _Others) -> _Others:
    """Leave out the moves that could keep a turn going for ever, once it has gone on for long."""
    if plays and sum(count for _, count in view._turn.made) >= _MOST_REROLLS:
        return {kind: moves for kind, moves in others.items() if kind in (Exchange, Pass)}
    return others


def _placements(plays: list[int], points: dict[int, int]) -> list[Candidate]:
    return [(PLACE, play, points[play], b"") for play in plays]


def _built_in(others: _Others, kinds: Iterable[type[Alternative]]) -> list[Candidate]:
    """Return the moves of those of some kinds that the kernel knows."""
    return [
        (_KERNEL_KINDS[kind], 0, 0, given)
        for kind in kinds
        if kind in _KERNEL_KINDS
        for given in kinds_given(others.get(kind, ()))
    ]


def kinds_given(moves: Sequence[Alternative]) -> list[bytes]:
    """Return the kinds of piece in each of some moves."""
    return [bytes([tile.index for tile in move.tiles]) for move in moves]


def _fillers(plays: dict[int, int], others: _Others, limit: int) -> Iterator[list[Candidate]]:
    yield _built_in(others, [Reroll])
    yield _placements(by_points(plays)[:limit], plays)
    yield _built_in(others, [Exchange, Pass])
