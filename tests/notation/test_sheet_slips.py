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
    ["Anna red sqare (0, 0)", "Anna Rl (0, 0)", "Anna red 1 at 0 0", "Anna red sqare", "Ana 0 , 0"],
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
    with pytest.raises(qr.NotationError, match=r"^Line 1: Say who plays"):
        sheet(f"{line} / Anna: R1@0,0")


def test_a_turn_numbered_with_a_hash_is_not_dropped():
    with pytest.raises(qr.NotationError, match=r"^Line 1: This could be a numbered turn"):
        sheet("#1 Anna: R6@0,0 R3@0,1 / Chris: R4@0,2")
    assert sheet("#1 of the night / # 1 Anna: R6@0,0 / Chris: R4@0,2").state.scores == (1, 0)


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
