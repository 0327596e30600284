"""Playing on a mat: its edge, its start and its premiums."""

import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT
from qwirkle_rules import adapters, bots, testing
from qwirkle_rules.staging import Draft
from qwirkle_rules.testing import reference
from qwirkle_rules.variants import Cubes, Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import board_of, place, reason, state_of, tile, tiles


def on_mat(game=Tiles, **mat):
    return game(attrs.evolve(game().rules, name="mat/1", mat=qr.Mat(**mat)))


SMALL = on_mat(width=4, height=3, premiums={(0, 1): 10, (3, 1): 1}, start=(1, 1))


def test_a_mat_starts_in_the_middle_also_after_it_is_resized():
    mat = qr.Mat(width=15, height=10)
    assert (mat.start, attrs.evolve(mat, width=5).start) == ((7, 5), (2, 5))
    assert attrs.evolve(qr.Mat(width=9, height=9, start=(1, 1)), width=5).start == (1, 1)
    assert mat == qr.Mat(width=15, height=10, start=(7, 5), premiums={(0, 0): 0})


def test_a_mat_is_a_value():
    premiums = {(0, 0): 2}
    mat = qr.Mat(width=3, height=3, premiums=premiums)
    premiums[1, 1] = 5
    assert mat.premiums == {(0, 0): 2}
    assert {mat, pickle.loads(pickle.dumps(mat))} == {mat}
    assert repr(mat) == "<Mat 3 by 3: start (1, 1), 1 premiums>"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"width": 65}, "width.*64.*65"),
        ({"height": 0}, "height.*64.*0"),
        ({"start": (5, 0)}, "start.*5, 0"),
        ({"premiums": {(0, -1): 1}}, "premium.*0, -1"),
        ({"premiums": {(0, 0): 1001}}, "A premium.*1,000.*1001"),
    ],
)
def test_an_impossible_mat_is_refused(changes, cause):
    with pytest.raises(qr.InvalidRulesError, match=cause):
        attrs.evolve(qr.Mat(width=5, height=5), **changes)


def test_a_piece_off_the_mat_is_refused():
    state = state_of("R1@3,1", "R2 R3", "G1", variant=SMALL)
    violation = qr.check(state, place("R2@2,1 R3@4,1"))
    assert (violation.reason, violation.cells) == ("off_mat", ((4, 1),))
    assert str(violation) == (
        "The red diamond at (4, 1) is off the mat, which runs from (0, 0) to (3, 2)."
    )
    with pytest.raises(qr.IllegalMoveError, match="off the mat"):
        qr.apply(state, place("R3@4,1"))
    with pytest.raises(qr.InvalidPositionError, match="off the mat"):
        state_of("R1@4,1", "R2", "G1", variant=SMALL)


def test_the_opening_must_cover_the_start():
    state = state_of("", "R1 R2", "G1", variant=SMALL)
    assert reason(state, place("R1@0,0 R2@1,0")) == "misses_start"
    assert qr.check(state, place("R1@2,1 R2@3,1")).cells == ((1, 1),)
    with pytest.raises(qr.IllegalMoveError, match=r"starting cell, \(1, 1\)"):
        qr.apply(state, place("R1@0,0 R2@1,0"))


def test_every_opening_is_listed_and_the_best_takes_the_premium():
    state = state_of("", "R1 R2", "G1", variant=SMALL)
    assert len(qr.legal_moves(state)) == 8
    assert qr.best_plays(state, limit=1) == [qr.ScoredPlay(place("R1@0,1 R2@1,1"), 12)]
    assert qr.score(qr.Board(), place("R1@0,1 R2@1,1"), variant=SMALL).bonus == 10


def test_a_group_too_long_for_the_mat_opens_with_what_fits():
    state = state_of("", "R1 R2 R3 R4 R5", "G1", variant=SMALL)
    assert {len(move.tiles) for move in qr.legal_moves(state)} == {4}


def test_a_full_mat_blocks_the_game():
    state = state_of("R1", "R2 R3", "R4", variant=on_mat(width=2, height=1))
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).reason == "blocked"


def test_open_cells_stop_at_the_edge():
    assert list(qr.open_cells(board_of("R1"), variant=SMALL)) == [(0, 1), (1, 0)]
    assert len(qr.open_cells(board_of("R1"))) == 4


@given(st.from_type(qr.Mat), st.sampled_from([Tiles, Cubes]), st.data())
def test_the_generator_agrees_with_brute_force_on_any_mat(mat, game, data):
    variant = game(attrs.evolve(game().rules, mat=mat))
    board = data.draw(testing.boards(variant, max_size=12))
    hand = data.draw(st.lists(testing.tiles(), max_size=3, unique=True))
    plays = reference.placements(board, hand)
    if not board:
        shifts = [(x, y) for x in range(-2, 1) for y in range(-2, 1)]
        moved = [qr.transform(play, shift=shift) for play in plays for shift in shifts]
        moved += [qr.transform(play, quarter_turns=1, mirror=True) for play in moved]
        moved += [qr.transform(play, quarter_turns=2) for play in moved]
        plays = {
            qr.transform(play, shift=mat.start) for play in moved if (0, 0) in dict(play.tiles)
        }
    points = {
        play: reference.score(board, play) + sum(mat.premiums.get(c, 0) for c, _ in play.tiles)
        for play in sorted(plays, key=lambda play: play.tiles)
        if all(cell in mat for cell, _ in play.tiles)
    }
    assert qr.placements(board, hand, variant=variant) == list(points)
    assert [qr.score(board, play, variant=variant).total for play in points] == [*points.values()]


@given(st.from_type(qr.Mat), st.sampled_from([Tiles, Cubes]), st.integers(0, 99))
def test_a_playout_on_any_mat_replays_through_apply(mat, game, seed):
    start = qr.new_state(game(attrs.evolve(game().rules, mat=mat)), players=2)
    state = check_playout(start, seed, "greedy", 4).state
    plays = qr.best_plays(state)
    assert qr.best_plays(state, limit=1) == plays[:1]
    for play in plays[:5]:
        assert play.points == qr.score(state.board, play.place, variant=state.variant).total


@pytest.mark.parametrize("start", [(0, 0), (63, 63), (0, 63)])
def test_the_largest_mat_can_be_played_from_its_corners(start):
    variant = on_mat(width=64, height=64, start=start, premiums={start: 1000})
    assert max(check_playout(qr.new_state(variant, players=2), 1, "greedy", 12).scores) > 1000


def test_a_mat_leaves_nothing_behind_for_the_next_game():
    qr.placements(board_of("R1"), tiles("R2"), variant=SMALL)
    assert [play.points for play in qr.best_plays(state_of("R1", "R2", "G1"))] == [2] * 4


def test_a_draft_is_guided_to_the_start_and_kept_on_the_mat():
    draft = Draft(state_of("", "R1 R2", "G1", variant=SMALL))
    assert draft.cells_for(tile("R1")) == ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
    beside = draft.put((0, 1), tile("R1"))
    assert (beside.status, beside.cells_for(tile("R2"))) == ("incomplete", ((1, 1),))
    assert beside.put((1, 1), tile("R2")).points == 12
    assert draft.put((-1, 1), tile("R1")).violation.reason == "off_mat"


def test_actions_build_an_opening_where_it_lies():
    draft = adapters.ActionDraft(state_of("", "R1 R2", "G1", variant=SMALL))
    opening = place("R1@1,0 R2@1,1")
    assert attrs.evolve(draft, actions=draft.actions_for(opening)).move == opening


@pytest.mark.parametrize("bot", [bots.greedy, bots.careful, bots.search])
@pytest.mark.once
def test_bots_take_a_large_premium(bot):
    state = state_of("R1@1,0", "R2 G4", "? ?", variant=PREMIUM_MAT)
    assert bot(state, seed=1) == place("R2@0,0")
