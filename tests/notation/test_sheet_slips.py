"""Slips of the pen that could pass for something else."""

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import notation
from qwirkle_rules.variants import Tiles
from tests.helpers import greedy_game


def sheet(text):
    return notation.parse_sheet(text.replace(" / ", "\n"))


def three_turns(first, second, third):
    return f"{first}: R1@0,0 R2@1,0 / {second}: R3@2,0 / {third}: R4@3,0"


@pytest.mark.parametrize(
    "turn",
    ["Anna red sqare (0, 0)", "Anna Rl (0, 0)", "Anna red 1 at 0 0", "Ana 0 , 0"],
)
def test_a_mistyped_first_turn_is_no_title_and_is_not_advised_to_be_a_comment(turn):
    with pytest.raises(qr.NotationError, match=r"^Line 1: [^#]*$"):
        sheet(f"{turn} / Chris: R2@1,0 / Anna: R3@2,0")


@pytest.mark.parametrize(
    "title", ["December 25, 2026", "Game of Dec 25, 19:30", "Anna and Chris", "At the Red Lion"]
)
def test_a_title_may_have_a_date_a_name_or_a_color(title):
    assert sheet(f"{title} / {three_turns('Anna', 'Chris', 'Anna')}").title == title


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("O'Neil", "O\u2019Neil"),
        ("\u0130pek", "ipek"),
        ("Ilg\u0131n", "ILGIN"),
        ("1 Anna", "3 Anna"),
        ("Turn 1 Anna", "turn 3 - Anna"),
    ],
)
def test_one_name_may_be_typed_in_two_ways(first, again):
    assert sheet(three_turns(first, "Chris", again)).state.scores == (6, 3)


@pytest.mark.parametrize(("first", "again"), [("Anna", "Ana"), ("Zo\xeb", "Zoe"), ("Al", "Al.")])
@pytest.mark.parametrize("more", ["", " / Chris: pass"])
def test_a_name_very_like_the_openers_does_not_become_a_player(first, again, more):
    with pytest.raises(qr.NotationError, match=r"^Line 3: .* again, or another player"):
        sheet(three_turns(first, "Chris", again) + more)


def test_a_number_inside_a_name_does_not_make_a_new_player():
    with pytest.raises(qr.NotationError, match=r"^Line 3: .* again, or another player"):
        sheet(three_turns("Anna (1)", "Chris (2)", "Anna (3)"))


@pytest.mark.parametrize(
    "text",
    [
        three_turns("Anna", "Chris", "Hanna") + " / Anna: pass",
        "players: 3 / " + three_turns("Anna", "Chris", "Hanna"),
        three_turns("Anna", "Hanna", "Chris"),
        three_turns("Player 1", "Player 2", "Player 3"),
    ],
)
def test_similar_names_are_players_where_the_sheet_shows_it(text):
    assert sheet(text).state.scores == (2, 3, 4)


@pytest.mark.parametrize("line", ["Players Anna, Chris, Sally", "players - Anna, Bo", "4 players"])
def test_a_players_line_without_its_colon_is_no_title(line):
    with pytest.raises(qr.NotationError, match=r"^Line 1: .*players: "):
        sheet(f"{line} / Anna: R1@0,0")


def test_a_turn_numbered_with_a_hash_is_not_dropped():
    with pytest.raises(qr.NotationError, match=r"^Line 1: This could be a numbered turn"):
        sheet("#1 Anna: R6@0,0 R3@0,1 / Chris: R4@0,2")
    assert sheet("#1 of the night / # 1 Anna: R6@0,0 / Chris: R4@0,2").state.scores == (1, 0)


@pytest.mark.parametrize("above", ["", "players: #teamblue, Player #2 # regulars / "])
def test_a_name_may_begin_with_a_hash(above):
    read = sheet(above + three_turns("#teamblue", "Player #2", "#teamblue"))
    assert (read.names, read.state.scores) == (("#teamblue", "Player #2"), (6, 3))
    with pytest.raises(qr.NotationError, match="'R9' is not a tile"):
        sheet(above + three_turns("Player #2", "#teamblue", "Player #2") + " / #teamblue: R9@4,0")


def test_a_turn_that_is_struck_out_or_only_suggested_is_a_comment():
    text = f"#Anna: B1@0,0 / {three_turns('Anna', 'Bo', 'Anna')} / #better: R5@3,0 / #Bo: pass"
    assert (len(sheet(text).rows), sheet(text).names) == (3, ("Anna", "Bo"))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("bag: 95", "missing:"),
        ("Tiles in the bag: 95", "missing:"),
        ("Lost tiles: 1", "missing:"),
        ("1 tile missing", "missing:"),
        ("missing: a red one", "missing: 1"),
        ("Friday night, missing: 1", "missing: 1"),
        ("Missing tile: R1", "missing: 1"),
        ("lost: red circle", "missing: 1"),
        ("Note: one tile is missing", "missing: 1"),
        ("We lost a tile", "missing: 1"),
        ("Two missing tiles", "missing: 1"),
        ("A tile went missing", "missing: 1"),
        ("mising: 1", "missing: 1"),
        ("107 tiles", "missing: 1"),
        ("Friday night, variant: cubes", "variant:"),
        ("To move: Bo", "first turn"),
        ("Bo to play", "first turn"),
        ("scores: Ada 10, Bo 0", "board:"),
        ("Handicap: Ada 10", "board:"),
        ("hands: 6, 5", "board:"),
        ("Game: Cubes", "variant:"),
        ("end: blocked", "last turn"),
    ],
)
def test_a_header_that_looks_like_a_setting_is_not_dropped(line, advice):
    with pytest.raises(qr.NotationError, match=f"^Line 1: .*{advice}"):
        sheet(f"{line} / {three_turns('Ada', 'Bo', 'Ada')}")


@pytest.mark.parametrize(
    "line",
    ["So far: 20, 30", "Ada has 20, Bo has 30", "Ada 20 - Bo 30", "Score 20:30", "Ada 05, Bo 08"],
)
def test_scores_above_a_board_are_no_title(line):
    with pytest.raises(qr.NotationError, match=r"^Line 1: .*'scores: "):
        sheet(f"{line} / board: / R1 / Ada: R2@1,0 / Bo: R3@2,0")


def test_only_a_turn_or_the_order_of_the_players_says_who_moves():
    with pytest.raises(qr.NotationError, match=r"^Line 2: .*list that player first"):
        sheet("players: Ada, Bo / Next: Bo / board: / R1")


def numbered(form, numbers):
    turns = ["Ada: R1@0,0", "Bo: R2@1,0", "Ada: R3@2,0", "Bo: R4@3,0"]
    marks = [form.format(number) if number else "" for number in numbers]
    return " / ".join(map(str.__add__, marks, turns))


FORMS = ["{}. ", "({}) ", "[{}] ", "{}: ", "Turn {} - ", "Turn {} / "]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("numbers", [(1, 2, 3, 4), (1, 1, 2, 2), (1, 0, 2, 0), (1, 0, 3, 0)])
def test_numbers_may_count_turns_or_rounds(form, numbers):
    read = sheet(numbered(form, numbers))
    assert (read.names, read.state.scores) == (("Ada", "Bo"), (4, 6))


def test_numbers_may_be_seats_or_go_on_from_a_board():
    assert sheet(numbered("{} ", (1, 2, 1, 2))).state.scores == (4, 6)
    assert sheet("board: / R1 / 12. Ada: R2@1,0 / 13. Bo: R3@2,0").state.scores == (2, 3)


@pytest.mark.parametrize("form", [*FORMS, "Round {} / "])
@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ((1, 2, 5, 6), "5 follows 2"),
        ((1, 1, 3, 3), "3 follows 1"),
        ((1, 2, 4, 3), "4 follows 2"),
        ((3, 4, 5, 6), "begin at 3"),
    ],
)
def test_a_round_that_the_numbers_show_to_be_left_out_is_refused(form, numbers, cause):
    with pytest.raises(qr.NotationError, match=cause):
        sheet(numbered(form, numbers))


def test_a_heading_with_no_turns_under_it_is_refused():
    with pytest.raises(qr.NotationError, match=r"^Line 4: The number 2 has no turn"):
        sheet("Round 1 / Ada: R1@0,0 / Bo: R2@1,0 / Round 2 / Round 3 / Ada: R3@2,0")


def test_a_move_may_end_with_a_full_stop():
    assert sheet("Anna: R1@0,0 R2@1,0. / Chris: pass.").state.scores == (2, 0)


def test_a_cubes_sheet_that_does_not_say_so_gets_a_hint():
    fourth = "A: R1@0,0 R2@1,0 / B: R1@1,1 R3@2,1 / A: R1@2,2 R4@3,2 / B: R1@3,3"
    for text in (fourth, "A: R1@0,0 R2@1,0 / B: reroll R2"):
        with pytest.raises(qr.IllegalMoveError, match="begin the sheet with 'variant: cubes'"):
            sheet(text)
    with pytest.raises(qr.IllegalMoveError, match=r"has only 3\.$"):
        sheet(f"variant: tiles / {fourth}")


def test_house_rules_under_a_published_name_never_load_as_that_game():
    generous = Tiles(attrs.evolve(qr.TILES.rules, finishing_bonus=10))
    game = greedy_game(generous, 2, seed=1)
    save, text = notation.dumps(game), notation.format_sheet(game)
    for read, written in ((notation.loads, save), (notation.parse_sheet, text)):
        with pytest.raises(qr.NotationError, match=r"'tiles/1\+house' are not known"):
            read(written)
        assert read(written, variants=[generous]).state.scores == game.state.scores
    short = text.replace("tiles/1+house", "tiles")
    assert notation.parse_sheet(short, variants=[generous]).state.scores == game.state.scores
