"""How games end, and who wins."""

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules.variants import Tiles
from tests.core.boards import BLOCK
from tests.helpers import after, drew, hand, place, reason, state_of, tile, tiles

LAST_CORNER = {cell: face for cell, face in BLOCK.items() if cell != (5, 5)}


def test_going_out_earns_six_and_ends_the_game_at_once():
    state = state_of("R1", "G1", "R2 R3", bag="", scores=[8, 0], seat=1)
    assert [play.points for play in qr.best_plays(state)][:: len(qr.best_plays(state)) - 1] == [
        10,
        2,
    ]
    state = qr.apply(state, place("R2@1,0 R3@2,0"))
    assert (state.phase, state.seat) == (qr.Phase.OVER, 1)
    assert qr.outcome(state) == qr.Outcome(reason="went_out", scores=(8, 9))
    assert qr.outcome(state).winners == (1,)


def test_the_finishing_bonus_can_decide_the_best_play():
    state = state_of("R1 R2 R3\nB1", "R4 G4", "G1", bag="")
    best = qr.best_plays(state, limit=1)[0]
    assert best == qr.best_plays(state)[0]
    assert (len(best.place.tiles), best.points) == (2, 4 + 2 + 6)


def test_twins_cannot_go_out_together():
    state = state_of("R1", "R2 R2", "G1", bag="")
    assert {play.points for play in qr.best_plays(state)} == {2}


def test_an_opening_can_go_out():
    state = state_of("", "R1 R2", "G1", bag="")
    assert qr.best_plays(state, limit=1)[0].points == 8
    assert qr.apply(state, place("R1 R2")).scores == (8, 0)


def test_emptying_a_hand_while_the_bag_holds_pieces_earns_nothing():
    state = state_of("R1", "R2", "G1", bag="B1")
    assert qr.best_plays(state)[0].points == 2
    state = qr.apply(state, place("R2@1,0"))
    assert (state.scores, qr.outcome(state)) == ((2, 0), None)


def test_no_move_follows_going_out():
    state = qr.apply(state_of("R1", "R2", "R3", bag=""), place("R2@1,0"))
    for event in (place("R3@2,0"), qr.Pass(), qr.Drew(None), qr.Starts(0)):
        assert qr.check(state, event) == qr.Violation("game_over", "The game is over.")
        with pytest.raises(qr.IllegalMoveError):
            qr.apply(state, event)
    assert qr.legal_moves(state) == []


def test_undoing_the_last_move_undoes_the_ending():
    game = qr.resume(state_of("R1", "R2", "R3", bag="", scores=[3, 4]))
    state = qr.undo(qr.play(game, place("R2@1,0"))).state
    assert (qr.outcome(state), state.scores, state.seat) == (None, (3, 4), 0)


def test_a_full_block_ends_the_game_with_the_bag_half_full():
    state = qr.position(qr.TILES, board=LAST_CORNER, hands=[tiles("P6 R1"), tiles("B1")])
    state = qr.apply(state, place("P6@5,5"))
    assert qr.outcome(state) == qr.Outcome(reason="blocked", scores=(24, 0))
    assert state.bag_size == 70


def test_going_out_wins_over_being_blocked():
    state = qr.position(qr.TILES, board=LAST_CORNER, hands=[tiles("P6"), tiles("B1")], bag=[])
    assert qr.outcome(qr.apply(state, place("P6@5,5"))).reason == "went_out"


def test_a_tile_in_the_bag_or_in_any_hand_keeps_the_game_going():
    assert qr.outcome(state_of("R1", "B2", "G2", bag="R2")) is None
    assert qr.outcome(state_of("R1", "B2", "G2", "R2", bag="")) is None
    assert qr.outcome(state_of("R1", "B2", "G2", bag="Y2")).reason == "blocked"


def test_open_hands_are_not_blocked_while_they_can_trade():
    variant = Tiles(attrs.evolve(qr.TILES.rules, open_hands=True))
    assert qr.outcome(state_of("R1", "B2", "G2", bag="R2", variant=variant)) is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_ten_rounds_without_a_placement_stall_the_game(players):
    state = after(state_of("R1", *["R2", "R3", "R4", "R5"][:players]), *[qr.Pass()] * 10 * players)
    assert qr.outcome(state) == qr.Outcome(reason="stalled", scores=(0,) * players)


def test_an_exchange_counts_toward_a_stall():
    state = after(state_of("R1", "R2", "R3"), *[qr.Pass()] * 19, qr.Exchange(tiles("R3")))
    assert qr.outcome(qr.apply(state, qr.Drew(tile("B1")))).reason == "stalled"


@pytest.mark.parametrize("bag", ["", "B1"])
def test_a_placement_resets_the_stall_count(bag):
    state = after(state_of("R1", "R2", "R3 R4", bag=bag), *[qr.Pass()] * 19, place("R3@1,0"))
    state = after(state, *drew(bag), *[qr.Pass()] * 19)
    assert qr.outcome(state) is None
    assert qr.outcome(qr.apply(state, qr.Pass())).reason == "stalled"


def test_all_players_on_the_top_score_win():
    state = state_of("R1", "B2", "G2", "Y2", bag="", scores=[7, 3, 7])
    assert qr.outcome(state).winners == (0, 2)


def test_a_player_with_no_pieces_passes():
    assert qr.legal_moves(state_of("R1", "", "R2")) == [qr.Pass()]
    assert qr.legal_moves(state_of("", "", "R2")) == [qr.Pass()]
    assert reason(state_of("R1", "", "R2", variant=qr.CUBES), qr.Pass()) is None
    assert qr.apply(state_of("", "", "R2"), qr.Pass()).hands[0] == hand("")
