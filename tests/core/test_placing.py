"""Lines, placing and scoring, on a board alone."""

import pytest

import qwirkle_rules as qr
from tests.core.boards import moved, staircase
from tests.helpers import board_of, pieces, place, tiles


def refusal(board, play):
    violation = qr.check_placement(board_of(board), place(play))
    return violation.reason, violation.cells, violation.tiles, violation.message


def points(board, play):
    return qr.score(board_of(board), place(play)).total


def test_the_rulebook_example():
    turns = {
        "R6@0,0 R3@0,1 R1@0,2": 3,
        "R4@0,3 B4@1,3 P4@2,3": 7,
        "B1@1,2": 4,
        "G6@-1,0 G3@-1,1": 6,
        "G5@-1,-1 G1@-1,2": 7,
        "O4@3,3 R4@3,4": 6,
        "O5@-3,-1 Y5@-2,-1": 3,
        "O2@-3,0 O3@-3,1": 3,
        "Y3@-2,1 Y1@-2,2": 10,
        "R5@0,-1": 9,
        "O2@-1,4 R2@0,4 B2@1,4": 18,
        "Y4@4,3 B4@4,4": 9,
    }
    state = qr.new_state(qr.TILES, players=4, first=0)
    for number, (play, expected) in enumerate(turns.items()):
        while state.phase is qr.Phase.DRAW:
            state = qr.apply(state, qr.Drew(None))
        assert state.seat == number % 4
        assert qr.score(state.board, place(play)).total == expected
        state = qr.apply(state, place(play))
    assert state.scores == (20, 22, 25, 18)


def test_a_gap_in_the_play_is_refused():
    assert refusal("R1@0,0 R4@0,1 R3@1,1 R6@2,1 R5@2,0", "B1@-1,0 B5@3,0") == (
        "gap",
        ((1, 0),),
        tuple(tiles("B1 B5")),
        "The play leaves (1, 0) empty, between its pieces at (-1, 0) and (3, 0).",
    )


def test_a_gap_in_a_column_is_found_however_wide():
    assert refusal("R1@0,0 R2@0,1", f"R3@0,-1 R4@0,{10**12}")[:2] == ("gap", ((0, 2),))


def test_a_play_may_straddle_old_tiles():
    assert points("R1 R4", "R5@-1,0 R6@2,0") == 4
    assert place("R5@-1,0 R6@2,0") in qr.placements(board_of("R1 R4"), tiles("R5 R6"))


def test_tiles_beyond_the_end_of_a_play_count():
    assert refusal("R1@0,0 R4@0,1 R3@1,1 R6@2,1 R1@2,0", "R5@1,0") == (
        "duplicate_in_line",
        ((0, 0), (2, 0)),
        tuple(tiles("R1")),
        "The red circle at (2, 0) would be the second red circle in its row.",
    )


def test_the_new_piece_is_blamed_for_a_duplicate():
    message = "The red circle at (0, -1) would be the second red circle in its column."
    assert refusal("R1", "R1@0,-1")[3] == message


def test_standing_alone_in_one_direction_earns_nothing():
    assert points("R1 R4", "R5@2,0") == 3


def test_only_a_lone_opening_tile_scores_one():
    lone = qr.LineScore(cells=((4, 5),), points=1, is_qwirkle=False)
    assert qr.score(qr.Board(), place("R1@4,5")) == qr.Score(lines=(lone,))
    assert points("", "R1 R2") == 2


def test_diagonal_contact_does_not_count():
    assert refusal("R1", "R4@1,1") == (
        "not_connected",
        ((1, 1),),
        tuple(tiles("R4")),
        "A play must touch a piece on the board along an edge.",
    )


def test_a_play_may_be_joined_by_cross_lines_only():
    assert points("R1 R4", "B1@0,1 B4@1,1") == 6
    assert place("B1@0,1 B4@1,1") in qr.placements(board_of("R1 R4"), tiles("B1 B4"))


def test_one_tile_plays_are_listed_once():
    plays = qr.placements(board_of("R1@0,0 R4@1,0 R4@0,1"), tiles("R1 R1"))
    assert plays == [place("R1@-1,1"), place("R1@1,-1"), place("R1@1,1")]


@pytest.mark.parametrize(
    "turn",
    [
        lambda x, y: (x, y),
        lambda x, y: (y, x),
        lambda x, y: (-x, -y),
        lambda x, y: (x + 10**12, y - 10**12),
    ],
    ids=["wide", "tall", "backward", "far off"],
)
def test_no_play_is_missed_on_a_long_board(turn):
    home = qr.Board(staircase(108))
    assert len({x for x, _ in home}) == 91
    hand = tiles("R1 P1 O1")
    plays = qr.placements(home, hand)
    assert place("R1@90,18") in plays
    assert place("P1@0,-1") in plays
    expected = {qr.Place(moved(play.tiles, turn)) for play in plays}
    assert set(qr.placements(qr.Board(moved(home, turn)), hand)) == expected


def test_an_occupied_cell_is_refused():
    assert refusal("R1 R2", "R3@0,0 R4@1,0 R5@2,0") == (
        "cell_occupied",
        ((0, 0), (1, 0)),
        tuple(tiles("R3 R4")),
        "The red circle already lies at (0, 0).",
    )


def test_a_play_lies_in_one_line():
    assert refusal("R1", "R2@1,0 R3@0,1") == (
        "not_straight",
        ((0, 1), (1, 0)),
        tuple(tiles("R2 R3")),
        "The pieces of a play must all go in one row or one column.",
    )


def test_a_line_is_at_most_six_long():
    assert refusal("R1 R2 R3 R4 R5 R6", "R1@6,0") == (
        "line_too_long",
        tuple((x, 0) for x in range(7)),
        tuple(tiles("R1 R1 R2 R3 R4 R5 R6")),
        "The row from (0, 0) to (6, 0) would be 7 long, and a line holds at most 6.",
    )


def test_a_line_is_one_color_or_one_shape():
    assert refusal("R1 R2", "B1@-1,0") == (
        "line_mismatch",
        ((-1, 0), (1, 0)),
        tuple(tiles("R2 B1")),
        "The blue circle at (-1, 0) would share a row with the red cross at (1, 0), "
        "but matches neither its color nor its shape.",
    )


def test_two_runs_that_a_piece_joins_must_agree():
    board = """
        R2 .  B1
        R3 .  B3
        R4 G4 B4
    """
    assert refusal(board, "R1@1,0")[0] == "line_mismatch"
    assert place("R1@1,0") not in qr.placements(board_of(board), tiles("R1"))


def test_a_duplicate_is_reported_before_a_mismatch_in_another_line():
    assert refusal("B2 B1\n. R1", "B2@0,1")[0] == "duplicate_in_line"


def test_an_empty_play_is_refused():
    assert refusal("R1", "") == ("empty_move", (), (), "A play needs at least one piece.")


def test_a_qwirkle_scores_twelve_and_a_piece_counts_in_both_lines():
    board = """
        .  .  .  .  .  B6
        .  .  .  .  B5 B1
        R1 R2 R3 R4 R5
    """
    assert refusal(board, "R6@5,2")[0] == "line_mismatch"
    score = qr.score(board_of(board.replace("B1", "B6").replace("B6", ".", 1)), place("R6@5,2"))
    assert score.total == 14
    assert score.lines == (
        qr.LineScore(cells=tuple((x, 2) for x in range(6)), points=12, is_qwirkle=True),
        qr.LineScore(cells=((5, 1), (5, 2)), points=2, is_qwirkle=False),
    )


def test_scoring_an_illegal_play_raises():
    with pytest.raises(qr.IllegalMoveError, match="must touch") as caught:
        points("R1", "R2@5,5")
    assert caught.value.violation.reason == "not_connected"


def test_the_order_of_a_plays_pieces_never_matters():
    assert place("R5@-1,0 R6@2,0") == place("R6@2,0 R5@-1,0")


def test_the_opening_may_go_anywhere_in_either_direction():
    assert points("", "R1@7,-3 R2@7,-2") == points("", "R1@-9,4 R2@-8,4") == 2


def test_openings_are_listed_from_the_origin_rightward_in_every_order():
    expected = ["R1", "R1 R2", "R2", "R2 R1", "B5"]
    assert qr.placements(qr.Board(), tiles("R1 R2 B5")) == [place(row) for row in expected]


def test_placements_are_sorted_by_their_tiles():
    plays = qr.placements(qr.Board(pieces("R1 R4\nB1")), tiles("R2 R3 B4 G1 G4"))
    assert list(plays) == sorted(set(plays), key=lambda play: play.tiles)


def test_a_play_cannot_name_a_cell_twice():
    with pytest.raises(qr.IllegalMoveError) as caught:
        qr.Place(zip([(1, 2), (1, 2)], tiles("R1 R2"), strict=True))
    violation = caught.value.violation
    assert (violation.reason, violation.cells) == ("cell_occupied", ((1, 2),))


def test_every_line_of_a_board_is_checked():
    with pytest.raises(qr.InvalidPositionError, match=r"at \(2, 1\) would be the second"):
        board_of("R1 R2 R3\n.  G2 G2")


def test_a_column_that_is_too_long_is_called_a_column():
    message = refusal("R1\nR2\nR3\nR4\nR5\nR6", "R1@0,6")[-1]
    assert message.startswith("The column from (0, 0) to (0, 6) would be 7 long")
