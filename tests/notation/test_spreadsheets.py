import csv
import io

import pytest

import qwirkle_rules as qr
from qwirkle_rules.notation import parse_sheet
from tests.notation.test_kept_sheets import SHEETS, refused_line

ONE, TWO, THREE = "R1@0,0 R2@1,0", "red diamond at 2,0", "R4@3,0"
ROWS = [["Ada", ONE], ["Bo", TWO], ["Ada", "swap 2"], ["Bo", THREE]]
COLUMNS = [[ONE, TWO], ["swap 2", THREE]]
POINTS = [2, 3, 0, 4]
SCORED = [[*row, points] for row, points in zip(ROWS, POINTS, strict=True)]
SCORED_COLUMNS = [[ONE, 2, TWO, "3,0"], ["swap 2", 0, THREE, "4.0"]]


def saved(rows, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    width = max(map(len, rows))
    file = io.StringIO()
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(padded)
    return file.getvalue()


def numbered(rows):
    return [[number, *row] for number, row in enumerate(rows, start=1)]


SCORED_HEADER = ["Round", "Ada", "Points", "Bo", "Points"]
SCORED_ROUNDS = numbered(SCORED_COLUMNS)
LAYOUTS = {
    "rows": ROWS,
    "rows with a header": [["Player", "Move"], *ROWS],
    "rows with a title": [["Club night"], ["Date", "1.5.2026"], [], ["Name", "Move"], *ROWS, []],
    "rows with settings": [["variant", "tiles"], ["players:", "Ada", "Bo"], *ROWS],
    "rows in another order": [["Move", "Player"], *(row[::-1] for row in ROWS)],
    "rows with a header in German": [["Nr", "Spieler", "Zug"], *numbered(ROWS)],
    "rows numbered ahead": [["#", "Player", "Move"], *numbered([*ROWS, [], []])],
    "rows with rounds": [["Round 1"], *ROWS[:2], ["# tea"], ["Round 2"], *ROWS[2:]],
    "rows with notes": [["Player", "Move", "Notes"], *([*row, 'R5@4,0\n"!"'] for row in ROWS)],
    "rows with a margin": [["", *row] for row in ROWS],
    "rows with points": numbered(SCORED),
    "rows with points and a header": [["Who", "Play", "Score"], *SCORED],
    "columns": [["Ada", "Bo"], *COLUMNS],
    "columns with a title": [["Club night"], [], ["Round", "Ada", "Bo"], *numbered(COLUMNS)],
    "columns staggered": [["Bo", "Ada"], ["", ONE], [TWO, "swap 2"], [THREE]],
    "columns with points": [["Ada", "Points", "Bo", ""], *SCORED_COLUMNS],
    "columns with points and two headers": [
        ["Ada", "", "Bo"],
        ["Move", "Points", "Move", "Points"],
        *SCORED_COLUMNS,
    ],
    "columns with two headers in German": [["Ada", "Bo"], ["Zug", "Zug"], *COLUMNS],
    "columns with a title beside its label": [["Event", "Party"], ["Ada", "Bo"], *COLUMNS],
    "columns with the header again": [["Ada", "Bo"], COLUMNS[0], ["Ada", "Bo"], COLUMNS[1]],
    "columns with dashes": [["Bo", "Ada"], ["-", ONE], [TWO, "-"], [THREE]],
    "rows with names filled down": [*ROWS, ["Ada"], ["Bo"]],
    "rows with points in brackets": [[*row[:2], -row[2]] for row in SCORED],
    "rows with points as exponents": [[*row[:2], f"{row[2]:.2E}"] for row in SCORED],
    "rows with points and their sum": [*SCORED, ["Total", "", 9]],
    "rows with points and their sums": [*SCORED, ["Ada", "Total", 2], ["Bo", "Total", 7]],
    "columns with points and their sums": [["Ada", "", "Bo"], *SCORED_COLUMNS, ["", 2, "", 7]],
    "rows with names and numbers filled down": [*numbered([*ROWS, ["Ada"], ["Bo"], []])],
    "rows with points, spare names and a sum": [*SCORED, ["Ada"], ["Bo"], ["Total", "", 9]],
    "rows with a play in a note": [
        ["Player", "Move", "Notes"],
        *([*row, "better: R5@4,0"] for row in ROWS),
    ],
    "columns after their notes": [["Notes", "Ada", "Bo"], ["", *COLUMNS[0]], ["# !", *COLUMNS[1]]],
    "rows after their notes": [
        ["Notes", "Player", "Move"],
        ["# Friday"],
        ["", "# Ada", THREE],
        ["# !", *ROWS[0]],
        *(["", *row] for row in ROWS[1:]),
    ],
    "rows beside an empty column": [["Player", "Move", "Cubes left"], *ROWS],
    "columns beside empty ones": [["Ada", "Bo", "Winner", 2026], *COLUMNS],
    "columns with points and a sum in German": [
        SCORED_HEADER,
        *SCORED_ROUNDS,
        ["Summe", "", 2, "", 7],
    ],
    "columns numbered from 0": [["Round", "Ada", "Bo"], [0], *numbered(COLUMNS)],
    "one column with a margin": [["", f"{name}: {move}"] for name, move in ROWS],
    "one column": [["players: Ada, Bo"], [], *([f"{name}: {move}"] for name, move in ROWS)],
}


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_spreadsheet_reads_the_same_in_any_layout(layout, delimiter, quoting):
    sheet = parse_sheet(saved(LAYOUTS[layout], delimiter, quoting))
    assert dict(zip(sheet.names, sheet.state.scores, strict=True)) == {"Ada": 2, "Bo": 7}
    assert [row.written for row in sheet.rows] == (POINTS if "points" in layout else [None] * 4)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_move_may_have_a_line_break_in_its_cell(delimiter):
    rows = [["Ada", "Bo"], [ONE.replace(" ", "\n"), TWO]]
    assert parse_sheet(saved(rows, delimiter)).state.scores == (2, 3)


@pytest.mark.parametrize(
    "rows",
    [
        [["Ada", "Bo"], ["missing:", 1], ["Move", "Move"], *COLUMNS],
        [["Ada", "Bo", "", "missing: 1"], *COLUMNS],
        [["Ada", "Bo", "missing", 1], *COLUMNS],
        [["Player", "Move", "Notes", "missing:", 1], *ROWS],
    ],
)
def test_a_setting_among_the_headings_is_obeyed(rows):
    assert parse_sheet(saved(rows)).state.bag_size == 108 - 12 - 4 - 1


def test_a_last_row_of_running_totals_is_checked():
    rows = [["Ada", "Total", "Bo", "Total"], [ONE, 2, TWO, 3], ["", 2, "", 8]]
    assert [row.written for row in parse_sheet(saved(rows)).rows] == [2, 8]


def test_columns_say_who_plays():
    assert parse_sheet(saved(COLUMNS)).names == ("Player 1", "Player 2")
    assert parse_sheet(saved([["Date", "Board"], *COLUMNS])).names == ("Date", "Board")
    assert parse_sheet(saved([["Round", 1, 2, 3], [1, ONE, TWO]])).names == ("1", "2", "3")
    assert parse_sheet(saved([["Ada", "Bo", "Variant", "cubes"], [ONE]])).state.variant == qr.CUBES
    assert parse_sheet(saved([[1, 2], ["Move", "Move"], *COLUMNS])).names == ("1", "2")
    waiting = parse_sheet(saved([["Smith, J", "Total", "Cy"], [ONE, TWO]]))
    assert (waiting.names, waiting.state.seat) == (("Smith, J", "Total", "Cy"), 2)


@pytest.mark.parametrize("names", [("P1", "P2"), ("#red", "#blue")])
def test_a_player_may_head_a_column_like_a_tile_or_a_comment(names):
    sheet = parse_sheet(saved([names, *COLUMNS]))
    assert (sheet.names, sheet.state.scores) == (names, (2, 7))


@pytest.mark.parametrize("file", ["totals-row.csv", "filled-down.csv"])
def test_sums_below_the_last_turn_are_no_turns(file):
    sheet = parse_sheet((SHEETS / file).read_bytes())
    assert (sheet.state.scores, [row.written for row in sheet.rows]) == ((6, 3), [2, 3, 4])


@pytest.mark.parametrize(
    ("first", "sums", "written"),
    [(2, (2, 8), [2, 3, 0, 5]), (3, (3, 7), [3, 3, 0, 4]), (3, (2, 7), [3, 3, 0, 4])],
    ids=["in the sum", "carried into it", "put right in it"],
)
def test_a_slip_shows_once_beside_a_row_of_totals(first, sums, written):
    rows = [[ONE, first, TWO, 3], SCORED_COLUMNS[1], ["Total", sums[0], "", sums[1]]]
    sheet = parse_sheet(saved([["Ada", "Points", "Bo", "Points"], *rows]))
    assert [row.written for row in sheet.rows] == written


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("turns", [[], [["Ada", "R3@7,1"]]])
def test_a_numbered_grid_may_have_blank_cells(delimiter, turns):
    grid = [["", 5, 6], [1, "R1", "R2"], [2, "", "B2"]]
    state = parse_sheet(
        saved([["scores:", "20,00", 30], ["board:"], *grid, *turns], delimiter)
    ).state
    assert (state.board[6, 2].code, len(state.board), state.scores[1]) == ("B2", 3 + len(turns), 30)


def test_a_row_has_the_line_on_which_it_starts():
    sheet = parse_sheet("sep=;\n" + saved(LAYOUTS["rows with notes"], ";"))
    assert ([row.line for row in sheet.rows], sheet.title) == ([3, 5, 7, 9], None)


def test_a_board_may_have_a_cell_for_each_tile():
    above = [["scores", 2, 3], ["board:"], ["R1", "R2"], ["", "B2"], ["Ada", "Bo"]]
    assert parse_sheet(saved([*above, ["B3@2,1", "R3@2,0"]])).state.scores == (4, 8)


@pytest.mark.parametrize(
    ("totals", "written"),
    [([2, 3, 2, 7], POINTS), ([2, 4, "", 8], [2, 4, None, 4]), ([2, 4, 2, 7], [2, 4, 0, 4])],
    ids=["right", "carried on", "put right"],
)
def test_a_slip_in_a_running_total_shows_once(totals, written):
    rows = [[*row, total] for row, total in zip(ROWS, totals, strict=True)]
    sheet = parse_sheet(saved([["Player", "Move", "Total"], *rows]))
    assert [row.written for row in sheet.rows] == written


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (saved([["Ada", "no idea"], *ROWS[1:]]), 1, "cannot be read"),
        (saved([["Player", "Move"], ["Cy", "no idea"], *ROWS]), 2, "cannot be read"),
        (saved([["Ada", "Bo"], [ONE, "no idea"]]), 2, "cannot be read"),
        (saved([["Ada", "Bo"], [ONE], [THREE, TWO]]), 3, "turn of 'Bo'"),
        (saved([["Ada", "ada"], *COLUMNS]), 1, "of their own"),
        (saved([["Turn", "Ada"], *numbered(COLUMNS)]), 1, "name is missing"),
        (saved([["Club night"], ["Turn", "Move"], [1, ONE]]), 2, "No column says who moves"),
        (saved([*ROWS, ["", "pass"]]), 5, "name is missing"),
        (saved([*SCORED, ["Ada", "", 9]]), 5, "move is missing"),
        (saved([*ROWS, ["Ada: R5@4,0"]]), 5, "not a name"),
        (saved([*ROWS, ["The end"]]), 5, "move is missing"),
        (saved([["Ada", "Bo"], ["Smith", "Jones"], *COLUMNS]), 2, "could name the players"),
        (
            saved([["Round", "Ada", "Bo"], [1, *COLUMNS[0]], [3, *COLUMNS[1]], [4]]),
            3,
            "3 follows 1",
        ),
        (saved([[1, *ROWS[0]], [2, *ROWS[1]], [5, *ROWS[2]]]), 3, "5 follows 2"),
        (saved([["Round", "Ada", "Bo"], *numbered([COLUMNS[0], [], COLUMNS[1]])]), 3, "2 has no"),
        (saved(numbered([*ROWS[:2], [], [], *ROWS[2:]])), 3, "3 has no turn"),
        (saved([SCORED_HEADER, *numbered([*SCORED_COLUMNS, ["", 12, "", 4]])]), 4, "is missing"),
        (saved([SCORED_HEADER, ["Start", "", 0, "", 20], *SCORED_ROUNDS]), 2, "'Start' is neither"),
        (saved([SCORED_HEADER, ["Total", "", 0, "", 20], *SCORED_ROUNDS]), 2, "total of 20"),
        (saved([["Round", "Ada", "Bo"], ["Start", 9, 9], *numbered(COLUMNS)]), 2, "'Start'"),
        (saved([["Ada", "Bo"], ["Bag", 95], ["Move", "Move"], *COLUMNS]), 2, "cannot be read"),
        (saved([["Player", "Move", "", "1 tile lost"], *ROWS]), 1, "line of its own"),
        (saved([["board:"], ["R1"], ["Ada", 20, "Bo", 30], ["R2@1,0", 2]]), 3, "'Ada' is not"),
        (saved([["Friday", "", "missing: 1"], [], *ROWS]), 1, "line of its own"),
        (saved([["scores:", "20,3", "# so far"], ["board:"], ["R1"]], ";"), 1, "its own cell"),
        (saved([["scores:", 10, "20,3"], ["board:"], ["R1"]]), 1, "its own cell"),
        (saved([["bag", 95], *ROWS]), 1, "missing:"),
        ((SHEETS / "decimal-comma.csv").read_bytes(), 2, "its own cell"),
        (saved([["hands", "6,4"], ["board:"], ["R1"]]), 1, "its own cell"),
        (saved([["Turn", "Player", "Move"], ["#REF!", *ROWS[0]], [2, *ROWS[1]]]), 2, "#REF!"),
        (saved([[1, *ROWS[0]], ["#REF!", *ROWS[1]]]), 2, "#REF!"),
        (saved([*numbered(ROWS), ["The end"]]), 5, "neither part of a turn"),
        (saved([*SCORED, ["Ada", "pass", "1.5"]]), 5, "not a whole number"),
        (saved([["Ada", f"{ONE} = 2", 3]]), 1, "both 2 and 3"),
        (saved([["Ada", ONE, 2, 2]]), 1, "column 4, with '2'"),
        (saved([["Player", "Move", "Mood"], ["Ada", ONE, "glad"]]), 1, "column 3, with 'Mood'"),
        (f'Ada,"{ONE}"\nBo,"{TWO}\nAda,pass', 2, "quotation mark"),
        (f"Ada,{ONE}", 1, """in CSV as 'Anna,"R1@0,0"'"""),
        (saved([["Ada", ONE, *[""] * 98, "x"]]), 1, "limit is 100 columns"),
        (b"PK\x03\x04" + bytes(range(256)) * 20, None, "a workbook as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), None, "a workbook as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_unclear_is_refused_with_its_line_and_cause(text, line, cause):
    assert refused_line(text, cause) == line
