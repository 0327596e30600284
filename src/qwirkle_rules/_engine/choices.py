"""Some of a view's legal moves, kept in the kernel's form so that they can be rated in bulk."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from qwirkle_rules._engine.judging import Judge, weights_for_mover
from qwirkle_rules._engine.moves import alternatives, legal_plays, movers_hand
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.scoring import score_legal
from qwirkle_rules._engine.sequences import Lazy, place_of
from qwirkle_rules._engine.simulating import kernel_moves, kernel_position
from qwirkle_rules._kernel import lookahead
from qwirkle_rules._kernel.appraisal import Appraisal
from qwirkle_rules._kernel.columns import COLUMNS, ONE
from qwirkle_rules._kernel.layout import play_of
from qwirkle_rules._kernel.network import Network
from qwirkle_rules._kernel.protocol import EXCHANGE, PASS, PLACE, REROLL, Candidate
from qwirkle_rules._model.events import Exchange, Move, Pass, Place, Reroll
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import kinds_of, tiles_of

_MOST_POINTS = 10**9  # A variant's bonus may be any integer, and the kernel's are not.
_MOST_REROLLS = 3  # in a turn, where a variant sets no limit

# In a budget's units, each of which is about the time of one greedy turn in a playout.
_COST_OF_A_TURN = 12
_COST_OF_A_GOAL = 10


class Choices(Lazy[Move]):
    """Moves for the player to move, at first none. Each `choose` method replaces them."""

    __slots__ = ("_appraisal", "_book", "_judge", "_plays", "_view", "candidates")

    def __init__(self, view: State) -> None:
        book = rulebook_of(view.variant)
        self._book, self._view, self._judge = book, view, Judge(book, view)
        self._plays = _clamped(book, legal_plays(book, view))
        unknown = [hand.unknown for hand in view.hands]
        position = kernel_position(view)
        self._appraisal = Appraisal(book.setup, position, self._judge, unknown, view.bag_size)
        self.candidates: list[Candidate] = []

    def choose_all(self) -> None:
        """Take every legal move, in the order of `legal_moves`."""
        self.candidates = self._placements(sorted(self._plays)) + self._others()

    def choose_likeliest(self, limit: int) -> None:
        """Take the likeliest moves, which may be fewer than `limit` though more are legal."""
        offered = kernel_moves(alternatives(self._book, self._view))
        if self._view.rerolls >= _MOST_REROLLS and self._plays:
            offered &= ~REROLL
        self.candidates = self._appraisal.likeliest(self._plays, offered, limit)

    def fill_up(self, limit: int) -> None:
        """Add legal moves up to `limit`: re-rolls, then plays by points, then the rest."""
        if len(self.candidates) < limit:
            plays = sorted(self._plays)
            plays.sort(key=self._plays.__getitem__, reverse=True)
            rest = self._placements(plays[:limit]) + self._others()
            if self._book.rolls and self._view.rerolls < _MOST_REROLLS:
                rest.sort(key=lambda candidate: candidate[0] != REROLL)
            self.candidates = list(dict.fromkeys(self.candidates + rest))[:limit]

    def choose(self, moves: Iterable[Move]) -> None:
        """Take the given moves, which must be legal."""
        self.candidates = [self._candidate(move) for move in moves]

    def __len__(self) -> int:
        return len(self.candidates)

    def at(self, index: int) -> Move:
        """Build one move."""
        move, play, _, kinds = self.candidates[index]
        if move == PLACE:
            return place_of(play, self._view.board._frame)
        return Pass() if move == PASS else (Reroll if move == REROLL else Exchange)(tiles_of(kinds))

    @property
    def judges_endings(self) -> bool:
        """Whether the variant has a say in how the game ends, which features know nothing of."""
        return self._judge.judges_endings

    def points(self) -> list[int]:
        """Return what each move scores."""
        return [points for _, _, points, _ in self.candidates]

    def features(self) -> bytearray:
        """Return each move's features, as 16-bit little-endian numbers in units of `1 / ONE`."""
        return self._appraisal.rows(self.candidates)

    def end_the_game(self, indices: Sequence[int]) -> set[int]:
        """Return those of some moves that surely end the game, with nothing to settle."""
        if self.judges_endings:
            return set()
        rows = self._appraisal.rows([self.candidates[index] for index in indices])
        ends = rows[1 :: 2 * COLUMNS]  # the high byte of the first feature
        return {index for index, is_over in zip(indices, ends, strict=True) if is_over}

    def worths(self, network: Network) -> list[int]:
        """Return each move's points plus its afterstate's value, in units of `1 / ONE`."""
        return self._appraisal.worths(self.candidates, network)

    def _placements(self, plays: list[int]) -> list[Candidate]:
        return [(PLACE, play, self._plays[play], b"") for play in plays]

    def _others(self) -> list[Candidate]:
        hand = movers_hand(self._view)._kinds
        others: list[Candidate] = []
        for kind in alternatives(self._book, self._view):
            move = kernel_moves([kind])
            most = min(len(hand), self._view.bag_size) if move == EXCHANGE else len(hand)
            for size in [0] if move == PASS else range(most, 0, -1):
                given = dict.fromkeys(map(bytes, combinations(hand, size)))
                others += [(move, 0, 0, kinds) for kinds in given]
        return others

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
        return PLACE, play_of(board._frame.pack(listed.tiles)), points, b""


def _clamped(book: Rulebook, plays: dict[int, int]) -> dict[int, int]:
    if not book.has_bonus:
        return plays
    return {play: max(-_MOST_POINTS, min(points, _MOST_POINTS)) for play, points in plays.items()}


class Lookahead:
    """Short games after some choices. They follow a mat and endings, but no veto or bonus.

    `cost` is what one of them takes of a budget, and `unit` is a lead of one point.
    """

    def __init__(self, choices: Choices, network: Network) -> None:
        view, weights = choices._view, weights_for_mover(choices._view)
        self._candidates = choices.candidates
        self._kernel = lookahead.Lookahead(choices._appraisal, network, weights)
        self.unit = ONE * weights[view.seat]
        turn = (
            _COST_OF_A_TURN * (1 + choices._book.rolls) + _COST_OF_A_GOAL * choices._book.has_goal
        )
        self.cost = turn * (len(view.hands) - len(view.resigned))

    def leads(self, indices: Sequence[int], deals: range, deadline: float) -> list[list[int]]:
        """Return, for some of the choices, the lead gained in each deal that there was time for.

        A lead is the mover's points, and any partner's, less the opponents' average for each.
        """
        count = len(indices)
        leads = self._kernel.samples(
            [self._candidates[index] for index in indices], deals, deadline
        )
        return [leads[first : len(leads) - len(leads) % count : count] for first in range(count)]
