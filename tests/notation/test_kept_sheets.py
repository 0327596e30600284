"""Sheets as people keep them: ordinary words, headers, points, resignations and late starts."""

from pathlib import Path

import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT
from qwirkle_rules import notation, render
from tests.helpers import board_of, greedy_game

SHEETS = Path(__file__).parent / "sheets"
BOARD = board_of("R1 R2 R3 R4\n. . B3 .\n. . G3 .")
TURNS = "Ada: R1@0,0 R2@1,0 / Bo: R3@2,0 / Ada: R4@3,0"
LATE = "board: / R1 R2 R3 / Bo: R4@3,0 / Ada: R5@4,0"


def sheet(text, **more):
    return notation.parse_sheet(text.replace(" / ", "\n"), **more)


def refused_line(text, cause):
    with pytest.raises(qr.NotationError, match=cause) as caught:
        notation.parse_sheet(text)
    return caught.value.line


def standing(text):
    read = sheet(text)
    return dict(zip(read.names, read.state.scores, strict=True))


@pytest.mark.parametrize(
    ("file", "title", "written"),
    [
        ("words.txt", None, [None] * 6),
        ("headers.txt", "Event: Club night Date: 2026-05-01 Place: The library Table: 3", None),
        ("points.txt", None, [2, 4, 3, None, 4]),
        ("rows.csv", None, [2, 3, 3, 0, 4]),
        ("rows-semicolons.csv", "Club night", None),
        ("columns.tsv", None, None),
        ("one-column.csv", None, None),
        ("joined-late.txt", None, [None] * 3),
    ],
)
def test_one_game_reads_the_same_in_every_form(file, title, written):
    read = notation.parse_sheet((SHEETS / file).read_bytes())
    assert (read.names, read.state.scores, read.state.bag_size) == (("Ada", "Bo"), (9, 3), 90)
    assert (read.state.board, read.title) == (BOARD, title)
    assert [row.written for row in read.rows] == (written or [None] * 5)


@pytest.mark.parametrize(
    "points",
    [" 4", " = 4", "=4", " +4", "+4", " (4)", " [4 pts]", " 4 points.", ", 4", " - 4", " for 4"],
)
def test_points_may_be_written_in_many_ways(points):
    [row] = sheet(f"Ada: R1@0,0 R2 at (1, 0){points} # a note").rows
    assert (row.move, row.points, row.written) == (notation.parse_move("R1@0,0 R2@1,0"), 2, 4)


@pytest.mark.parametrize(
    ("move", "written"), [("R3@2, +0", None), ("swap 2", None), ("swap 2 0", 0), ("pass = 1", 1)]
)
def test_a_moves_own_number_is_not_its_points(move, written):
    assert sheet(f"Ada: R1@0,0 R2@1,0 / Bo: {move}").rows[1].written == written


@pytest.mark.parametrize("heading", ["Round 2", "ROUND 2:", "--- Round 2 ---", "Turn 3 # tea"])
def test_a_round_may_have_a_heading(heading):
    text = f"Round 1 / Ada: R1@0,0 / Bo: R2@1,0 / {heading} / Ada: R3@2,0 / Round 2: Bo: pass"
    assert (standing(text), sheet(text).title) == ({"Ada": 4, "Bo": 2}, None)


@pytest.mark.parametrize(("totals", "written"), [("Bo 3, Ada 6", [2, 3, 4]), ("7, 3", [2, 3, 5])])
def test_totals_under_the_turns_are_checked(totals, written):
    rows = sheet(f"{TURNS} / Total: {totals}").rows
    assert [row.written or row.points for row in rows] == written


@pytest.mark.parametrize("dash", ["-", "\u2014", "-- = 0"])
def test_a_dash_is_a_pass(dash):
    assert sheet(f"{TURNS} / Bo: {dash}").rows[-1].move == qr.Pass()


def test_a_title_may_have_any_number_of_lines():
    read = notation.parse_sheet((SHEETS / "titles.txt").read_bytes())
    assert (read.title, read.state.scores) == ("Ice Cube Club Weather: rain", (2, 3))
    assert sheet(f"a / b / c / d / {TURNS}").title == "a b c d"


def test_headers_may_be_many_and_may_look_like_tiles():
    headers = ["Place: Room B2", "Date: May 1, 26", *(f"Prize {n}: a cake" for n in range(9))]
    assert sheet(" / ".join([*headers, TURNS])).title == " ".join(headers)
    assert sheet("Event: Club night / Ada: R1@0,0").state.scores == (1, 0)


@pytest.mark.parametrize("name", ["Date", "Board", "Scores", "Hands", "Round 1", "Smith; J", '"Al'])
def test_a_player_may_have_a_name_that_means_something_else(name):
    assert standing(TURNS.replace("Ada", name)) == {name: 6, "Bo": 3}


@pytest.mark.parametrize(
    "title",
    ["Round 1", "Board: 3", "board:", "Result: Ada 120, Bo 98", "Theme: swap 2", '"Us"', "A;B;C"],
)
def test_a_title_may_look_like_something_else(title):
    read = sheet(f"{title} / {TURNS}")
    assert (read.title, read.state.scores) == (title, (6, 3))


@pytest.mark.parametrize(
    ("text", "names", "resigned", "winners"),
    [
        ("Ada: R1@0,0 / Bo: resigns", "Ada Bo", (1,), (0,)),
        ("Ada: R1@0,0 / Bo: R2@1,0 / Bo: Resigned.", "Ada Bo", (1,), (0,)),
        ("Ada: R1@0,0 / Bo: pass / Ada: resigns / Cy: pass / Bo: pass", "Ada Bo Cy", (0,), None),
        ("Ada: R1@0,0 / Bo: pass / Cy: resigns / Ada: pass / Bo: pass", "Ada Bo Cy", (2,), None),
        ("Cy: resigns / Ada: R1@0,0 / Bo: pass / Ada: pass", "Cy Ada Bo", (0,), None),
        ("players: 3 / Cy: resigns / Ada: R1@0,0 / Bo: pass / Ada: pass", "Cy Ada Bo", (0,), None),
        ("players: Ada, Bo, Cy / Ada: resigns / Bo: R1@0,0 / Cy: pass", "Ada Bo Cy", (0,), None),
        (
            "variant: cubes / A: R1@0,0 R2@1,0 / B: reroll G1 / B: resigns / C: R3@2,0",
            "A B C",
            (1,),
            None,
        ),
    ],
)
def test_anyone_may_resign_on_any_turn(text, names, resigned, winners):
    read = sheet(text)
    ended = qr.outcome(read.state)
    assert (read.names, read.state.resigned) == (tuple(names.split()), resigned)
    assert (ended and ended.winners) == winners
    assert [row.move for row in read.rows if row.seat in resigned][-1] == qr.Resign(*resigned)


@pytest.mark.parametrize(
    "above",
    [
        "players: Ada, Bo / scores: 2, 3",
        "players: Ada, Bo / Scores: Bo: 3; ada: 2",
        "scores: Ada 2, Bo 3",
        "scores: 3 2",
    ],
)
def test_a_game_may_be_joined_on_anyones_turn(above):
    assert standing(f"{above} / {LATE}") == {"Ada": 7, "Bo": 7}


def test_a_board_may_stand_alone_with_its_labels_or_on_a_mat():
    alone = sheet("board: / 5 6 / -1 R1 R2* / scores: 1, 2, 3").state
    assert (alone.board, alone.scores) == (board_of("R1@5,-1 R2@6,-1"), (1, 2, 3))
    assert standing(LATE) == {"Bo": 4, "Ada": 5}
    game = greedy_game(PREMIUM_MAT, 2, seed=1, moves=6)
    drawn = render.text(game.state, color=False)
    assert sheet(f"scores: 1, 2 / board: / {drawn}", default=PREMIUM_MAT).state.board == (
        game.state.board
    )


def test_a_game_joined_with_an_empty_bag_needs_the_size_of_each_hand():
    game = greedy_game(qr.TILES, 2, seed=1)
    last = qr.history(game)[-1]
    scores, hands = (
        ", ".join(map(str, numbers))
        for numbers in (last.before.scores, map(len, last.before.hands))
    )
    text = (
        f"players: 0, 1 / scores: {scores} / board: / {notation.format_board(last.before.board)}"
        f" / {last.seat}: {notation.format_move(last.move)}"
    )
    with pytest.raises(qr.NotationError, match=r"^Line 3: .*'hands: Anna 6, Chris 4'"):
        sheet(text)
    assert qr.outcome(sheet(f"hands: {hands} / {text}").state) == qr.outcome(game.state)


def test_the_default_rules_yield_to_those_that_the_sheet_names():
    assert sheet(f"Cubes night / {TURNS}", default=qr.CUBES).state.variant == qr.CUBES
    assert sheet(f"variant: tiles / {TURNS}", default=CHILDREN).state.variant == qr.TILES


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Ada: R1@0,0 / Bo: exchange R1 2", 2, "could count tiles or points"),
        ("Ada: R1@0,0 1 1", 1, "cannot be read"),
        ("Ada: R1@0,0 = 1.5", 1, "cannot be read"),
        ("Ada: R1@0,0,1", 1, "cannot be read"),
        (f"{TURNS} / Cy: resigns", 4, "'Cy' is not among the players"),
        ("Cy: resigns / Anna: R1@0,0 / Bo: pass / Ana: pass", 4, "could be 'Anna' again"),
        ("Ada: R1@0,0 / Bob: pass / Bobb: resigns", 3, "could be 'Bob' again"),
        (f"{TURNS} / Date: Friday", 4, "cannot be read"),
        ("Ada: R1@0,0 = 1+1", 1, r"'= 1\+1' .* one whole number"),
        ("board: / R1 / scores: Ada 1, Bo 0 / Bo: swops 2 / Ada: pass", 4, "cannot be read"),
        (f"Event: R1@0,0 R2 / {TURNS}", 1, "cannot be read"),
        (f"scores: 2, 3 / {TURNS}", 1, "needs a grid"),
        (f"R1 R2 / {TURNS}", 1, "under a line 'board:'"),
        (f"{TURNS} / board: / R1", 4, "above the first turn"),
        (f"board: / R1 / {LATE}", 3, "only once"),
        (f"players: Ada, Bo / scores: 1, 2, 3 / {LATE}", 2, "as many numbers, not 3"),
        (f"players: Ada, Bo / scores: Ada 1, Cy 2 / {LATE}", 2, "'Cy' is not among"),
        (f"scores: two, 3 / {LATE}", 1, "'two' cannot be read"),
        (f"Score: 2-3 / {LATE}", 1, "Give the scores so far"),
        ("board: / R1 / > Ada 1 ?? / Bo 0 ?? / Ada to move.", 3, "players' lines"),
        ("board: / R1 R2 / . R9", 3, "'R9' is not a tile"),
        ("# Late / board: / R1 . R2", 2, "not connected"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line_and_cause(text, line, cause):
    assert refused_line(text.replace(" / ", "\n"), cause) == line


@pytest.mark.parametrize("above", ["Mum 10, Dad 12", "So far - Mum 10, Dad 12"])
def test_scores_without_their_label_are_not_taken_for_a_title(above):
    below = "\nboard:\nR1 R2\nDad: R3@2,0\nMum: R4@3,0\n"
    with pytest.raises(qr.NotationError, match="Give the scores so far"):
        notation.parse_sheet(above + below)
    assert notation.parse_sheet("scores: Mum 10 and Dad 12" + below).state.scores == (14, 15)
