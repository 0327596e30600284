"""The tile game's turns."""

from fractions import Fraction

import pytest

import qwirkle_rules as qr
from tests.helpers import after, drew, hand, place, reason, state_of, tile, tiles


def dealt(*hands, first=None):
    start = qr.new_state(qr.TILES, players=len(hands), first=first)
    return after(start, *drew(" ".join(hands)))


THREE_REDS = "R1 R2 R3 B4 G5 Y6"
THREE_STARS = "O5 B5 P5 R6 G1 Y2"
TWO_AND_TWINS = "B1 B1 B1 B2 G3 P4"


def test_each_seat_in_turn_draws_six_of_108():
    state = qr.new_state(qr.TILES, players=3)
    assert (state.bag_size, len(state.unseen), len(set(state.unseen))) == (108, 108, 36)
    state = after(state, *drew(THREE_REDS + " B1"))
    assert state.hands == (hand(THREE_REDS), hand("B1"), hand(""))
    assert (state.seat, state.phase, state.bag_size) == (1, qr.Phase.DRAW, 101)


def test_the_largest_group_starts_and_duplicates_do_not_count():
    state = dealt(TWO_AND_TWINS, THREE_REDS)
    assert (state.phase, state.seat) == (qr.Phase.START, 0)
    assert qr.chance_outcomes(state) == ((qr.Starts(1), 1),)
    assert qr.check(state, qr.Starts(0)) == qr.Violation(
        "impossible_outcome", "Seat 0 cannot start this game."
    )
    assert qr.apply(state, qr.Starts(1)).seat == 1


def test_chance_settles_a_tied_opening():
    half = Fraction(1, 2)
    state = dealt(THREE_REDS, TWO_AND_TWINS, THREE_STARS)
    assert qr.chance_outcomes(state) == ((qr.Starts(0), half), (qr.Starts(2), half))


def test_the_opener_must_place_a_largest_group():
    state = qr.apply(dealt(THREE_REDS, TWO_AND_TWINS), qr.Starts(0))
    assert qr.check(state, place("R1 R2")) == qr.Violation(
        "opening_too_small",
        "Your opening play must have at least 3 pieces, not 2.",
        cells=[(0, 0), (1, 0)],
        tiles=tiles("R1 R2"),
    )
    assert [len(move.tiles) for move in qr.legal_moves(state)] == [3] * 6
    assert qr.apply(state, place("R3@5,5 R1@5,6 R2@5,7")).scores == (3, 0)


def test_the_opener_may_not_pass_or_exchange():
    state = dealt(THREE_REDS, TWO_AND_TWINS, first=0)
    assert qr.check(state, qr.Pass()) == qr.Violation(
        "move_not_allowed", "You may not pass yet: the opening play comes first."
    )
    assert qr.check(state, qr.Exchange(tiles("R1"))) == qr.Violation(
        "move_not_allowed", "You may not exchange yet: the opening play comes first."
    )


def test_first_opens_with_its_own_largest_group():
    state = dealt(THREE_REDS, TWO_AND_TWINS, first=1)
    assert (state.phase, state.seat) == (qr.Phase.MOVE, 1)
    assert qr.legal_moves(state) == [place("B1 B2"), place("B2 B1")]


def test_a_hand_with_no_pair_opens_with_one_tile():
    state = state_of("", "R1 B2", "G3")
    assert [(play.place, play.points) for play in qr.best_plays(state)] == [
        (place("R1"), 1),
        (place("B2"), 1),
    ]


def test_a_player_draws_back_to_six_and_the_turn_moves_on():
    state = qr.apply(state_of("R1", "R2 R3 B4 B5 B6", "G1", "G2"), place("R2@1,0 R3@2,0"))
    state = after(state, *drew("Y1 Y2"))
    assert (state.phase, state.seat) == (qr.Phase.DRAW, 0)
    state = after(state, *drew("Y3"))
    assert state.hands[0] == hand("B4 B5 B6 Y1 Y2 Y3")
    assert (state.phase, state.seat, state.scores) == (qr.Phase.MOVE, 1, (3, 0, 0))


def test_a_player_draws_only_while_the_bag_lasts():
    state = after(state_of("R1", "G1", "R2 B4", bag="Y1", seat=1), place("R2@1,0"), *drew("Y1"))
    assert (state.phase, state.seat, state.bag_size, state.unseen) == (qr.Phase.MOVE, 0, 0, ())


def test_playing_a_tile_leaves_its_twin_in_the_hand():
    state = qr.apply(state_of("R4", "R1 R1", "G1"), place("R1@1,0"))
    assert state.hands[0] == hand("R1")


def test_a_tile_must_be_held():
    state = state_of("R1", "R2 R3", "R4")
    assert qr.check(state, place("R2@1,0 R4@2,0")) == qr.Violation(
        "not_in_hand", "You do not hold the red square.", cells=[(2, 0)], tiles=tiles("R4")
    )
    assert qr.check(state, qr.Exchange(tiles("R2 R2"))) == qr.Violation(
        "not_in_hand", "You do not hold another red cross.", tiles=tiles("R2")
    )
    assert qr.check(state, qr.Exchange(unknown=1)) == qr.Violation(
        "not_in_hand", "Your pieces are all known, so name the ones to exchange."
    )


def test_passing_is_always_allowed_after_the_opening():
    state = state_of("R1", "R2", "R4")
    assert qr.legal_moves(state)[-1] == qr.Pass()
    later = qr.apply(state, qr.Pass())
    assert (later.seat, later.hands, later.scores) == (1, state.hands, (0, 0))


def test_exchanged_tiles_go_into_the_bag_only_after_the_draw():
    state = qr.apply(state_of("R1", "B2 B3 B4", "R4", bag="G1 G2"), qr.Exchange(tiles("B2 B3")))
    assert (state.aside, state.hands[0]) == (hand("B2 B3"), hand("B4"))
    assert [event.tile for event, _ in qr.chance_outcomes(state)] == tiles("G1 G2")
    assert qr.check(state, qr.Drew(tile("B2"))) == qr.Violation(
        "impossible_outcome", "The bag holds no blue cross.", tiles=tiles("B2")
    )
    state = after(state, *drew("G2 G1"))
    assert (state.hands[0], state.aside) == (hand("B4 G1 G2"), hand(""))
    assert (state.unseen, state.bag_size) == (tuple(tiles("B2 B3")), 2)
    assert (state.scores, state.seat) == ((0, 0), 1)


def test_an_exchange_of_more_tiles_than_the_bag_holds_is_refused():
    state = state_of("R1", "B2 B3", "R4", bag="G1")
    assert qr.check(state, qr.Exchange(tiles("B2 B3"))) == qr.Violation(
        "bag_too_small", "You cannot exchange 2: the bag holds only 1.", tiles=tiles("B2 B3")
    )
    assert qr.legal_moves(state) == [qr.Exchange(tiles("B2")), qr.Exchange(tiles("B3")), qr.Pass()]


def test_there_is_no_exchange_once_the_bag_is_empty():
    state = state_of("R1", "B2", "R4", bag="")
    violation = qr.check(state, qr.Exchange(tiles("B2")))
    assert (violation.reason, violation.message) == (
        "bag_too_small",
        "You cannot exchange 1: the bag is empty.",
    )
    assert qr.legal_moves(state) == [qr.Pass()]


def test_exchanges_are_listed_once_each_and_largest_first():
    choices = ["B2 B2 B3", "B2 B2", "B2 B3", "B2", "B3"]
    moves = qr.legal_moves(state_of("R1", "B2 B2 B3", "R4"))
    assert moves == [*(qr.Exchange(tiles(choice)) for choice in choices), qr.Pass()]


def test_a_move_of_nothing_is_refused():
    state = state_of("R1", "B2", "R4")
    assert qr.check(state, qr.Exchange([])) == qr.Violation(
        "empty_move", "An exchange needs at least one piece."
    )
    assert reason(state, qr.Place({})) == "empty_move"


def test_tiles_cannot_be_rerolled():
    assert qr.check(state_of("R1", "R2", "R4"), qr.Reroll(tiles("R2"))) == qr.Violation(
        "move_not_allowed", "You may not re-roll now."
    )


def test_an_event_out_of_its_phase_is_refused():
    waits = {
        qr.new_state(qr.TILES, players=2): "A piece must be drawn first.",
        dealt(THREE_REDS, THREE_STARS): "Who starts must be settled first.",
    }
    for state, message in waits.items():
        for move in (place("R1"), qr.Pass(), qr.Exchange(tiles("R1")), qr.Reroll(tiles("R1"))):
            assert qr.check(state, move) == qr.Violation("wrong_phase", message)
        assert (qr.legal_moves(state), qr.best_plays(state)) == ([], ())
    state = state_of("R1", "B2", "R4")
    for event in (qr.Drew(None), qr.Rolled(tile("R1")), qr.Starts(0)):
        assert qr.check(state, event) == qr.Violation(
            "wrong_phase", "It is a player's turn to move."
        )
    assert qr.chance_outcomes(state) == ()


def test_a_draw_is_as_likely_as_its_copies():
    state = qr.apply(state_of("R1", "R2", "R4", bag="G1 B1 G1"), place("R2@1,0"))
    assert qr.chance_outcomes(state) == (
        (qr.Drew(tile("G1")), Fraction(2, 3)),
        (qr.Drew(tile("B1")), Fraction(1, 3)),
    )


def test_a_fourth_copy_cannot_be_drawn():
    state = qr.apply(state_of("R1", "R1 B2", "R1"), qr.Exchange(tiles("R1")))
    assert qr.check(state, qr.Drew(tile("R1"))) == qr.Violation(
        "supply_exhausted", "There is no red circle left: the game has only 3.", tiles=tiles("R1")
    )


def test_no_play_is_applied_while_a_draw_is_due():
    state = qr.apply(state_of("R1", "R2 R3", "G1"), place("R2@1,0"))
    with pytest.raises(qr.IllegalMoveError, match="must be drawn first"):
        qr.apply(state, place("R3@2,0"))
