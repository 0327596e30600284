import pytest

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT
from qwirkle_rules import render
from qwirkle_rules.notation import format_board, parse_board
from tests.helpers import board_of, greedy_game, place
from tests.notation.test_kept_sheets import SHEETS


def test_a_grid_keeps_its_coordinates():
    board = board_of("R1@-1,9 R4@0,9 B4@0,10")
    assert format_board(board).split("\n") == [
        "   -1  0",
        " 9 R1 R4",
        "10  . B4",
    ]
    assert parse_board(format_board(board)) == board


@pytest.mark.parametrize("offset", [0, -7, 10**12])
def test_a_whole_game_comes_back_wherever_it_lies(offset):
    played = greedy_game(qr.TILES, 2, seed=1).state.board
    board = qr.Board({(x + offset, y - offset): tile for (x, y), tile in played.items()})
    assert parse_board(format_board(board)) == board


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize("offset", [0, -7, 5000, -(10**12)])
def test_a_picture_comes_back_with_any_highlights(offset, color):
    played = greedy_game(qr.TILES, 2, seed=1, moves=12).state.board
    board = qr.transform(played, shift=(offset, -offset))
    fault = qr.Violation("odd", "Odd.", cells=list(board)[::3])
    marks = {"last": list(board), "candidates": list(qr.open_cells(board)), "violation": fault}
    assert parse_board(render.text(board, color=color, **marks)) == board


@pytest.mark.parametrize("moves", [0, 5, 999])
@pytest.mark.parametrize("variant", [qr.CUBES, PREMIUM_MAT], ids=["cubes", "mat"])
def test_a_picture_of_a_state_comes_back_as_its_board(variant, moves):
    state = greedy_game(variant, 4, seed=1, moves=moves).state
    names = ["R1", "#2", "Bo: 7", "3"]
    drawn = render.text(qr.view(state, 0), color=True, names=names, include=[(-1, -1)])
    assert parse_board(drawn) == parse_board(drawn.encode()) == state.board


def test_a_picture_comes_back_when_its_status_looks_like_a_comment():
    state = greedy_game(qr.TILES, 2, seed=1, moves=2).state
    assert parse_board(render.text(state, names=["#1", "#2"])) == state.board


def test_a_picture_is_read_as_it_is_drawn():
    printed = parse_board((SHEETS / "printed-board.txt").read_bytes())
    assert printed == board_of("R1 R2 R3\n. . B3\n. . G3")
    drawn = render.text(board_of("R1@5,5"), draft=place("R2@4,5"), coordinates=False, color=False)
    assert parse_board(drawn) == board_of("R2 R1")


def test_a_spreadsheet_may_leave_its_empty_cells_blank():
    assert parse_board((SHEETS / "blank-grid.csv").read_bytes()) == board_of("R1 R4 .\n. B4 B5")
    assert parse_board("\tR1\tR4\n\t\tB4") == board_of("R1 R4\n. B4")


def test_an_empty_board_is_no_text():
    assert format_board(qr.Board()) == ""
    assert parse_board(" \n") == qr.Board()


def test_a_grid_without_numbers_starts_at_the_origin():
    typed = "# a corner\r\n. r1 R4 # top\r\n\r\n. . B4".encode("utf-16")
    assert parse_board(typed) == board_of("R1@1,0 R4@2,0 B4@2,1")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("R1 R4\n   B4", 2, "needs 2 cells"),
        ("R1 R9", 1, "'R9' is not a tile"),
        ("0 2\n0 R1 R4", 1, "column numbers must rise"),
        ("0\n1 R1\n0 R4", 3, "row numbers must rise"),
        ("0 1\nR1 R4", 2, "begin with its number"),
        ("R1\nx = label + 100", 1, "no labels"),
        ("0\n0 R1\nx = label + 1\nx = label + 2", 3, "two notes on x"),
        ("R1 R2\nR3 2\nWe won.", 2, "'2' is not a tile"),
        (". " * 501, None, "limit is 500"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_grid_is_refused_with_its_line(text, line, cause):
    with pytest.raises(qr.NotationError, match=cause) as caught:
        parse_board(text)
    assert caught.value.line == line


def test_a_grid_must_be_a_legal_board():
    with pytest.raises(qr.InvalidPositionError, match="not connected"):
        parse_board("R1 . R4")
