"""What happens in a turn, apart from its lines: the hands, the bag, the scores and the ending."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs

from qwirkle_rules import Board, Cell, Exchange, Mat, Move, Phase, State
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules.testing._strategies.arguments import piece_count
from qwirkle_rules.testing._strategies.cells import edge_of, fitting_faces, nearest_first
from qwirkle_rules.testing._strategies.policies import idle_move, other_moves
from qwirkle_rules.testing._turns import patterns
from qwirkle_rules.testing._turns.dealer import Dealer, Wanted
from qwirkle_rules.testing._turns.situations import HAPPENS, PlayedTurn
from qwirkle_rules.testing._turns.sketches import UnfitError

_HIGHEST_GOAL = 1024


class Scenario(NamedTuple):
    """A way to make a turn of a layout."""

    act: Callable[[Dealer], PlayedTurn]
    situation: str | None = None  # what must have come of it
    pictures: tuple[str, ...] = ()  # besides those that all scenarios share
    targets: Callable[[Mat], Sequence[Cell]] | None = None  # the play covers one of these


def _place(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(dealer.deal(), dealer.place)


def _place_nothing(dealer: Dealer) -> PlayedTurn:
    state = dealer.deal()
    return PlayedTurn(state, _one_of(dealer, other_moves(state)[::-1]))


def _place_after_a_reroll(dealer: Dealer) -> PlayedTurn:
    if not dealer.rules.rolls:
        raise UnfitError
    return PlayedTurn(dealer.deal(rerolls=1), dealer.place)


def _empty_the_bag(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(dealer.deal(bag=1 + dealer.below(len(dealer.place.tiles))), dealer.place)


def _keep_a_piece(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(dealer.deal(bag=0, spare=1 + dealer.below(2)), dealer.place)


def _go_out(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(dealer.deal(bag=0, spare=0), dealer.place)


def _exchange_the_bag(dealer: Dealer) -> PlayedTurn:
    useless = _useless(dealer, dealer.layout.builder.board)
    state = dealer.deal(bag=1 + dealer.below(dealer.rules.hand_size), wanted=useless, stuck=True)
    exchanges = [move for move in other_moves(state) if isinstance(move, Exchange)]
    return PlayedTurn(
        state, _one_of(dealer, [x for x in exchanges if len(x.tiles) == state.bag_size])
    )


def _have_to_pass(dealer: Dealer) -> PlayedTurn:
    state = dealer.deal(bag=0, wanted=_useless(dealer, dealer.layout.builder.board), stuck=True)
    return PlayedTurn(state, _one_of(dealer, other_moves(state)))


def _have_to_roll(dealer: Dealer) -> PlayedTurn:
    if not dealer.rules.rolls:
        raise UnfitError
    state = dealer.deal(wanted=_unwelcome(dealer.layout.builder.board), stuck=True)
    return PlayedTurn(state, _one_of(dealer, other_moves(state)[::-1]))


def _block(dealer: Dealer) -> PlayedTurn:
    useless = _useless(dealer, dealer.layout.after)
    return PlayedTurn(dealer.deal(bag=0, spare=1, wanted=useless), dealer.place)


def _block_despite_the_bag(dealer: Dealer) -> PlayedTurn:
    useless = _useless(dealer, dealer.layout.after)
    return PlayedTurn(dealer.deal(bag=piece_count(dealer.variant), wanted=useless), dealer.place)


def _leave_every_hand_stuck(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(dealer.deal(wanted=_unwelcome(dealer.layout.after)), dealer.place)


def _leave_no_hand_a_face(dealer: Dealer) -> PlayedTurn:
    """Let the draw decide. With open hands, one that does not help ends the game."""
    if not dealer.rules.rolls:
        raise UnfitError
    return PlayedTurn(dealer.deal(wanted=_useless(dealer, dealer.layout.after)), dealer.place)


def _stall(dealer: Dealer) -> PlayedTurn:
    state = dealer.deal(idle_turns=dealer.turns_in_a_stall - 1)
    return PlayedTurn(state, _idle(state))


def _stop_short_of_a_stall(dealer: Dealer) -> PlayedTurn:
    state = dealer.deal(idle_turns=max(dealer.turns_in_a_stall - 2, 0))
    return PlayedTurn(state, _idle(state))


def _avert_a_stall(dealer: Dealer) -> PlayedTurn:
    return PlayedTurn(_stall(dealer).state, dealer.place)


def _reach_the_goal(dealer: Dealer) -> PlayedTurn:
    """Give the mover the fewest points with which the play ends the game."""
    if "ends_game" not in changed_methods(dealer.variant):
        raise UnfitError
    turn = _place(dealer)

    def with_more(points: int) -> PlayedTurn:
        return _with_more_points(turn, {turn.state.seat: points})

    fewest = bisect_left(range(_HIGHEST_GOAL), True, key=lambda n: HAPPENS["goal"](with_more(n)))
    return with_more(fewest)


def _tie(dealer: Dealer) -> PlayedTurn:
    turn = _go_out(dealer)
    final, seat = turn.after.scores, turn.state.seat
    level = (seat, (seat - 1) % len(final))
    return _with_more_points(turn, {one: max(final) - final[one] for one in level})


def _skip_a_seat(dealer: Dealer) -> PlayedTurn:
    dealer.let_the_next_player_resign()
    return _place(dealer)


def _finish_behind_a_resigned_player(dealer: Dealer) -> PlayedTurn:
    dealer.let_the_next_player_resign()
    turn = _go_out(dealer)
    final, (gone,) = turn.after.scores, turn.state.resigned
    return _with_more_points(turn, {gone: max(final) + 1 - final[gone]})


def _with_more_points(turn: PlayedTurn, more: dict[int, int]) -> PlayedTurn:
    scores = [points + more.get(seat, 0) for seat, points in enumerate(turn.state.scores)]
    return PlayedTurn(attrs.evolve(turn.state, scores=scores), turn.move)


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


_LONE = patterns.PICTURES[:1] * 5
_SPURNED = (*[patterns.SPURNED_QWIRKLE] * 8, patterns.SPURNED_SHORT_QWIRKLES)
_CLOSING = (patterns.CLOSING_SQUARE, *[patterns.FULL_BLOCK] * 9)
_CLOSED = (patterns.CLOSED_SQUARE,)

# Examples shrink toward the first. Repeating an entry makes it more likely.
SCENARIOS = (
    *[Scenario(_place)] * 2,
    Scenario(_place, "opening", _LONE),
    Scenario(_empty_the_bag, "short_bag"),
    *[Scenario(_go_out, "going_out", _SPURNED)] * 2,
    Scenario(_keep_a_piece, "empty_bag"),
    Scenario(_place_nothing),
    Scenario(_place_after_a_reroll, "after_reroll"),
    Scenario(_exchange_the_bag, "exchanging_the_bag", _CLOSED),
    Scenario(_have_to_pass, "forced_pass", _CLOSED),
    *[Scenario(_have_to_roll, "forced_roll")] * 2,
    Scenario(_block, "blocked", _CLOSING),
    Scenario(_block_despite_the_bag, "blocked", _CLOSING),
    Scenario(_leave_every_hand_stuck, "nearly_blocked"),
    *[Scenario(_leave_no_hand_a_face, "nearly_blocked", (patterns.CLOSING_SQUARE,) * 20)] * 2,
    Scenario(_stall, "stalled"),
    Scenario(_stop_short_of_a_stall, "nearly_stalled"),
    Scenario(_avert_a_stall, "nearly_stalled"),
    *[Scenario(_reach_the_goal, "goal")] * 2,
    Scenario(_tie, "tie", _SPURNED),
    Scenario(_skip_a_seat, "resigned_seat"),
    Scenario(_finish_behind_a_resigned_player, "resigned_leader", _SPURNED),
    *[Scenario(_place, "mat_edge", targets=edge_of)] * 2,
    *[Scenario(_place, "premium", targets=_premiums)] * 2,
)
