import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, BoundedTable
from qwirkle_rules import notation, testing
from tests.helpers import board_of, state_of, tiles
from tests.testing.rarities import RARITIES, ends, never_met, qwirkles
from tests.testing.tools import VARIANTS, NoSingles, name_of, sample, smallest


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, CHILDREN], ids=name_of)
def test_tiles_are_the_faces_of_the_variant(variant):
    faces = {face for piece in variant.rules.pieces for face in piece}
    assert set(sample(testing.tiles(variant), 100)) == faces


def test_hands_keep_to_their_sizes_and_the_supply():
    found = sample(testing.hands(min_size=2, max_size=4), 100)
    assert {len(hand) for hand in found} == {2, 3, 4}
    assert smallest(testing.hands(min_size=6), bool).tiles == tuple(tiles("R1 R1 R1 R2 R2 R2"))


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_boards_are_legal_and_of_the_size_asked_for(variant):
    for board in sample(testing.boards(variant, min_size=4, max_size=14), 10):
        assert 4 <= len(board) <= 14
        assert qr.position(variant, board=dict(board), hands=[[]] * 4).board == board


def test_boards_keep_to_a_veto():
    for board in sample(testing.boards(BoundedTable(reach=2), min_size=12), 10):
        assert max(abs(number) for cell in board for number in cell) == 2


def test_boards_can_hold_nearly_every_piece():
    assert all(len(board) >= 100 for board in sample(testing.boards(min_size=100), 3))


def test_a_veto_that_leaves_no_play_leaves_the_board_small():
    assert sample(testing.boards(NoSingles(), max_size=1), 5) == [qr.Board()] * 5


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_states_survive_the_checks_of_a_save(variant):
    for state in sample(testing.states(variant, max_size=30), 15):
        assert notation.loads(notation.dumps(state), variants=[variant]) == state


@pytest.mark.parametrize("phase", qr.Phase)
def test_states_have_the_phase_and_players_asked_for(phase):
    for state in sample(testing.states(phase=phase, players=3, max_size=12), 20):
        assert (state.phase, len(state.hands)) == (phase, 3)
        assert len(state.board) <= 12


@pytest.mark.parametrize("size", [0, 1, 7])
def test_states_have_the_size_asked_for(size):
    found = sample(testing.states(min_size=size, max_size=size), 20)
    assert {len(state.board) for state in found} == {size}


def test_a_hand_is_short_only_when_the_bag_is_empty():
    for state in sample(testing.states(phase=qr.Phase.MOVE, max_size=8), 40):
        assert all(0 < len(hand) <= 6 for hand in state.hands)
        assert not state.bag_size or {len(hand) for hand in state.hands} == {6}


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_games_replay_from_the_deal(variant):
    for game in sample(testing.games(variant, players=4, min_size=2, max_size=6), 4):
        state = qr.new_state(variant, players=4)
        for event in game.events:
            state = qr.apply(state, event)
        assert state == game.state
        assert 2 <= sum(isinstance(event, qr.Move) for event in game.events) <= 6


@pytest.mark.parametrize("phase", [qr.Phase.MOVE, qr.Phase.OVER])
def test_games_finish_or_go_on_as_asked(phase):
    assert {game.state.phase for game in sample(testing.games(CHILDREN, phase=phase), 30)} == {
        phase
    }


@pytest.mark.parametrize("reason", ["went_out", "stalled"])
def test_games_are_played_out_or_stalled(reason):
    first_found = settings(max_examples=500, phases=["generate"])
    game = find(
        testing.games(CHILDREN), lambda game: ends(reason)(game.state), settings=first_found
    )
    assert qr.outcome(game.state).reason == reason


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=name_of)
def test_legal_moves_are_all_the_legal_moves(variant):
    state = state_of("R1", "R2 B5", "G1", variant=variant)
    assert set(sample(testing.legal_moves(state), 100)) == set(qr.legal_moves(state))


def test_a_legal_move_shrinks_to_one_piece():
    state = state_of("R1", "R2 R3 R4", "G1")
    assert len(smallest(testing.legal_moves(state), lambda move: True).tiles) == 1


def test_there_are_no_legal_moves_while_chance_decides():
    assert testing.legal_moves(qr.new_state(qr.TILES, players=2)).is_empty


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: testing.boards("tiles"), TypeError, "variant must be a Variant"),
        (lambda: testing.boards(min_size=109), qr.QwirkleError, "min_size must be from 0 to 108"),
        (lambda: testing.hands(min_size=3, max_size=2), qr.QwirkleError, "at least min_size"),
        (lambda: testing.hands(max_size=1.5), TypeError, "max_size must be an integer"),
        (lambda: testing.states(players=5), qr.InvalidPositionError, "2 to 4 players"),
        (lambda: testing.states(phase="move"), TypeError, "phase must be a Phase"),
        (lambda: testing.states(qr.TILES, phase=qr.Phase.ROLL), qr.QwirkleError, "Phase.ROLL"),
        (lambda: testing.states(qr.CUBES, phase=qr.Phase.START), qr.QwirkleError, "Phase.START"),
        (lambda: testing.states(phase=qr.Phase.START, min_size=1), qr.QwirkleError, "No state"),
        (lambda: testing.games(phase=qr.Phase.DRAW), qr.QwirkleError, "A game rests in"),
        (lambda: testing.legal_moves(qr.Board()), TypeError, "state must be a State"),
    ],
)
def test_a_bad_argument_is_refused_at_once(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.parametrize(
    "strategy",
    [
        testing.boards(),
        testing.boards(min_size=60),
        testing.states(),
        testing.states(phase=qr.Phase.OVER),
        testing.states(phase=qr.Phase.MOVE).flatmap(testing.legal_moves),
        testing.states().flatmap(testing.illegal_moves),
        testing.games(),
    ],
    ids=["boards", "big boards", "states", "endings", "legal", "illegal", "games"],
)
def test_the_health_checks_pass(strategy):
    # Whether drawing is too slow depends on how busy the machine is, so no test can hold that.
    seen = []

    @settings(max_examples=12, suppress_health_check=[HealthCheck.too_slow])
    @given(st.tuples(strategy))
    def draw(value):
        seen.append(value)

    draw()
    assert len(seen) >= 12


@pytest.mark.once
@pytest.mark.parametrize("seed", range(3))
def test_the_smallest_board_with_a_qwirkle_is_six_tiles(seed):
    assert smallest(testing.boards(), qwirkles, seed) == board_of("R1 R2 R3 R4 R5 R6")


@pytest.mark.once
def test_a_state_shrinks_to_the_fewest_pieces_and_players():
    state = smallest(testing.states(max_size=20), lambda state: qwirkles(state.board))
    assert (len(state.board), len(state.hands)) == (6, 2)


@pytest.mark.once
@pytest.mark.parametrize("variant", RARITIES, ids=name_of)
def test_a_thousand_states_reach_every_rare_rule(variant):
    assert never_met(variant) == []
