"""Lines, open cells, and new boards from old ones."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, TWO_SETS, BoundedTable
from qwirkle_rules import testing
from qwirkle_rules._model.lines import lines_through
from tests.core.boards import LARGEST_TILES, staircase
from tests.helpers import board_of, place, tile, tiles


def test_lines_are_the_rows_and_then_the_columns_with_what_they_lack():
    board = board_of("""
        R1 R4 R2
        .  B4
        .  G4 G5
    """)
    assert [(line.cells[0], line.tiles, line.missing) for line in qr.lines(board)] == [
        ((0, 0), tuple(tiles("R1 R4 R2")), tuple(tiles("R3 R5 R6"))),
        ((1, 2), tuple(tiles("G4 G5")), tuple(tiles("G1 G2 G3 G6"))),
        ((1, 0), tuple(tiles("R4 B4 G4")), tuple(tiles("O4 Y4 P4"))),
    ]
    assert qr.lines(board_of("R1")) == qr.lines(qr.Board()) == []


@given(testing.boards(max_size=40))
def test_the_kernel_finds_the_lines_that_the_plain_reading_does(board):
    assert {line.cells for line in qr.lines(board)} == set(lines_through(board, board.keys()))
    for line in qr.lines(board):
        assert attrs.evolve(line) == line
        assert line.tiles == tuple(board[cell] for cell in line.cells)


@pytest.mark.parametrize(
    ("cells", "codes"),
    [
        ([(0, 0)], "R1"),
        ([(0, 0), (2, 0)], "R1 R2"),
        ([(0, 0), (1, 0)], "R1 B2"),
        ([(0, 0)], "R1 R2"),
    ],
)
def test_what_is_no_line_is_refused(cells, codes):
    with pytest.raises(qr.InvalidPositionError):
        qr.Line(cells=cells, tiles=tiles(codes))


def test_a_dead_cell_is_open_to_no_tile():
    cells = qr.open_cells(board_of("R1 R2 R3\nB1 .  G3"))
    assert (cells[1, 1], cells[3, 0]) == ((), tuple(tiles("R4 R5 R6")))
    assert qr.open_cells(qr.Board()) == {}


@pytest.mark.parametrize("variant", [None, CHILDREN, BoundedTable(reach=2)])
@given(data=st.data())
def test_open_cells_take_just_the_tiles_that_may_be_placed_there(variant, data):
    board = data.draw(testing.boards(variant or qr.TILES, min_size=1, max_size=8))
    sides = ((1, 0), (0, 1), (-1, 0), (0, -1))
    beside = {(x + dx, y + dy) for x, y in board for dx, dy in sides} - set(board)
    cells = qr.open_cells(board, variant=variant)
    assert list(cells) == sorted(beside)
    cell = data.draw(st.sampled_from(list(cells)))
    faults = {
        t: qr.check_placement(board, qr.Place({cell: t}), variant=variant) for t in qr.ALL_TILES
    }
    assert cells[cell] == tuple(face for face, fault in faults.items() if not fault)


def test_placed_returns_the_new_board_or_says_why_not():
    assert qr.placed(board_of("R1"), place("R2@1,0")) == board_of("R1 R2")
    assert qr.placed(qr.Board(), place("R1@900,5 R2@900,6")) == board_of("R1@900,5 R2@900,6")
    for text, variant in [
        ("R1@1,0", None),
        ("R2@1,0", BoundedTable(reach=0)),
        ("R6@1,0", CHILDREN),
    ]:
        with pytest.raises(qr.IllegalMoveError):
            qr.placed(board_of("R1"), place(text), variant=variant)


def test_placed_stops_at_the_largest_board():
    with pytest.raises(qr.InvalidPositionError, match="at most 432"):
        qr.placed(qr.Board(staircase(432)), place("R1@360,72"), variant=LARGEST_TILES)


def test_transform_mirrors_then_turns_clockwise_then_shifts():
    move = place("R1@2,1")
    assert qr.transform(move, mirror=True) == place("R1@-2,1")
    assert qr.transform(move, quarter_turns=1) == qr.transform(move, quarter_turns=-3)
    assert qr.transform(move, quarter_turns=1) == place("R1@-1,2")
    assert qr.transform(move, mirror=True, quarter_turns=1, shift=(10, 20)) == place("R1@9,18")


def test_a_relabelling_that_breaks_a_line_is_refused():
    assert qr.transform(board_of("R1 R2"), tiles={tile("R1"): tile("B2")}) == board_of("B2 R2")
    with pytest.raises(qr.InvalidPositionError, match="matches neither"):
        qr.transform(board_of("R1 R2"), tiles={tile("R1"): tile("B1")})


@given(
    testing.boards(min_size=1, max_size=30),
    st.lists(testing.tiles(), max_size=4),
    st.fixed_dictionaries(
        {
            "quarter_turns": st.integers(),
            "mirror": st.booleans(),
            "shift": st.tuples(st.integers(), st.integers()),
        }
    ),
    st.permutations(range(6)),
)
def test_scores_survive_shifts_rotations_mirrors_and_new_colors(board, hand, motion, colors):
    paint = {t: qr.ALL_TILES[6 * colors[t.index // 6] + t.index % 6] for t in qr.ALL_TILES}

    def image(value):
        return qr.transform(value, **motion, tiles=paint)

    def points(board, hand):
        state = qr.position(TWO_SETS, board=board, hands=[hand, qr.Hand(unknown=6)])
        return {play.place: play.points for play in qr.best_plays(state)}

    expected = {image(play): n for play, n in points(board, hand).items()}
    assert points(image(board), map(paint.get, hand)) == expected
