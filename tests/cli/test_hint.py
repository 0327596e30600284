import re
from pathlib import Path

import pytest

import qwirkle_rules as qr
from qwirkle_rules import notation, render
from tests.helpers import after, greedy_game, place, state_of
from tests.notation.test_kept_sheets import SHEETS

SHEET = "Anna: R1@0,0 R2@1,0 R3@2,0\nChris: R4@3,0\n"
CUBES = "variant: cubes\nAnna: R1@0,0 R2@1,0\n"
HAND = "R5 R6 B1 G2 G2 P3"
STUCK = notation.dumps(state_of("R1", "?", "", bag=""))


def hint(run, text, *args):
    result = run("hint", "-", "--budget", 50, *args, input=text)
    assert (result.exit_code, result.stderr) == (0, "")
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def plays(lines):
    """Return the rows of the table of plays, less their values."""
    rows = [line for line in lines if "@" in line and line[0].isdigit()]
    return [re.sub(r" -?\d+(\.\d|%)", "", row) for row in rows]


def test_the_best_plays_come_first_and_the_unseen_tiles_last(run):
    lines = hint(run, SHEET, "--hand", HAND, "--limit", 3)
    assert "Anna to move, holding R5 R6 G2 G2 B1 P3" in lines
    assert len(plays(lines)) == 3
    assert re.fullmatch("12 R[56]@-2,0 R[56]@-1,0 Qwirkle", plays(lines)[0])
    assert "Not yet seen: 98, with 92 in the bag." in lines
    assert "R1 R1 R2 R2 R3 R3 R4 R4 R5 R5 R6 R6" in lines


def test_a_bare_grid_is_taken_for_a_game_of_two(run):
    lines = hint(run, (SHEETS / "printed-board.txt").read_bytes(), "--hand", "Y3 and red square")
    assert "4 Y3@2,3" in plays(lines)
    assert "Not yet seen: 101, with 91 in the bag." in lines
    assert any("taken to be tiles/1 for 2 players" in line for line in lines)


def test_a_sheet_that_stops_in_its_first_round_says_how_many_are_taken_to_play(run):
    assert any("2 players" in line for line in hint(run, SHEET, "--hand", HAND))
    assert not any("players" in line for line in hint(run, "players: 2\n" + SHEET, "--hand", HAND))


def test_a_printed_state_is_a_grid_even_when_the_bag_is_empty(run):
    last = qr.history(greedy_game(qr.TILES, 2, seed=1))[-1]
    hand = notation.format_hand(last.before.hands[last.seat])
    lines = hint(run, render.text(last.before, color=True), "--hand", hand)
    assert plays(lines)[0].startswith(f"{last.points} {notation.format_move(last.move)}")


def test_unseen_cubes_are_counted_by_color(run):
    lines = hint(run, CUBES, "--hand", HAND)
    assert {"red 11", "green 13", "orange 15"} <= set(lines)


def test_the_opening_must_be_the_largest_group(run):
    [play] = plays(hint(run, "variant: tiles", "--hand", "R1 R2 B5 G6 G6 Y3"))
    assert play in ("2 R1@0,0 R2@1,0", "2 R2@0,0 R1@1,0")


def test_two_orders_of_a_play_are_both_listed_if_their_values_really_differ(run):
    save = notation.dumps(state_of("R1", "R2 R3 G5", "B2 B4", bag=""))
    rows = [line.split() for line in hint(run, save, "--limit", 40, "--budget", 500) if "@" in line]
    cells = [(row[1], *sorted(word[2:] for word in row[4:6])) for row in rows if len(row) == 6]
    assert len(set(cells)) == len(cells) > len({each[1:] for each in cells})


def test_a_save_knows_the_hand_and_gives_no_other_away(run):
    save = notation.dumps(state_of("R1", "R2", "P6 P6", bag="Y1"))
    assert hint(run, save)[-3:] == ["Not yet seen: 3, with 1 in the bag.", "Y1", "P6 P6"]


def test_lost_tiles_are_not_taken_to_be_in_the_bag(run):
    Path("sees.py").write_text(
        "import qwirkle_rules as qr\n"
        "def bag(view, *, seed):\n"
        "    print('The bot sees a bag of', view.bag_size)\n"
        "    return qr.Pass()\n"
    )
    sheet = "players: Ada, Bo\nmissing: 3\nAda: R1@0,0 R2@1,0\n"
    lines = hint(run, sheet, "--hand", "R3 B1 B2 G5 Y6 O4", "--bot", "sees:bag")
    assert "The bot sees a bag of 91" in lines


@pytest.mark.parametrize(
    ("bag", "hand", "unseen"),
    [
        ("G1 G2", "R2 R3", ["green 2"]),
        ("G1 G2", "G4 R3", ["red 1", "green 1"]),
        ("G1 G2", "B1 B4", ["green 2"]),
        ("", "R5", ["red 1"]),
    ],
)
def test_another_hand_may_be_tried_where_a_position_lists_its_bag(run, bag, hand, unseen):
    hands, in_bag = map(notation.parse_hand, ["R5 R6", "B1"]), notation.parse_hand(bag).tiles
    state = qr.position(qr.CUBES, board=notation.parse_board("R1 R4"), hands=hands, bag=in_bag)
    colors = hint(run, notation.dumps(state), "--hand", hand)[-6:]
    assert [row for row in colors if not row.endswith(" 0")] == unseen


def test_only_the_whole_hand_can_go_out(run):
    save = notation.dumps(state_of("R1", "? ?", "?", bag=""))
    assert plays(hint(run, save, "--hand", "R2 R3"))[0].endswith("6 for going out")
    lines = hint(run, save, "--hand", "R2")
    assert plays(lines)[0] == "2 R2@-1,0"
    assert "Player 1 to move, holding R2 (1 of 2 pieces)" in lines


@pytest.mark.parametrize(
    ("text", "hand", "advice"),
    [
        (SHEET, "B5 B5 B6 B6 G5 G6", "Nothing fits. What is left: exchange or pass."),
        (SHEET, "B5", "None of these fits."),
        (CUBES, "B5 B5 B6 B6 G5 G6", "Nothing fits. What is left: reroll."),
        (CUBES + "B: reroll B1", "B5 B5 B6 B6 G5 G6", "Nothing fits. Roll all the cubes again."),
        (STUCK, "B2", "Nothing fits. Nobody can place again, so the game is over."),
    ],
    ids=["tiles", "part", "cubes", "rolled", "stuck"],
)
def test_with_nothing_to_place_the_other_moves_are_named(run, text, hand, advice):
    assert advice in hint(run, text, "--hand", hand)


def test_a_bot_gives_its_move(run):
    assert "greedy would play: R5@-2,0 R6@-1,0" in hint(
        run, SHEET, "--hand", HAND, "--bot", "greedy"
    )


def test_a_bot_may_come_from_the_current_directory(run):
    Path("idle_bot.py").write_text("from qwirkle_rules import Pass\nbot = lambda v, seed: Pass()")
    lines = hint(run, SHEET, "--hand", HAND, "--bot", "idle_bot:bot")
    assert "idle_bot:bot would play: pass" in lines


def passer(view, *, seed):
    return qr.Pass()


def crasher(view, *, seed):
    raise KeyError("oops")


OVER = notation.dumps(after(state_of("R1", "R2", "R3", bag=""), place("R2@1,0")))
DEAL = notation.dumps(qr.new_state(qr.TILES, players=2))


@pytest.mark.parametrize(
    ("text", "args", "status", "cause"),
    [
        (SHEET, [], 2, "Say what Anna holds"),
        (SHEET, ["--hand", "R7"], 2, "'R7' is not a tile"),
        (SHEET, ["--hand", ""], 2, "Name the pieces"),
        (SHEET, ["--hand", HAND + " Y1"], 1, "holds 6 pieces, not 7"),
        (SHEET, ["--hand", "R1 R1 R1"], 1, "no red circle left"),
        (SHEET, ["--hand", "R5", "--bot", "greedy"], 2, "needs all 6"),
        (SHEET, ["--hand", HAND, "--bot", "nobody"], 1, "no bot 'nobody'"),
        (SHEET, ["--hand", HAND, "--bot", f"{__name__}:crasher"], 1, "failed. KeyError"),
        (CUBES, ["--hand", HAND, "--bot", f"{__name__}:passer"], 1, "illegal move"),
        ("R1 R2\n. R9", ["--hand", HAND], 1, "Line 2: 'R9' is not a tile"),
        ("2026\nAnna R1", ["--hand", HAND], 1, "Line 2"),
        ("2026", ["--hand", HAND], 1, "not a score sheet"),
        (OVER, [], 1, "The game is over"),
        (DEAL, [], 1, "chance is due"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_cannot_be_hinted_at_is_explained(run, text, args, status, cause):
    result = run("hint", "-", *args, input=text)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_a_hint_is_for_the_player_whom_the_save_names(run):
    state = qr.new_game(qr.TILES, players=2, seed=1, first=1).state
    assert hint(run, notation.dumps(state, names=["Ada", "Bo"]))[0].startswith("Bo to move")
