"""Changing a rule by overriding a method, and questions that follow a state's variant."""

import json

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, BoundedTable, Diagonals, Leftovers, QwirkleAgain
from qwirkle_rules import bots, notation, testing
from qwirkle_rules.variants import Base, Cubes, Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import after, board_of, greedy_game, place, state_of, tiles

SQUARE = "Y1 Y6\nY6 Y1"  # Only a yellow cube can join it.


def having(game=Tiles, **methods):
    return type("Having", (game,), methods)()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("end_game", "ends_game"),
        ("final_score", "final_scores"),
        ("playAgain", "plays_again"),
        ("team", "teams"),
        ("bonuses", "bonus"),
    ],
)
def test_a_misspelt_method_is_refused_with_the_name_that_was_meant(written, meant):
    with pytest.raises(qr.InvalidRulesError, match=rf"{written}.*mean {meant}"):
        qr.new_game(having(**{written: lambda *_: None}), players=2)


def test_helpers_are_not_taken_for_misspellings():
    helpers = dict.fromkeys(["describe", "_end_game", "bonuses", "bonus"], lambda *_: 1)
    assert qr.best_plays(state_of("R1", "R2", "G1", variant=having(**helpers)))[0].points == 3


def test_two_house_rules_combine_by_inheritance():
    class Both(Diagonals, QwirkleAgain):
        def bonus(self, board, place):
            return 10 + super().bonus(board, place)

        def final_scores(self, state):
            return [-score for score in super().final_scores(state)]

    state = state_of("R1 R2 R3 R4 R5", "R6 B1", "G1", variant=Both(), bag="")
    later = qr.apply(state, place("R6@5,0"))
    assert (later.seat, later.scores) == (0, (22, 0))
    assert qr.apply(later, place("B1@0,1")).scores == (-(22 + 2 + 10 + 6), 0)


@pytest.mark.parametrize("game", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_a_variant_with_no_base_class_plays_the_same_game(game):
    @attrs.frozen
    class Plain:
        rules = game.rules

        def starters(self, hands):
            return game.starters(hands)

        def opening_size(self, hand):
            return game.opening_size(hand)

        def alternatives(self, state):
            return game.alternatives(state)

    assert greedy_game(Plain(), 3, seed=4).events == greedy_game(game, 3, seed=4).events
    stuck = state_of("R1", "B2", "G1", variant=Plain(), rerolls=game.rules.rolls * 1)
    assert stuck.phase is (qr.Phase.ROLL if game is qr.CUBES else qr.Phase.MOVE)
    check_playout(qr.new_state(Plain(), players=2), 1, "greedy", None)


def test_the_base_needs_rules_and_nothing_else():
    with pytest.raises(TypeError, match="rules"):
        Base()
    for rules in (qr.TILES.rules, qr.CUBES.rules):
        check_playout(qr.new_state(Base(rules), players=2), 1, "greedy", None)


def trading_if(condition):
    def alternatives(self, state):
        return [*Cubes.alternatives(self, state), *[qr.Exchange] * condition(state)]

    return having(Cubes, alternatives=alternatives)


@pytest.mark.parametrize(
    "condition",
    [lambda state: state.seat == 1, lambda state: state.idle_turns == 5],
    ids=["another seat", "a later turn"],
)
def test_a_game_is_not_blocked_while_anyone_will_be_offered_a_trade(condition):
    state = state_of(SQUARE, "R1 B2", "G3 G4", variant=trading_if(condition))
    assert qr.legal_moves(state) == [qr.Pass()]
    events = check_playout(state, 1, "greedy", None).events
    assert any(isinstance(event, qr.Exchange) for event in events)


def test_a_game_is_blocked_once_no_trade_is_to_come():
    variant = trading_if(lambda state: state.seat == 1)
    state = state_of(SQUARE, "R1", "G3", "B2", variant=variant)
    assert qr.outcome(qr.apply(state, qr.Resign(1))).reason == "blocked"
    assert qr.outcome(state_of(SQUARE, "R1", "G3", variant=variant, bag="")).reason == "blocked"


def test_a_stored_game_that_was_blocked_too_soon_opens_unfinished():
    variant = trading_if(lambda state: state.seat == 1)
    game = qr.resume(state_of(SQUARE, "R1", "G3", variant=variant), seed=1)
    save = json.loads(notation.dumps(game))
    save["result"] |= {"ending": "blocked", "winners": [0, 1]}
    assert notation.from_data(save | {"version": 2}, variants=[variant]).state == game.state
    with pytest.raises(qr.NotationError, match="ending"):
        notation.from_data(save, variants=[variant])


def test_a_variant_can_change_how_a_player_is_stuck_and_a_game_blocked():
    passing = having(Cubes, forced_roll=lambda self, state: qr.Hand())
    state = state_of("R1", "B2", "G1", variant=passing, rerolls=1)
    assert qr.legal_moves(state) == [qr.Pass()]
    patient = having(Cubes, is_blocked=lambda self, state: False)
    result = check_playout(state_of(SQUARE, "R1", "G3", variant=patient), 1, "greedy", None)
    assert result.outcome.reason == "stalled"


def test_a_question_about_a_state_uses_its_variant():
    state, corner = state_of("R1 R2", "R3", "G1", variant=Diagonals()), place("R3@0,-1")
    assert qr.score(state, corner).total == qr.apply(state, corner).scores[0] == 3
    narrow = attrs.evolve(state, variant=BoundedTable(reach=1))
    assert qr.check_placement(narrow, place("R3@2,0")).reason == "off_table"
    assert place("R3@2,0") not in qr.placements(narrow, tiles("R3"))
    assert qr.open_cells(narrow)[2, 0] == ()
    with pytest.raises(qr.IllegalMoveError, match="off the table"):
        qr.placed(narrow, place("R3@2,0"))
    with pytest.raises(qr.QwirkleError, match="own variant"):
        qr.score(state, corner, variant=qr.TILES)


def test_a_line_misses_only_tiles_that_the_game_has():
    state = state_of("R1 R2\nO1 .", "R3", "Y1", variant=CHILDREN)
    for found in (qr.lines(state), qr.lines(state.board, variant=CHILDREN)):
        assert [list(line.missing) for line in found] == [tiles("R3"), tiles("Y1")]


def test_a_bonus_or_a_veto_that_asks_about_its_own_variant_is_answered_without_itself():
    class Doubled(Tiles):
        def bonus(self, board, place):
            return qr.score(board, place, variant=self).total

        def veto(self, board, place):
            is_low = qr.score(board, place, variant=self).lines[0].points < 3
            return qr.Violation("low", "Score more.") if is_low else None

    state = state_of("R1 R2", "R3", "G1", variant=Doubled())
    assert [play.points for play in qr.best_plays(state)] == [6, 6]


def test_a_method_that_asks_itself_without_end_is_named():
    variant = having(alternatives=lambda self, state: {type(m) for m in qr.legal_moves(state)})
    with pytest.raises(qr.InvalidRulesError, match=r"alternatives.*best_plays"):
        qr.legal_moves(state_of("R1", "R2", "G1", variant=variant))


@pytest.mark.parametrize(
    ("board", "pieces", "total"),
    [
        ("R1 R2 R3 R4 R5", "B1@5,0", 0),
        ("R1 R2 R3 R4 R5", "R6@6,0", 0),
        ("R1", "R2@1,0 B2@3,0", 0),
        ("R1", "R2@1,0 R3@2,1", 0),
        ("R1", "R2@0,0", 0),
        ("R1", "R2@2,0 R3@3,0", 2),
        ("R1 R2", "R3@2,0 R4@4,0", 3),
        ("", "R1@7,7 R2@8,7 R3@10,7", 2),
        ("", "R1@7,7 R2@8,7 R3@13,7", 0),
        ("", "R1@7,7 R2@8,7 R1@10,7", 0),
    ],
)
def test_half_a_play_scores_only_if_more_pieces_could_make_it_legal(board, pieces, total):
    assert qr.score(board_of(board), place(pieces), partial=True).total == total


def test_the_settlement_is_shown_apart_from_the_last_move():
    state = state_of("R1", "R2 G5", "G1 G2 G3", variant=Leftovers(), bag="")
    game = qr.resign(qr.play(qr.resume(state), place("R2@1,0")), 0)
    assert [(s.points, s.settlement) for s in qr.history(game)] == [(2, (0, 0)), (0, (-1, -3))]
    sheet = notation.parse_sheet("Ada: R1@0,0 R2@1,0\nBo: resigns", default=Leftovers())
    assert [(row.points, row.total) for row in sheet.rows] == [(2, 2), (0, 0)]
    assert sheet.settlement == (-6, -6)


def test_the_bots_show_a_variant_only_games_that_have_ended():
    asked = []
    variant = having(winning_seats=lambda self, state: asked.append(state) or [0])
    bots.analyse(state_of("R1", "R2 R3", "G1", variant=variant, bag=""), seed=0, budget=500)
    assert asked
    for state in asked:
        assert max(state.scores) <= 12 * len(state.board)
        assert qr.outcome(state).reason in ("went_out", "blocked", "stalled")


@pytest.mark.once
def test_a_view_may_be_offered_more_than_the_true_state():
    class PassOnlyIfStuck(Tiles):
        def alternatives(self, state):
            can_place = qr.placements(state, state.hands[state.seat].tiles)
            return [kind for kind in super().alternatives(state) if not can_place]

    testing.check_variant(PassOnlyIfStuck(), examples=10)
    state = state_of("R1", "R2", "G1", variant=PassOnlyIfStuck())
    assert qr.check(state, qr.Pass())
    assert after(qr.view(state, 1), qr.Pass()).seat == 1


def test_a_view_that_is_offered_more_still_accepts_a_forced_pass():
    class TwinsMayTrade(Tiles):
        def alternatives(self, state):
            hand = state.hands[state.seat]
            return [qr.Exchange] if hand.unknown or len(set(hand.tiles)) < len(hand) else []

    state = state_of("R1", "B2 B3", "R2", variant=TwinsMayTrade())
    assert qr.legal_moves(state) == [qr.Pass()]
    assert qr.apply(qr.view(state, 1), qr.Pass()) == qr.view(qr.apply(state, qr.Pass()), 1)


def test_a_forced_roll_that_can_never_help_is_a_pass():
    first_cube = having(Cubes, forced_roll=lambda _, s: qr.Hand(s.hands[s.seat].tiles[:1]))
    state = state_of(SQUARE, "R2 Y1", "Y3", variant=first_cube, rerolls=1)
    assert state.phase is qr.Phase.MOVE
    hopeless = state_of(SQUARE, "R2 B1", "Y3", variant=first_cube)
    assert qr.legal_moves(hopeless) == [qr.Pass()]


@pytest.mark.parametrize("decorate", [attrs.frozen, lambda kind: kind], ids=["frozen", "bare"])
def test_the_rules_of_a_subclass_count_also_under_a_house_rule(decorate):
    mine = attrs.evolve(qr.TILES.rules, name="mine/1")
    kind = decorate(type("Mine", (Diagonals, QwirkleAgain), {"rules": mine}))
    assert (kind().rules, kind(qr.TILES.rules).rules) == (mine, qr.TILES.rules)


@pytest.mark.parametrize(
    ("game", "written"), [(Leftovers, "final_score"), (Base, "alternative"), (Cubes, "force_roll")]
)
def test_a_misspelling_is_refused_although_a_parent_has_the_method(game, written):
    with pytest.raises(qr.InvalidRulesError, match=f"{written} changes no rule"):
        qr.new_state(type("Mine", (game,), {written: lambda *_: None})(qr.TILES.rules), players=2)


def test_a_class_in_place_of_a_variant_is_told_to_be_called():
    with pytest.raises(TypeError, match=r"Diagonals\(\)"):
        qr.new_game(Diagonals, players=2)
