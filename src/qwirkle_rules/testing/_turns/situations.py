"""The situations that `turns` can be asked for, each as a question about a state and a move."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from qwirkle_rules import (
    Cell,
    Exchange,
    LineScore,
    Move,
    Outcome,
    Pass,
    Place,
    Reroll,
    State,
    Tile,
    apply,
    best_plays,
    legal_moves,
    outcome,
    play,
    resume,
    score,
)
from qwirkle_rules.testing._strategies.cells import edge_of, false_joins, fitting_faces
from qwirkle_rules.testing._strategies.policies import keeps_turn

_BUILT_IN_ENDINGS = ("went_out", "blocked", "stalled", "resigned")


class PlayedTurn:
    """A state and a legal move, with what the situations need to know about them."""

    def __init__(self, state: State, move: Move) -> None:
        self.state = state
        self.move = move
        self.after = apply(state, move)
        self.hand = state.hands[state.seat]
        self.laid: dict[Cell, Tile] = dict(move.tiles) if isinstance(move, Place) else {}
        self.rules = state.variant.rules

    @cached_property
    def lines(self) -> Sequence[LineScore]:
        """The lines that the move scores."""
        if not isinstance(self.move, Place):
            return ()
        return score(self.state.board, self.move, variant=self.state.variant).lines

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ends, once any pieces have been drawn."""
        return outcome(play(resume(self.state, seed=0), self.move).state)

    @property
    def ending(self) -> str | None:
        """The reason why the game ends, if it does."""
        return self.outcome.reason if self.outcome else None

    @property
    def qwirkles(self) -> int:
        """How many Qwirkles the move completes."""
        return sum(line.is_qwirkle for line in self.lines)

    def new_in(self, line: LineScore) -> int:
        """Return how many of a line's pieces the move lays."""
        return sum(cell in self.laid for cell in line.cells)

    def stretches(self, *, new: bool) -> int:
        """Return the most separate stretches of new, or of old, pieces in any one line."""
        marks = ([False, *((c in self.laid) == new for c in line.cells)] for line in self.lines)
        return max((sum(b and not a for a, b in pairwise(line)) for line in marks), default=0)


def _is_parallel(turn: PlayedTurn) -> bool:
    return sum(turn.new_in(line) == 1 for line in turn.lines) > 1 and len(turn.laid) > 1


def _has_a_cross_qwirkle(turn: PlayedTurn) -> bool:
    across = [line for line in turn.lines if turn.new_in(line) < len(turn.laid)]
    return any(line.is_qwirkle for line in across)


def _goes_out_for_less(turn: PlayedTurn) -> bool:
    if turn.ending != "went_out":
        return False
    plays = best_plays(turn.state)
    going_out = next(one for one in plays if len(one.place.tiles) == len(turn.hand))
    return going_out.points < plays[0].points


def _exchanges_the_bag(turn: PlayedTurn) -> bool:
    return isinstance(turn.move, Exchange) and len(turn.move.tiles) == turn.state.bag_size


def _is_nearly_blocked(turn: PlayedTurn) -> bool:
    fitting = fitting_faces(turn.after.board)
    held = {tile for hand in turn.after.hands for tile in hand.tiles}
    return bool(turn.laid) and not held & fitting and not outcome(turn.after)


def _is_nearly_stalled(turn: PlayedTurn) -> bool:
    players = len(turn.state.hands) - len(turn.state.resigned)
    to_go = turn.rules.stall_rounds * players - turn.state.idle_turns
    return to_go == (1 if turn.laid else 2) and not turn.outcome


def _is_a_tie(turn: PlayedTurn) -> bool:
    scores = turn.outcome.scores if turn.outcome else ()
    left = [points for seat, points in enumerate(scores) if seat not in turn.state.resigned]
    return bool(left) and left.count(max(left)) > 1


def _skips_a_seat(turn: PlayedTurn) -> bool:
    following = (turn.state.seat + 1) % len(turn.state.hands)
    ends_the_turn = not keeps_turn(turn.state, turn.move)
    return following in turn.state.resigned and ends_the_turn and not turn.outcome


def _has_a_resigned_leader(turn: PlayedTurn) -> bool:
    scores = turn.outcome.scores if turn.outcome else ()
    leaders = {seat for seat, points in enumerate(scores) if points == max(scores)}
    return bool(leaders) and leaders <= set(turn.state.resigned)


def _is_on_the_edge(turn: PlayedTurn) -> bool:
    return turn.rules.mat is not None and not turn.laid.keys().isdisjoint(edge_of(turn.rules.mat))


def _covers_a_premium(turn: PlayedTurn) -> bool:
    return turn.rules.mat is not None and not turn.laid.keys().isdisjoint(turn.rules.mat.premiums)


HAPPENS: dict[str, Callable[[PlayedTurn], bool]] = {
    "opening": lambda turn: bool(turn.laid) and not turn.state.board,
    "straddling": lambda turn: turn.stretches(new=True) > 1,
    "joining_runs": lambda turn: turn.stretches(new=False) > 1,
    "parallel": _is_parallel,
    "dead_cell": lambda turn: any(false_joins(turn.state.board, turn.hand.tiles)),
    "qwirkle": lambda turn: turn.qwirkles >= 1,
    "double_qwirkle": lambda turn: turn.qwirkles >= 2,
    "triple_qwirkle": lambda turn: turn.qwirkles >= 3,
    "cross_qwirkle": _has_a_cross_qwirkle,
    "whole_hand": lambda turn: len(turn.laid) == len(turn.hand) and turn.state.bag_size > 0,
    "short_bag": lambda turn: 0 < turn.state.bag_size <= len(turn.laid),
    "empty_bag": lambda turn: turn.state.bag_size == 0 and not turn.outcome,
    "exchanging_the_bag": _exchanges_the_bag,
    "going_out": lambda turn: turn.ending == "went_out",
    "going_out_for_less": _goes_out_for_less,
    "forced_pass": lambda turn: list(legal_moves(turn.state)[:2]) == [Pass()],
    "forced_roll": lambda turn: isinstance(turn.move, Reroll) and not best_plays(turn.state),
    "after_reroll": lambda turn: turn.state.rerolls > 0,
    "blocked": lambda turn: turn.ending == "blocked" and outcome(turn.after) is not None,
    "nearly_blocked": _is_nearly_blocked,
    "stalled": lambda turn: turn.ending == "stalled",
    "nearly_stalled": _is_nearly_stalled,
    "goal": lambda turn: turn.ending not in (None, *_BUILT_IN_ENDINGS),
    "tie": _is_a_tie,
    "resigned_seat": _skips_a_seat,
    "resigned_leader": _has_a_resigned_leader,
    "mat_edge": _is_on_the_edge,
    "premium": _covers_a_premium,
}

#: The names of the situations that `turns` can bring about. More may be added.
SITUATIONS: tuple[str, ...] = tuple(HAPPENS)
