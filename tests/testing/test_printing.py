import pytest
from hypothesis import Phase, given, settings

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import notation, testing
from tests.helpers import after, greedy_game, place, state_of, tile, tiles
from tests.testing.tools import name_of, pasted, sample


def test_a_failure_prints_its_board_as_a_grid_in_code_that_rebuilds_it():
    @settings(phases=[Phase.generate, Phase.shrink])
    @given(testing.boards(max_size=5))
    def fails(board):
        assert len(board) < 2

    with pytest.raises(AssertionError) as caught:
        fails()
    code, example = caught.value.__notes__[:2]
    assert "board=Board(R1@0,0 R2@1,0)" in example
    assert "0 R1 R2" in code
    assert pasted(code)["board"] == qr.Board(place("R1 R2").tiles)


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, CHILDREN], ids=name_of)
def test_every_state_and_view_can_be_pasted(variant):
    for state in sample(testing.states(variant, max_size=8), 30):
        for shown in (state, qr.view(state, 0)):
            code = testing.as_code(shown)
            assert pasted(code, variant)["state"] == shown
            assert all(row in code for row in notation.format_board(state.board).splitlines())


def test_a_plain_position_reads_as_one():
    state = state_of("R1", "R2 B1", "G1", bag="Y1", scores=[1, 0], seat=1)
    assert testing.as_code(state).splitlines() == [
        "state = qr.position(",
        "    qr.TILES,",
        '    board=notation.parse_board("""',
        "           0",
        "        0 R1",
        '    """),',
        "    hands=map(notation.parse_hand, ['R2 B1', 'G1']),",
        "    scores=(1, 0),",
        "    seat=1,",
        "    bag=notation.parse_hand('Y1').tiles,",
        ")",
    ]


@pytest.mark.parametrize(
    "game",
    [
        greedy_game(qr.TILES, 2, seed=1, moves=0),
        greedy_game(qr.CUBES, 3, seed=1, moves=5),
        qr.new_game(qr.TILES, players=2, seed=1, first=1),
        qr.play(qr.resume(state_of("R1", "R2", "G1"), seed=-5), qr.Pass()),
    ],
)
def test_a_game_can_be_pasted(game):
    assert pasted(testing.as_code(game))["game"] == game


def test_a_state_in_the_middle_of_an_exchange_can_be_pasted():
    state = after(state_of("R1", "R2 R3", "G1"), qr.Exchange(tiles("R2 R3")), qr.Drew(tile("B1")))
    assert pasted(testing.as_code(state))["state"] == state


@pytest.mark.parametrize(
    "event",
    [
        *(place("R1 R2"), qr.Exchange(tiles("R1"), unknown=1), qr.Reroll(tiles("R1")), qr.Pass()),
        *(qr.Place({}), qr.Exchange(), qr.Reroll([]), qr.Exchange(unknown=2)),
        *(qr.Drew(None), qr.Drew(tile("R1")), qr.Rolled(tile("R1")), qr.Starts(1)),
    ],
    ids=repr,
)
def test_an_event_can_be_pasted(event):
    assert pasted(testing.as_code(event))["move"] == event


def test_anything_else_is_a_type_error():
    with pytest.raises(TypeError, match="not Tile"):
        testing.as_code(tile("R1"))
