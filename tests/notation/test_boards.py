import pytest

import qwirkle_rules as qr
from qwirkle_rules.notation import format_board, parse_board
from tests.helpers import board_of, greedy_game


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
