"""Views, unknown pieces and guesses."""

from collections import Counter

import pytest

import qwirkle_rules as qr
from tests.core.boards import BLOCK
from tests.helpers import after, drew, hand, place, reason, state_of, tile, tiles


def test_a_view_hides_other_hands_among_the_unseen():
    state = state_of("R1", "R2", "G1 G2", bag="B1")
    seen = qr.view(state, 0)
    assert (seen.hands, seen.bag_size) == ((hand("R2"), hand("? ?")), 1)
    assert seen.unseen == tuple(tiles("G1 G2 B1"))
    assert qr.view(state, None).hands == (hand("?"), hand("? ?"))
    assert qr.view(seen, 0) == seen


def test_a_view_is_the_same_whatever_the_others_hold():
    one, other = state_of("R1", "R2", "G1 G2"), state_of("R1", "R2", "B5 Y6")
    assert qr.view(one, 0) == qr.view(other, 0)
    assert qr.view(one, 1) != qr.view(other, 1)


def test_others_see_only_how_many_tiles_are_exchanged():
    state, move = state_of("R1", "B2 B3 ?", "G1"), qr.Exchange(tiles("B2 B3"), unknown=1)
    assert qr.redact(state, move, 0) == move
    assert qr.redact(state, move, 1) == qr.redact(state, move, None) == qr.Exchange(unknown=3)
    assert qr.view(qr.apply(state, move), 1).aside == hand("? ? ?")
    assert qr.redact(state, place("B2"), 1) == place("B2")


def test_only_what_is_provably_illegal_is_refused():
    state = state_of("R1", "R2 ? ?", "G1")
    assert qr.apply(state, place("R2@1,0 R3@2,0")).hands[0] == hand("?")
    assert qr.apply(state, place("R4@1,0")).hands[0] == hand("R2 ?")
    assert qr.apply(state, place("R2@1,0")).hands[0] == hand("? ?")
    assert qr.check(state, place("R3@1,0 R4@2,0 R5@3,0")) == qr.Violation(
        "not_in_hand",
        "That takes more pieces than your 3 could include.",
        cells=[(1, 0), (2, 0), (3, 0)],
        tiles=tiles("R3 R4 R5"),
    )
    assert reason(state, qr.Exchange(tiles("B1"), unknown=2)) == "not_in_hand"


def test_a_fourth_copy_of_a_tile_is_refused():
    state = state_of("R1 R2", "? ?", "R3 R3 R3", "R4 R4")
    violation = qr.check(state, place("R3@2,0 R4@3,0"))
    assert (violation.reason, violation.cells) == ("supply_exhausted", ((2, 0),))
    assert reason(state, qr.Exchange(tiles("R4"))) is None
    assert reason(state, qr.Exchange(tiles("R4 R4"))) == "supply_exhausted"


def test_an_unknown_opener_may_place_any_group_but_may_not_pass():
    state = state_of("", "? ? ?", "G1")
    assert reason(state, place("R1")) is None
    assert reason(state, qr.Pass()) == "move_not_allowed"


def test_what_an_opening_reveals_counts_toward_the_largest_group():
    assert reason(state_of("", "R1 R2 ? ?", "G1"), place("R3 R4")) == "opening_too_small"


def test_a_view_lets_any_seat_start_that_could():
    state = after(qr.new_state(qr.TILES, players=3), *drew("R1 R2 R3 R4 B1 G2"))
    state = after(state, *drew("B1 B1 G2 G2 Y3 ?"), *drew("B2 B3 Y1 Y1 ? ?"))
    assert [event.seat for event, _ in qr.chance_outcomes(state)] == [0, 2]


def test_questions_that_need_hidden_pieces_say_so():
    seen = qr.view(state_of("R1", "R2", "G1"), 1)
    for ask in (qr.legal_moves, qr.best_plays):
        with pytest.raises(
            qr.HiddenInformationError, match=r"^The hand of seat 0 .*\. Use .*move\.$"
        ):
            ask(seen)
    exchanging = qr.apply(state_of("R1", "?", "G1"), qr.Exchange(unknown=1))
    for state in (seen, exchanging):
        with pytest.raises(qr.HiddenInformationError, match=r"^A game cannot .* guess them\.$"):
            qr.resume(state)
        with pytest.raises(qr.HiddenInformationError):
            qr.playout(state, seed=1)


def test_a_guess_deals_the_unseen_pieces_evenly():
    seen = qr.view(state_of("R1", "R2", "G1", bag="B1 Y1"), 0)
    guesses = [qr.determinize(seen, seed=seed) for seed in range(600)]
    counts = Counter(guess.hands[1] for guess in guesses)
    assert set(counts) == {hand("G1"), hand("B1"), hand("Y1")}
    assert min(counts.values()) > 160
    assert {qr.view(guess, 0) for guess in guesses} == {seen}
    assert qr.determinize(seen, seed=5) == guesses[5]


def test_a_guess_fills_pieces_set_aside():
    seen = qr.view(qr.apply(state_of("R1", "B2 B3", "G1"), qr.Exchange(tiles("B2"))), 1)
    guess = qr.determinize(seen, seed=1)
    assert (len(guess.aside.tiles), qr.view(guess, 1)) == (1, seen)


def test_a_guess_rolls_unknown_cubes():
    state = state_of("R1", "R2", "?", variant=qr.CUBES)
    faces = {qr.determinize(state, seed=seed).hands[1].tiles[0] for seed in range(300)}
    assert len(faces) == 36


def test_a_guess_can_show_that_the_game_is_blocked():
    board = {cell: face for cell, face in BLOCK.items() if cell != (0, 0)}
    state = qr.position(qr.CUBES, board=board, hands=[hand("B1"), hand("?")])
    for guess in (qr.determinize(state, seed=seed) for seed in range(20)):
        holds_red = guess.hands[1].tiles[0].color is qr.Color.RED
        assert (qr.outcome(guess) is None) == holds_red


def test_an_endgame_may_have_unknown_pieces():
    state = state_of("R1", "R2 R3", "?", bag="", seat=1)
    assert (state.bag_size, len(state.unseen)) == (0, 105)
    assert qr.determinize(state, seed=1).unseen == ()
    later = qr.apply(state, place("B1@0,1"))
    assert (qr.outcome(later).reason, later.unseen) == ("went_out", ())
    assert tile("G1") in qr.apply(state_of("R1", "? ?", "R2", bag=""), place("B1@0,1")).unseen


def test_a_player_sees_the_tiles_that_they_set_aside():
    state = qr.apply(state_of("R1", "B2 B3", "G1"), qr.Exchange(tiles("B2")))
    assert qr.view(state, 0).aside == hand("B2")


def test_unknown_tiles_count_toward_the_size_of_an_exchange():
    assert reason(state_of("R1", "B2 ?", "G1"), qr.Exchange(tiles("B2"), unknown=1)) is None
    assert reason(state_of("R1", "? ?", "G1", bag=""), qr.Exchange(unknown=1)) == "bag_too_small"


def test_each_unknown_tile_that_is_placed_leaves_the_hand():
    assert qr.apply(state_of("R1", "? ? ?", "G1"), place("R2@1,0 R3@2,0")).hands[0] == hand("?")
