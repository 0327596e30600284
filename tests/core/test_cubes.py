"""The cube game's turns."""

from fractions import Fraction
from functools import partial

import attrs

import qwirkle_rules as qr
from qwirkle_rules.variants import Cubes
from tests import helpers
from tests.core.boards import BLOCK
from tests.helpers import after, drew, hand, place, reason, rolled, tile, tiles

state_of = partial(helpers.state_of, variant=qr.CUBES)

# Only red and purple cubes can go anywhere: a red circle in the corner, or a purple clover.
NEARLY_FULL = {cell: face for cell, face in BLOCK.items() if cell not in ((0, 0), (5, 5))}
CORNERED = {cell: face for cell, face in BLOCK.items() if cell != (0, 0)}


def cornered(*hands, **more):
    return qr.position(qr.CUBES, board=CORNERED, hands=map(hand, hands), **more)


def test_the_oldest_player_starts_unless_first_says_otherwise():
    assert qr.new_game(qr.CUBES, players=4, seed=1).state.seat == 0
    assert qr.new_game(qr.CUBES, players=4, seed=1, first=2).state.seat == 2


def test_each_face_of_a_drawn_cube_is_as_likely():
    start = qr.new_state(qr.CUBES, players=2)
    assert start.bag_size == 90
    assert [chance for _, chance in qr.chance_outcomes(start)] == [Fraction(1, 36)] * 36
    state = qr.apply(state_of("R1", "R2", "R3", bag="B4"), place("R2@1,0"))
    assert state.unseen == (tile("B1"),)
    assert qr.chance_outcomes(state) == tuple(
        (event, Fraction(1, 6)) for event in drew("B1 B2 B3 B4 B5 B6")
    )


def test_seeded_games_roll_the_cubes_that_they_draw():
    games = [qr.new_game(qr.CUBES, players=4, seed=seed) for seed in range(20)]
    assert len({event.tile for game in games for event in game.events}) == 36


def test_the_opening_has_two_or_more():
    state = state_of("", "R1 R2 R3", "G1")
    assert reason(state, place("R1")) == "opening_too_small"
    assert reason(state, place("R1 R2")) is None
    assert {len(play.place.tiles) for play in qr.best_plays(state)} == {2, 3}


def test_a_lone_cube_may_open():
    assert reason(state_of("", "R1", "G1"), place("R1")) is None


def test_an_opener_without_a_pair_rolls_until_there_is_one():
    state = state_of("", "R1 B2", "G1")
    assert qr.legal_moves(state) == [qr.Reroll(tiles(some)) for some in ("R1 B2", "R1", "B2")]
    state = after(state, qr.Reroll(tiles("B2")), *rolled("B3"))
    assert state.phase is qr.Phase.ROLL
    assert qr.legal_moves(after(state, *rolled("R4 B4"))) == [place("R4 B4"), place("B4 R4")]


def test_rolling_changes_the_shape_and_never_the_color():
    state = qr.apply(state_of("R1", "B2 G3 R4", "G1"), qr.Reroll(tiles("B2 G3")))
    assert (state.phase, state.aside, state.hands[0]) == (qr.Phase.ROLL, hand("G1 B1"), hand("R4"))
    assert qr.chance_outcomes(state) == tuple(
        (event, Fraction(1, 6)) for event in rolled("G1 G2 G3 G4 G5 G6")
    )
    assert qr.check(state, qr.Rolled(tile("B2"))) == qr.Violation(
        "impossible_outcome", "The green cube being rolled has no blue cross.", tiles=tiles("B2")
    )
    assert qr.check(state, qr.Pass()) == qr.Violation("wrong_phase", "A cube must be rolled first.")
    state = after(state, *rolled("G5 B6"))
    assert (state.phase, state.seat, state.hands[0]) == (qr.Phase.MOVE, 0, hand("R4 G5 B6"))


def test_a_player_rerolls_once_and_then_must_place():
    state = after(state_of("R1", "R2", "G1 G2", bag="B1"), qr.Reroll(tiles("R2")), *rolled("R3"))
    assert state.rerolls == 1
    assert qr.check(state, qr.Reroll(tiles("R3"))) == qr.Violation(
        "move_not_allowed", "You may not re-roll again in this turn."
    )
    assert {type(move) for move in qr.legal_moves(state)} == {qr.Place}
    state = after(state, place("R3@1,0"), *drew("B1"))
    assert (state.rerolls, reason(state, qr.Reroll(tiles("G1")))) == (0, None)


def test_rerolling_none_is_simply_placing():
    state = state_of("R1", "R2", "G1")
    assert qr.check(state, qr.Reroll([])) == qr.Violation(
        "empty_move", "A re-roll needs at least one cube."
    )
    assert reason(state, place("R2@1,0")) is None


def test_only_held_cubes_can_be_rerolled():
    assert reason(state_of("R1", "R2", "G1"), qr.Reroll(tiles("R3"))) == "not_in_hand"


def test_with_nothing_to_place_the_choices_are_the_rerolls():
    assert qr.legal_moves(state_of("R1", "B2", "G1")) == [qr.Reroll(tiles("B2"))]


def test_a_player_who_still_cannot_place_rolls_all_cubes_again_and_again():
    state = after(state_of("R1", "B2 G2", "G1"), qr.Reroll(tiles("B2")), *rolled("B3"))
    for faces in ("G4 B4", "G5 B1"):
        assert (state.phase, state.aside, state.hands[0]) == (
            qr.Phase.ROLL,
            hand("G1 B1"),
            hand(""),
        )
        state = after(state, *rolled(faces))
    assert (state.phase, state.seat, state.rerolls) == (qr.Phase.MOVE, 0, 1)


def test_there_is_no_exchange_and_no_voluntary_pass():
    state = state_of("R1", "B2", "G1")
    assert reason(state, qr.Pass()) == reason(state, qr.Exchange(tiles("B2"))) == "move_not_allowed"


def test_pass_is_the_only_move_when_no_roll_could_fit():
    state = cornered("B1 G2", "R3")
    assert qr.legal_moves(state) == [qr.Pass()]
    assert reason(state, qr.Reroll(tiles("B1"))) == "move_not_allowed"
    assert qr.legal_moves(qr.apply(state, qr.Pass())) == [qr.Reroll(tiles("R3"))]


def test_the_game_is_blocked_when_no_face_of_any_held_cube_fits():
    state = cornered("B1", "G2")
    assert tile("R1") in state.unseen
    assert qr.outcome(state).reason == "blocked"


def test_the_refill_decides_whether_the_game_is_blocked():
    hands = [hand("P6 B1 B2 B3 B4 B5"), hand("G1")]
    state = qr.apply(qr.position(qr.CUBES, board=NEARLY_FULL, hands=hands), place("P6@5,5"))
    assert qr.outcome(after(state, *drew("R4"))) is None
    assert qr.outcome(after(state, *drew("G4"))).reason == "blocked"


def test_hands_are_open():
    game = qr.new_game(qr.CUBES, players=2, seed=1)
    assert qr.view(game.state, 1) == qr.view(game.state, None) == game.state
    assert qr.redact(game.start, game.events[0], 1) == game.events[0]


def test_no_roll_is_forced_on_unknown_cubes():
    state = after(state_of("R1", "B2 ?", "G1"), qr.Reroll(tiles("B2")), *rolled("B3"))
    assert (state.phase, reason(state, place("R2@1,0"))) == (qr.Phase.MOVE, None)


def test_unknown_cubes_may_be_rerolled_and_are_then_known():
    state = after(cornered("B2 ?", "G1"), qr.Reroll(tiles("R2")), *rolled("R1"))
    assert state.hands[0] == hand("R1 B2")


def test_unknown_cubes_may_pass_only_if_they_could_all_be_useless():
    assert reason(cornered("? ?", "R1"), qr.Pass()) is None
    assert reason(cornered("R2 ?", "R1"), qr.Pass()) == "move_not_allowed"
    assert reason(state_of("R1", "? ?", "R1"), qr.Pass()) == "move_not_allowed"
    assert reason(state_of("", "? ?", "R1"), qr.Pass()) == "move_not_allowed"


def test_unknown_cubes_keep_a_game_from_being_blocked():
    assert qr.outcome(cornered("B1", "?")) is None


def test_a_sixteenth_cube_of_a_color_is_refused():
    state = state_of("R1 R2 R3", "?", "R1 R1 R1 R1 R1 R1", "R1 R1 R1 R1 R1 R1")
    assert qr.check(state, place("R4@3,0")) == qr.Violation(
        "supply_exhausted",
        "No cube is left to show the red square: the game has only 15.",
        cells=[(3, 0)],
        tiles=tiles("R4"),
    )


def test_unknown_cubes_count_toward_the_size_of_the_opening():
    assert reason(state_of("", "? ?", "G1"), place("R1")) == "opening_too_small"
    assert reason(state_of("", "?", "G1"), place("R1")) is None


def test_unknown_cubes_may_pass_only_if_enough_useless_ones_are_unseen():
    sorts = map(tiles, ["R1 R2", "B3", "Y4"])
    rules = attrs.evolve(qr.CUBES.rules, pieces=sorts, copies=4, hand_size=3)
    others = ["B3 B3 B3", "Y4 Y4 Y4"]
    assert reason(state_of("R1", "? ?", *others, variant=Cubes(rules)), qr.Pass()) is None
    assert reason(state_of("R1", "? ? ?", *others, variant=Cubes(rules)), qr.Pass())


def test_cubes_of_two_colors_are_rolled_for_an_opening_only_if_they_share_a_shape():
    def moves(*sorts):
        rules = attrs.evolve(qr.CUBES.rules, pieces=map(tiles, sorts))
        return qr.legal_moves(state_of("", "R1 G3", "R1", variant=Cubes(rules)))

    assert moves("R1 R2 R6", "G3 G4 G6")[0] == qr.Reroll(tiles("R1 G3"))
    assert moves("R1 R2 R6", "G3 G4 G5") == [qr.Pass()]


def test_unknown_cubes_may_all_be_rolled_again_if_the_player_could_be_stuck():
    def after_a_reroll(held):
        return after(state_of("R1", held, "G1"), qr.Reroll(tiles("B3")), *rolled("B2"))

    stuck = after_a_reroll("B3 ?")
    assert reason(stuck, qr.Reroll(tiles("B2 G4"))) is None
    assert reason(stuck, qr.Reroll(tiles("B2"))) == "move_not_allowed"
    assert reason(after_a_reroll("B3 R2 ?"), qr.Reroll(tiles("B2 R2 G4"))) == "move_not_allowed"
    assert reason(cornered("B2", "R1"), qr.Reroll(tiles("B2"))) == "move_not_allowed"
    assert reason(helpers.state_of("R1", "?", "G1"), qr.Reroll(tiles("B2"))) == "move_not_allowed"


def test_a_stuck_player_passes_where_the_pieces_do_not_roll():
    no_trading = Cubes(attrs.evolve(qr.TILES.rules, name="no-trading/1"))
    assert qr.legal_moves(state_of("R1", "B2", "R2", variant=no_trading)) == [qr.Pass()]
