import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, BoundedTable, ChildsSeat
from qwirkle_rules import notation, testing
from tests.helpers import reason
from tests.testing.tools import NoSingles, name_of, one_run, pasted, sample

REASONS = {"line_mismatch", "duplicate_in_line", "line_too_long", "gap", "not_straight"}
REASONS |= {"not_connected", "cell_occupied", "not_in_hand", "opening_too_small"}


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "own"),
    [
        (qr.TILES, set()),
        (qr.CUBES, set()),
        (CHILDREN, set()),
        (ChildsSeat(), set()),
        (PREMIUM_MAT, {"off_mat", "misses_start"}),
        (BoundedTable(), {"off_table"}),
        (NoSingles(), {"lonely"}),
    ],
    ids=lambda value: name_of(value) if isinstance(value, qr.Variant) else "",
)
def test_each_reason_of_a_variant_can_be_asked_for(variant, own):
    for name in REASONS | own:
        for state, place in sample(testing.illegal_turns(variant, reason=name), 3):
            assert reason(state, place) == name
            assert notation.loads(notation.dumps(state), variants=[variant]) == state


@pytest.mark.once
def test_one_run_has_every_reason_and_every_length_of_play():
    turns = one_run(testing.illegal_turns, qr.TILES)
    assert {reason(*turn) for turn in turns} == REASONS
    assert {len(place.tiles) for _, place in turns} == {1, 2, 3, 4, 5, 6}
    assert len(set(turns)) > 135


@pytest.mark.once
@pytest.mark.parametrize("name", ["cell_occupied", "line_mismatch", "duplicate_in_line"])
def test_the_fault_is_at_any_piece_of_the_play(name):
    blamed = set()
    for state, place in sample(testing.illegal_turns(reason=name), 100):
        cells = [cell for cell, _ in place.tiles]
        blamed |= {cells.index(cell) for cell in qr.check(state, place).cells if cell in cells}
    assert blamed >= {0, 1, 2, 3, 4}


@pytest.mark.parametrize("name", ["gap", "not_straight", "not_connected"])
def test_a_play_of_the_wrong_shape_makes_only_good_lines(name):
    for state, place in sample(testing.illegal_turns(reason=name), 20):
        grid = dict(state.board) | dict(place.tiles)
        for (x, y), tile in place.tiles:
            for other in filter(
                None, map(grid.get, [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
            ):
                assert (tile.color is other.color) != (tile.shape is other.shape)


def test_an_illegal_turn_can_be_pasted():
    for state, place in sample(testing.illegal_turns(), 10):
        names = pasted(f"{testing.as_code(state)}\n{testing.as_code(place)}")
        assert (names["state"], names["move"]) == (state, place)


@pytest.mark.parametrize(
    ("variant", "name", "error", "words"),
    [
        (qr.TILES, "gaps", qr.QwirkleError, "Did you mean 'gap'?"),
        (BoundedTable(), "of_table", qr.QwirkleError, "Did you mean 'off_table'?"),
        (BoundedTable(), "", qr.QwirkleError, "They are line_mismatch, .*, off_table"),
        (qr.TILES, "off_mat", qr.QwirkleError, "tiles/1 leave no way to build .* 'off_mat'"),
        (qr.TILES, "bag_too_small", qr.QwirkleError, "use illegal_moves"),
        (qr.TILES, 3, TypeError, "reason must be a str"),
        ("gap", None, TypeError, "variant must be a Variant"),
    ],
)
def test_a_bad_argument_is_refused_at_once(variant, name, error, words):
    with pytest.raises(error, match=words):
        testing.illegal_turns(variant, reason=name)
