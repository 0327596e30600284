"""What happens in a turn, apart from its lines: the hands, the bag, the scores and the ending."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs

from qwirkle_rules import Board, Cell, Exchange, Mat, Move, Phase, State
from qwirkle_rules._engine.restoring import hooks_of
from qwirkle_rules.testing import _figures
from qwirkle_rules.testing._arguments import piece_count
from qwirkle_rules.testing._cells import edge_of, fitting_faces, nearest_first
from qwirkle_rules.testing._dealing import Dealer, UnfitError, Wanted
from qwirkle_rules.testing._situations import HAPPENS, Turn
from qwirkle_rules.testing._steering import idle_move, other_moves

_HIGHEST_GOAL = 1024


class Plot(NamedTuple):
    """A way to make a turn of a scene."""

    act: Callable[[Dealer], Turn]
    situation: str | None = None  # what must have come of it
    pictures: tuple[str, ...] = ()  # besides those that all plots share
    targets: Callable[[Mat], Sequence[Cell]] | None = None  # the play covers one of these


def _place(dealer: Dealer) -> Turn:
    return Turn(dealer.deal(), dealer.place)


def _place_nothing(dealer: Dealer) -> Turn:
    state = dealer.deal()
    return Turn(state, _one_of(dealer, other_moves(state)[::-1]))


def _place_after_a_reroll(dealer: Dealer) -> Turn:
    if not dealer.rules.rolls:
        raise UnfitError
    return Turn(dealer.deal(rerolls=1), dealer.place)


def _empty_the_bag(dealer: Dealer) -> Turn:
    return Turn(dealer.deal(bag=1 + dealer.below(len(dealer.place.tiles))), dealer.place)


def _keep_a_piece(dealer: Dealer) -> Turn:
    return Turn(dealer.deal(bag=0, spare=1 + dealer.below(2)), dealer.place)


def _go_out(dealer: Dealer) -> Turn:
    return Turn(dealer.deal(bag=0, spare=0), dealer.place)


def _exchange_the_bag(dealer: Dealer) -> Turn:
    useless = _useless(dealer, dealer.scene.layer.board)
    state = dealer.deal(bag=1 + dealer.below(dealer.rules.hand_size), wanted=useless, stuck=True)
    exchanges = [move for move in other_moves(state) if isinstance(move, Exchange)]
    return Turn(state, _one_of(dealer, [x for x in exchanges if len(x.tiles) == state.bag_size]))


def _have_to_pass(dealer: Dealer) -> Turn:
    state = dealer.deal(bag=0, wanted=_useless(dealer, dealer.scene.layer.board), stuck=True)
    return Turn(state, _one_of(dealer, other_moves(state)))


def _have_to_roll(dealer: Dealer) -> Turn:
    if not dealer.rules.rolls:
        raise UnfitError
    state = dealer.deal(wanted=_unwelcome(dealer.scene.layer.board), stuck=True)
    return Turn(state, _one_of(dealer, other_moves(state)[::-1]))


def _block(dealer: Dealer) -> Turn:
    useless = _useless(dealer, dealer.scene.after)
    return Turn(dealer.deal(bag=0, spare=1, wanted=useless), dealer.place)


def _block_despite_the_bag(dealer: Dealer) -> Turn:
    useless = _useless(dealer, dealer.scene.after)
    return Turn(dealer.deal(bag=piece_count(dealer.variant), wanted=useless), dealer.place)


def _leave_every_hand_stuck(dealer: Dealer) -> Turn:
    return Turn(dealer.deal(wanted=_unwelcome(dealer.scene.after)), dealer.place)


def _leave_no_hand_a_face(dealer: Dealer) -> Turn:
    """Let the draw decide. With open hands, one that does not help ends the game."""
    if not dealer.rules.rolls:
        raise UnfitError
    return Turn(dealer.deal(wanted=_useless(dealer, dealer.scene.after)), dealer.place)


def _stall(dealer: Dealer) -> Turn:
    state = dealer.deal(idle_turns=dealer.turns_in_a_stall - 1)
    return Turn(state, _idle(state))


def _stop_short_of_a_stall(dealer: Dealer) -> Turn:
    state = dealer.deal(idle_turns=max(dealer.turns_in_a_stall - 2, 0))
    return Turn(state, _idle(state))


def _avert_a_stall(dealer: Dealer) -> Turn:
    return Turn(_stall(dealer).state, dealer.place)


def _reach_the_goal(dealer: Dealer) -> Turn:
    """Give the mover the fewest points with which the play ends the game."""
    if "ends_game" not in hooks_of(dealer.variant):
        raise UnfitError
    turn = _place(dealer)

    def with_more(points: int) -> Turn:
        return _with_more_points(turn, {turn.state.seat: points})

    fewest = bisect_left(range(_HIGHEST_GOAL), True, key=lambda n: HAPPENS["goal"](with_more(n)))
    return with_more(fewest)


def _tie(dealer: Dealer) -> Turn:
    turn = _go_out(dealer)
    final, seat = turn.after.scores, turn.state.seat
    level = (seat, (seat - 1) % len(final))
    return _with_more_points(turn, {one: max(final) - final[one] for one in level})


def _skip_a_seat(dealer: Dealer) -> Turn:
    dealer.let_the_next_player_resign()
    return _place(dealer)


def _finish_behind_a_resigned_player(dealer: Dealer) -> Turn:
    dealer.let_the_next_player_resign()
    turn = _go_out(dealer)
    final, (gone,) = turn.after.scores, turn.state.resigned
    return _with_more_points(turn, {gone: max(final) + 1 - final[gone]})


def _with_more_points(turn: Turn, more: dict[int, int]) -> Turn:
    scores = [points + more.get(seat, 0) for seat, points in enumerate(turn.state.scores)]
    return Turn(attrs.evolve(turn.state, scores=scores), turn.move)


def _one_of(dealer: Dealer, moves: Sequence[Move]) -> Move:
    if not moves:
        raise UnfitError
    return moves[dealer.below(len(moves))]


def _idle(state: State) -> Move:
    if state.phase is not Phase.MOVE or not (move := idle_move(state)):
        raise UnfitError
    return move


def _unwelcome(board: Board) -> Wanted:
    """Want the faces that fit nowhere."""
    fitting = fitting_faces(board)
    return lambda face: face not in fitting


def _useless(dealer: Dealer, board: Board) -> Wanted:
    """Want the pieces that fit nowhere, however they are rolled."""
    unwelcome = _unwelcome(board)
    return lambda face: all(map(unwelcome, dealer.rules.faces(face)))


def _premiums(mat: Mat) -> Sequence[Cell]:
    return nearest_first(mat.premiums, mat.start)


_LONE = _figures.PICTURES[:1] * 5
_SPURNED = (*[_figures.SPURNED_QWIRKLE] * 8, _figures.SPURNED_SHORT_QWIRKLES)
_CLOSING = (_figures.CLOSING_SQUARE, *[_figures.FULL_BLOCK] * 9)
_CLOSED = (_figures.CLOSED_SQUARE,)

# Examples shrink toward the first. Repeating an entry makes it more likely.
PLOTS = (
    *[Plot(_place)] * 2,
    Plot(_place, "opening", _LONE),
    Plot(_empty_the_bag, "short_bag"),
    *[Plot(_go_out, "going_out", _SPURNED)] * 2,
    Plot(_keep_a_piece, "empty_bag"),
    Plot(_place_nothing),
    Plot(_place_after_a_reroll, "after_reroll"),
    Plot(_exchange_the_bag, "exchanging_the_bag", _CLOSED),
    Plot(_have_to_pass, "forced_pass", _CLOSED),
    *[Plot(_have_to_roll, "forced_roll")] * 2,
    Plot(_block, "blocked", _CLOSING),
    Plot(_block_despite_the_bag, "blocked", _CLOSING),
    Plot(_leave_every_hand_stuck, "nearly_blocked"),
    *[Plot(_leave_no_hand_a_face, "nearly_blocked", (_figures.CLOSING_SQUARE,) * 20)] * 2,
    Plot(_stall, "stalled"),
    Plot(_stop_short_of_a_stall, "nearly_stalled"),
    Plot(_avert_a_stall, "nearly_stalled"),
    *[Plot(_reach_the_goal, "goal")] * 2,
    Plot(_tie, "tie", _SPURNED),
    Plot(_skip_a_seat, "resigned_seat"),
    Plot(_finish_behind_a_resigned_player, "resigned_leader", _SPURNED),
    *[Plot(_place, "mat_edge", targets=edge_of)] * 2,
    *[Plot(_place, "premium", targets=_premiums)] * 2,
)
