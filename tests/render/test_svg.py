import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import qwirkle_rules as qr
from docs.images import draw
from examples.house_rules import HOUSE_RULES, PREMIUM_MAT
from qwirkle_rules import render
from tests.helpers import ALL_TILES, board_of, greedy_game, hand, place, state_of, tile, tiles

FAR = 10**12
SVG = "{http://www.w3.org/2000/svg}"


def drawn(thing, **options):
    return ElementTree.fromstring(render.svg(thing, **options))


def cells(picture):
    found = picture.findall(".//*[@role='grid']/*[@role='row']/*[@role='gridcell']")
    return {(int(cell.get("data-x")), int(cell.get("data-y"))): cell for cell in found}


def having(picture, attribute):
    return {at: cell.get(attribute) for at, cell in cells(picture).items() if cell.get(attribute)}


def codes(group):
    return [piece.get("data-tile") for piece in group.findall(".//*[@data-index]")]


def words(picture):
    return [text.text for text in picture.iter(SVG + "text")]


def artwork(picture):
    """Return all that shows in a picture, without what only a program can see."""
    return [
        (part.tag, part.text, [p for p in part.items() if not p[0].startswith(("data-", "aria-"))])
        for part in picture.iter()
    ]


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, *HOUSE_RULES], ids=lambda v: v.rules.name)
def test_a_state_shows_its_board_hands_and_scores(variant):
    state = greedy_game(variant, variant.rules.max_players, seed=1, moves=6).state
    picture = drawn(state)
    assert having(picture, "data-tile") == {at: piece.code for at, piece in state.board.items()}
    cards = picture.findall(".//*[@data-seat]")
    assert [tiles(" ".join(codes(card))) for card in cards] == [list(h.tiles) for h in state.hands]
    assert [words(card)[:2] for card in cards] == [
        [f"Seat {seat}", str(score)] for seat, score in enumerate(state.scores)
    ]


def test_a_view_shows_nothing_of_a_hidden_hand():
    one, other = (qr.view(state_of("R1", "R2", held), 0) for held in ("G1 G2", "B3 P4"))
    assert render.svg(one) == render.svg(other)
    assert codes(drawn(one)) == ["R2", "?", "?"]


def test_pieces_set_aside_are_shown_apart():
    state = qr.apply(state_of("R1", "R2 G3", "G1", variant=qr.CUBES), qr.Reroll(tiles("G3")))
    assert len(codes(drawn(state).find(".//*[@aria-label='Set aside']"))) == 1
    assert words(drawn(state))[-1].startswith("Seat 0 to roll.")


def test_a_hand_names_each_piece():
    pieces = drawn(hand("G2 R1 ?")).findall(".//*[@role='img']")
    assert [(p.get("data-index"), p.get("data-tile"), p.get("aria-label")) for p in pieces] == [
        ("0", "R1", "red circle"),
        ("1", "G2", "green cross"),
        ("2", "?", "unknown piece"),
    ]


def test_empty_things_can_be_drawn():
    assert drawn(qr.Hand()).get("width") != "0"
    assert (0, 0) in cells(drawn(qr.Board()))
    assert words(drawn(qr.new_state(qr.TILES, players=2)))[-1] == "Seat 0 to draw. 108 in the bag."


def test_all_pieces_look_different_as_tiles_and_as_cubes():
    looks = {str(artwork(drawn(t, variant=v))) for t in ALL_TILES for v in (qr.TILES, qr.CUBES)}
    assert len(looks) == 72


def test_a_state_of_cubes_is_drawn_with_cubes():
    state = state_of("R1", "R2", "G1", variant=qr.CUBES)
    cube, flat = (cells(drawn(state.board, variant=v))[0, 0] for v in (qr.CUBES, None))
    assert artwork(cells(drawn(state))[0, 0]) == artwork(cube) != artwork(flat)


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_the_color_blind_theme_writes_each_colors_letter(variant):
    pieces = hand("R1 O1 Y1 G1 B1 P1 ?")
    assert words(drawn(pieces, variant=variant, theme="color-blind")) == list("ROYGBP?")
    assert words(drawn(pieces, variant=variant)) == ["?"]


def test_highlights_are_marked_and_spoken():
    board, draft = board_of("R1 R2"), place("R1@2,0")
    violation = qr.check_placement(board, draft)
    picture = drawn(
        board, last=place("R2@1,0"), draft=draft, candidates=[(0, 4)], violation=violation
    )
    assert having(picture, "data-mark") == {
        (0, 0): "violation",
        (1, 0): "last",
        (2, 0): "violation draft",
        (0, 4): "candidate",
    }
    spoken = having(picture, "aria-label")
    assert spoken[2, 0] == "red circle at (2, 0), breaks a rule, not played yet"
    assert (spoken[0, 4], spoken[0, 3]) == ("empty at (0, 4), playable", "empty at (0, 3)")


def test_each_highlight_can_be_seen():
    at = [(0, 0)]
    marks = [
        {},
        {"last": at},
        {"draft": place("R1@0,0")},
        {"candidates": at},
        {"violation": qr.Violation("any", "Any.", cells=at)},
    ]
    assert len({str(artwork(drawn(board_of("R1"), **mark))) for mark in marks}) == len(marks)


def test_a_mat_is_drawn_whole_with_its_premiums_and_its_start():
    picture = drawn(qr.Board(), variant=PREMIUM_MAT, coordinates=False)
    premiums = PREMIUM_MAT.rules.mat.premiums
    assert (min(cells(picture)), max(cells(picture))) == ((0, 0), (14, 14))
    assert having(picture, "data-premium") == {at: str(points) for at, points in premiums.items()}
    assert sorted(words(picture)) == sorted(f"+{points}" for points in premiums.values())
    spoken = having(picture, "aria-label")
    assert spoken[0, 0] == "empty at (0, 0), premium of 8"
    assert spoken[7, 7] == "empty at (7, 7), start"


def test_a_piece_covers_a_premium():
    covered = cells(drawn(state_of("R1@2,2", "R2", "G1", variant=PREMIUM_MAT)))[2, 2]
    assert (covered.get("aria-label"), words(covered)) == ("red circle at (2, 2)", [])
    assert covered.get("data-premium") == "3"


def test_each_kind_of_cell_on_a_mat_can_be_told_apart():
    found = cells(drawn(qr.Board(), variant=PREMIUM_MAT, include=[(-1, 0)]))
    assert found[-1, 0].get("aria-label") == "empty at (-1, 0), off the mat"
    assert len({str(artwork(found[at])[1:]) for at in [(-1, 0), (0, 0), (1, 0), (7, 7)]}) == 4


def test_a_player_who_resigned_is_dimmed_and_announced():
    state = qr.apply(state_of("R1", "R2", "G1", "B1"), qr.Resign(1))
    cards = drawn(state).findall(".//*[@data-seat]")
    assert [(card.get("aria-label"), card.get("opacity")) for card in cards[:2]] == [
        ("Seat 0, 0 points", None),
        ("Seat 1, 0 points, resigned", "0.5"),
    ]


def test_included_cells_are_in_view_without_a_mark():
    picture = drawn(board_of("R1"), include=iter([(5, -3)]))
    assert (min(cells(picture)), max(cells(picture))) == ((-1, -3), (5, 1))
    assert having(picture, "data-mark") == {}


def test_a_highlight_out_of_reach_is_left_out():
    picture = drawn(board_of("R1"), candidates=[(12, 0), (13, 0)], draft=place(f"R2@0,{FAR}"))
    assert having(picture, "data-mark") == {(12, 0): "candidate"}


def test_an_opening_draft_is_framed_wherever_it_lies():
    picture = drawn(qr.Board(), draft=place(f"R1@{FAR},5"), include=[(0, 0)])
    assert (having(picture, "data-tile"), len(cells(picture))) == ({(FAR, 5): "R1"}, 9)


def test_a_far_off_board_is_drawn_like_a_near_one():
    near, far = board_of("R1@0,0 R2@1,0"), board_of(f"R1@{FAR},{-FAR} R2@{FAR + 1},{-FAR}")
    assert artwork(drawn(far, coordinates=False)) == artwork(drawn(near, coordinates=False))
    assert having(drawn(far), "data-tile") == {(FAR, -FAR): "R1", (FAR + 1, -FAR): "R2"}
    assert words(drawn(near)) == ["-1", "0", "1", "2", "-1", "0", "1"]
    assert words(drawn(far)) == [*words(drawn(near)), f"x = label + {FAR}", f"y = label - {FAR}"]


def test_numbers_too_long_to_print_are_approximated():
    state = qr.position(
        qr.TILES, board={(2**20000, 0): tile("R1")}, hands=[tiles("R2")] * 2, scores=[2**20000, 0]
    )
    assert "about 2**20000" in words(drawn(state))


@given(st.text(st.characters(exclude_categories=()), max_size=40))
@example('"><script>alert(1)</script>')
@example("' onload='x &amp; ]]> \x00\x0b\ud800\uffff")
@example("W" * 100_000)
def test_any_name_stays_text(name):
    state = state_of("R1", "R2", "G1")
    hostile, plain = (drawn(state, names=[first, "B"]) for first in (name, "A"))
    assert [(p.tag, p.keys()) for p in hostile.iter()] == [(p.tag, p.keys()) for p in plain.iter()]
    assert int(hostile.get("width")) < 600


def test_a_name_reads_back_as_it_was_given():
    names = ['<A> & "B"', "山田 Zoë"]
    cards = drawn(state_of("R1", "R2", "G1"), names=names).findall(".//*[@data-seat]")
    assert [words(card)[0] for card in cards] == names


def test_pictures_on_one_page_cannot_clash():
    picture = drawn(state_of("R1", "R2", "G1", variant=qr.CUBES), last=[(0, 0)])
    assert not picture.findall(".//*[@id]") + picture.findall(f".//{SVG}style")


def test_an_unknown_theme_is_refused():
    with pytest.raises(qr.QwirkleError, match=r"standard.*color-blind"):
        render.svg(qr.Board(), theme="dark")


@pytest.mark.parametrize("options", [{"theme": None}, {"variant": "cubes"}])
def test_wrong_types_are_type_errors(options):
    with pytest.raises(TypeError):
        render.svg(qr.Board(), **options)


def test_boards_and_states_draw_themselves_in_jupyter():
    state = state_of("R1", "R2", "G1")
    for thing in state, state.board:
        assert thing._repr_svg_() == render.svg(thing)


@pytest.mark.once
def test_the_renderer_loads_only_when_it_is_needed():
    program = "import sys, qwirkle_rules; sys.exit('qwirkle_rules.render' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_manuals_pictures_are_what_the_renderer_draws():
    saved = {p.name: p.read_text("utf-8") for p in Path(draw.__file__).parent.glob("*.svg")}
    drawn_now = draw.pictures()
    stale = [name for name in saved | drawn_now if saved.get(name) != drawn_now.get(name)]
    assert stale == [], "Run python docs/images/draw.py"
