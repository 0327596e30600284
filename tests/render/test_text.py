import io
import re
import sys
import unicodedata

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import qwirkle_rules as qr
from qwirkle_rules import render
from qwirkle_rules.variants import Tiles
from tests.helpers import after, board_of, drew, greedy_game, hand, place, state_of, tile, tiles

FAR = 10**12


def lines(thing, **options):
    return render.text(thing, color=False, **options).split("\n")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_state_lines_up():
    state = state_of("R1@-1,0 R2@0,0 G2@0,-1", "R3 B4", "? ? ?", scores=[7, 112], seat=1)
    assert lines(state, names=["North", "Up"]) == [
        "    -1  0",
        "-1   . G2",
        " 0  R1 R2",
        "",
        "  North    7  R3 B4",
        "> Up     112  ?? ?? ??",
        "Up to move. 100 in the bag.",
    ]


def test_a_tile_and_a_hand_are_one_line():
    assert (lines(tile("R1")), lines(hand("G2 R1 ?"))) == (["R1"], ["R1 G2 ??"])


def test_wide_labels_widen_the_columns():
    assert lines(board_of("R1@-10,9 R2@-9,9 G2@-9,10")) == [
        "    -10  -9",
        " 9   R1  R2",
        "10    .  G2",
    ]


def test_far_off_labels_count_from_a_round_number():
    assert lines(board_of(f"R1@{FAR - 1},-207 R2@{FAR},-207")) == [
        "    -1  0",
        "-7  R1 R2",
        f"x = label + {FAR}",
        "y = label - 200",
    ]


def test_each_highlight_has_a_sign():
    board, draft = board_of("R1 R2 R3"), place("R4@3,0 R1@4,0")
    marks = {"last": [(2, 0)], "draft": draft, "violation": qr.check_placement(board, draft)}
    assert lines(board, candidates=[(1, 1)], coordinates=False, **marks) == [
        "R1!R2 R3*R4?R1!",
        " .  .+ .  .  .",
    ]


def test_a_last_move_that_placed_nothing_highlights_nothing():
    assert lines(board_of("R1"), last=qr.Pass(), coordinates=False) == ["R1"]


def test_the_status_names_the_winners():
    won = qr.apply(state_of("R1", "R2", "G1", bag=""), place("R2@1,0"))
    assert lines(won)[-3:] == [
        "> Seat 0  8",
        "  Seat 1  0  G1",
        "Seat 0 wins: the last piece was placed.",
    ]
    level = state_of("R1", "B2", "G3", bag="")
    assert lines(level)[-1] == "Seat 0 and Seat 1 win: nothing more fits."
    stalled = after(state_of("R1", "R2", "R3", scores=[0, 1]), *[qr.Pass()] * 20)
    assert lines(stalled)[-1] == "Seat 1 wins: nobody placed."


def test_a_player_who_resigned_is_marked_and_cannot_win():
    state = qr.apply(state_of("R1", "R2", "G1", scores=[9, 0]), qr.Resign(0))
    assert lines(state, last=qr.Resign(0))[-3:] == [
        "  Seat 0  9  R2 (resigned)",
        "> Seat 1  0  G1",
        "Seat 1 wins: the others resigned.",
    ]


def test_a_mat_is_drawn_whole_for_a_state_or_for_a_board_with_its_variant():
    mat = qr.Mat(width=3, height=2, premiums={(0, 0): 2, (2, 0): 10, (0, 1): 3})
    variant = Tiles(attrs.evolve(qr.TILES.rules, mat=mat))
    state = state_of("R1@0,1", "R2", "G1", variant=variant)
    assert lines(state, include=[(3, 0)])[:3] == [
        "    0  1  2  3",
        "0  $2  . $$  -",
        "1  R1 <>  .  -",
    ]
    assert lines(state.board, variant=variant) == lines(state)[:3]


def test_the_status_follows_chance():
    tied = after(qr.new_state(qr.TILES, players=2), *drew("R1 R2 R3 R4 R5 R6 " * 2))
    assert lines(tied)[-1] == "Nobody has started. 96 in the bag."
    trading = qr.apply(state_of("R1", "R2 G3", "G1"), qr.Exchange(tiles("G3")))
    assert lines(trading)[-3] == "> Seat 0  0  R2 (aside: G3)"


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_color_adds_only_escape_codes(variant):
    state = greedy_game(variant, 3, seed=1, moves=9).state
    colored, plain = (render.text(state, color=color, last=[(0, 0)]) for color in (True, False))
    assert re.sub(r"\x1b\[[\d;]+m", "", colored) == plain != colored
    assert plain.isascii()


def test_each_color_has_its_own_ink():
    colored = render.text(hand("R1 O1 Y1 G1 B1 P1"), color=True)
    assert len(set(re.findall(r"\x1b\[([\d;]+)m\w1\x1b\[0m", colored))) == 6


@pytest.mark.parametrize(
    ("stdout", "environment", "color", "colored"),
    [
        (Terminal(), {}, None, True),
        (Terminal(), {"NO_COLOR": ""}, None, True),
        (Terminal(), {"NO_COLOR": "1"}, None, False),
        (Terminal(), {"TERM": "dumb"}, None, False),
        (Terminal(), {}, False, False),
        (io.StringIO(), {}, None, False),
        (None, {}, None, False),
        (io.StringIO(), {"NO_COLOR": "1"}, True, True),
    ],
)
def test_color_follows_the_terminal_unless_told(monkeypatch, stdout, environment, color, colored):
    for name, value in ({"NO_COLOR": "", "TERM": "xterm"} | environment).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", stdout)
    assert ("\x1b" in render.text(tile("R1"), color=color)) == colored


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("山田太郎", 8),
        ("Zoe\u0308", 3),
        ("민준", 4),
        (unicodedata.normalize("NFD", "민준"), 4),
        ("น้ำฝน", 4),
        ("علی\u200cنقی", 6),
        ("🎲", 2),
        ("\u2764\ufe0f", 2),
        ("👍🏽", 2),
        ("👩\u200d🚀", 2),
    ],
)
def test_names_in_any_script_line_up(name, columns):
    assert lines(state_of("R1", "R2", "G1"), names=[name, "x" * 10])[-3:-1] == [
        f"> {name}{' ' * (10 - columns)}  0  R2",
        "  xxxxxxxxxx  0  G1",
    ]


def test_a_long_name_is_cut():
    shown = lines(state_of("R1", "R2", "G1"), names=["山" * 17, "x" * 32])
    assert shown[-3:-1] == [f"> {'山' * 14}...   0  R2", f"  {'x' * 32}  0  G1"]


@given(st.text(st.characters(exclude_categories=()), max_size=40))
@example("\x1b[2J\x9b2J\x1b]0;title\x07")
@example("one\ntwo\r\u2028\x85\x08\u202eeerht\ud800")
@example("e" + "\u0301" * 100_000)
def test_any_name_stays_text(name):
    shown = render.text(state_of("R1", "R2", "G1"), color=False, names=[name, "B"])
    assert len(shown.splitlines()) == 6
    assert len(shown.encode()) < 2000
    kinds = {unicodedata.category(c) for c in shown if c not in "\n\u200c\u200d"}
    assert not kinds & {"Cc", "Cf"}


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_there_must_be_a_name_for_each_seat(draw):
    with pytest.raises(qr.QwirkleError, match=r"2 seats.*1"):
        draw(state_of("R1", "R2", "G1"), names=["A"])


@pytest.mark.parametrize("draw", [render.text, render.svg])
@pytest.mark.parametrize(
    "options",
    [
        {"names": "AB"},
        {"names": ["A", 2]},
        {"draft": [(0, 0)]},
        {"violation": "gap"},
        {"last": (0, 0)},
        {"candidates": [(0.5, 0)]},
    ],
)
def test_wrong_options_are_type_errors(draw, options):
    with pytest.raises(TypeError):
        draw(state_of("R1", "R2", "G1"), **options)


def test_other_wrong_types_are_type_errors():
    with pytest.raises(TypeError, match=r"State.*Game"):
        render.text(qr.new_game(qr.TILES, players=2))
    with pytest.raises(TypeError, match="color"):
        render.text(qr.Board(), color="never")
