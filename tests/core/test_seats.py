"""Teams, extra turns and hands of different sizes."""

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import ChildsSeat, QwirkleAgain, Teams
from qwirkle_rules import bots, notation
from qwirkle_rules.variants import Tiles
from tests.helpers import after, drew, place, state_of


def team_game(*hands, **more):
    return state_of("R1", *(hands or ["R2", "G1", "G2", "G3"]), variant=Teams(), bag="", **more)


def test_a_team_game_ends_when_both_opponents_have_resigned():
    one_gone = qr.apply(team_game(scores=[0, 50, 0, 50]), qr.Resign(1))
    assert qr.outcome(one_gone) is None
    ended = qr.outcome(qr.apply(one_gone, qr.Resign(3)))
    assert (ended.reason, ended.winners) == ("resigned", (0, 2))


def test_a_team_game_goes_on_while_each_side_has_a_player():
    state = after(team_game(scores=[0, 5, 9, 0]), qr.Resign(2), qr.Resign(1))
    assert qr.outcome(state) is None
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).winners == (0,)


def test_level_teams_all_win():
    state = team_game(scores=[0, 3, 0, 5])
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).winners == (0, 1, 2, 3)


def test_a_lead_is_that_of_a_side():
    state = team_game(scores=[1, 20, 4, 3])
    assert (qr.teams(state), qr.lead(state, 2), qr.lead(state, 1)) == (((0, 2), (1, 3)), -18, 18)
    assert qr.lead(state_of("R1", "R2", "G1", "G2", scores=[5, 1, 90], resigned=[2]), 0) == 4


class Pairs(Tiles):
    def teams(self, players):
        if players % 2:
            raise ValueError("Partners come in pairs.")
        return [(seat, seat + players // 2) for seat in range(players // 2)]


def test_teams_refuse_a_number_of_players_by_their_seats_or_by_raising():
    assert (qr.player_counts(Teams()), qr.player_counts(Pairs())) == ((4,), (2, 4))
    with pytest.raises(qr.InvalidPositionError, match="cannot seat 2"):
        qr.new_game(Teams(), players=2)
    with pytest.raises(qr.InvalidPositionError, match=r"cannot seat 3.*come in pairs"):
        state_of("R1", "R2", "G1", "G2", variant=Pairs())
    with pytest.raises(qr.InvalidPositionError, match="cannot seat 3"):
        qr.player_counts(Teams(attrs.evolve(qr.TILES.rules, max_players=3)))


def test_a_side_with_no_opponent_plays_on_until_all_of_it_has_resigned():
    state = qr.apply(state_of("R1", "R2", "G1", variant=Pairs()), qr.Resign(0))
    assert qr.outcome(state) is None
    assert qr.outcome(qr.apply(state, qr.Resign(1))).winners == ()


def test_a_qwirkle_earns_another_turn_once_the_player_has_drawn():
    state = state_of("R1 R2 R3 R4 R5", "R6 B1", "G1", variant=QwirkleAgain(), bag="Y1 Y2")
    drawing = after(state, place("R6@5,0"), *drew("Y1"))
    assert notation.loads(notation.dumps(drawing), variants=[state.variant]) == drawing
    again = after(drawing, *drew("Y2"))
    assert (again.seat, again.phase, again.scores) == (0, qr.Phase.MOVE, (12, 0))
    assert qr.apply(again, place("B1@0,1")).seat == 1


def test_a_sheet_finds_its_players_although_the_opener_plays_again():
    text = "Ada: R1@0,0 R2@1,0 R3@2,0 R4@3,0 R5@4,0 R6@5,0\nAda: B1@0,1\nBo: G1@0,2\nAda: pass"
    sheet = notation.parse_sheet(text, default=QwirkleAgain())
    assert (sheet.names, sheet.state.scores) == (("Ada", "Bo"), (14, 3))


def test_each_seat_draws_up_to_its_own_size():
    game = qr.new_game(ChildsSeat(), players=3, seed=1)
    for _ in range(6):
        assert list(map(len, game.state.hands)) == [8, 6, 6]
        game = qr.play(game, bots.greedy(game.state, seed=0))
    assert qr.hand_sizes(ChildsSeat()) == (8, 6, 6, 6)
    with pytest.raises(qr.InvalidPositionError, match=r"6.*7"):
        state_of("R1", "R2", "? ? ? ? ? ? ?", variant=ChildsSeat())


def test_hands_must_fit_the_limit_and_the_supply():
    def holding(size, **numbers):
        rules = attrs.evolve(qr.TILES.rules, **numbers)
        return type("Holding", (Tiles,), {"hand_size": lambda self, seat: size})(rules)

    with pytest.raises(qr.InvalidRulesError, match=r"hand_size.*12.*13"):
        qr.new_state(holding(13), players=2)
    assert qr.player_counts(holding(12, copies=1)) == (2, 3)
