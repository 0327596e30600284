import re
import unicodedata
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import FirstTo100
from qwirkle_rules import render
from qwirkle_rules.variants import Tiles
from tests.helpers import after, board_of, drew, hand, place, state_of, tile, tiles

STATE = state_of("R1", "R2 G3", "G1")
REACHED_100 = after(
    state_of("R1", "R2 G3", "G1", variant=FirstTo100(), scores=[99, 0], bag=""), place("R2@1,0")
)


def every_kind_of_picture():
    """Return things to draw, with their options, which between them need every word."""
    mat = Tiles(attrs.evolve(qr.TILES.rules, mat=qr.Mat(width=3, height=3, premiums={(0, 0): 2})))
    solitaire = Tiles(attrs.evolve(qr.TILES.rules, min_players=1))
    marks = {"last": [(0, 0)], "draft": place("R1@1,0"), "candidates": [(0, 1)]}
    states = [
        STATE,
        after(qr.new_state(qr.TILES, players=2), *drew("R1 R2 R3 R4 R5 R6 " * 2)),
        after(STATE, qr.Exchange(tiles("G3"))),
        after(state_of("R1", "R2", "G1", variant=qr.CUBES), qr.Reroll(tiles("R2"))),
        after(state_of("R1", "R2", "G1", bag=""), place("R2@1,0")),
        state_of("R1", "B2", "G3", bag=""),
        after(STATE, *[qr.Pass()] * 20),
        after(STATE, qr.Resign(1)),
        after(state_of("R1", "R2", variant=solitaire), qr.Resign(0)),
        state_of("R1", "R2", "G1", scores=[2**200, 0]),
        REACHED_100,
    ]
    return [
        *((thing, {}) for thing in (*states, tile("R1"), hand("R1 O2 Y3 G4 B5 P6 ?"))),
        (board_of("R1"), marks | {"violation": qr.Violation("any", "Any.", cells=[(1, 0)])}),
        (qr.Board(), {"variant": mat, "include": [(-1, 0)]}),
        (qr.Board({(2**200, 0): tile("R1")}), {}),
    ]


PICTURES = every_kind_of_picture()


def said(thing, **options):
    """Return all that an SVG picture shows or speaks."""
    parts = ElementTree.fromstring(render.svg(thing, theme="color-blind", **options)).iter()
    return [words for part in parts for words in (part.text, part.get("aria-label")) if words]


def rewritten(key, start):
    """Return a template with the placeholders of the English one, and none of its words."""
    return " ".join([start, *re.findall(r"\{\w+\}", render.WORDS.get(key, ""))])


def test_no_english_is_left_when_all_words_are_replaced():
    signs = {key: chr(0x4E00 + n) for n, key in enumerate([*render.WORDS, "ending.reached_100"])}
    words = {key: rewritten(key, sign) for key, sign in signs.items()}
    shown = ""
    for thing, options in PICTURES:
        shown += " ".join(said(thing, words=words, **options))
        lines = render.text(thing, color=False, words=words, **options)
        shown += re.sub(r"[ROYGBP][1-6]", "", lines)
    assert set(re.findall("[A-Za-z]+", shown)) == {"x"}  # the name of an axis
    assert [key for key, sign in signs.items() if sign not in shown] == []


def test_a_copy_of_the_defaults_changes_nothing():
    for thing, options in PICTURES:
        for draw in render.svg, render.text:
            assert draw(thing, words=dict(render.WORDS), **options) == draw(thing, **options)


def test_a_tile_is_named_in_any_order_or_by_itself():
    words = {"tile": "{shape} {color}", "color.green": "vert", "tile.G5": "étoile {color}e"}
    assert said(hand("G1 G5 B1"), words=words | {"letter.green": "V"}) == [
        *("Hand", "circle vert", "V", "étoile verte", "V", "circle blue", "B")
    ]


def test_seats_can_be_counted_from_one_and_names_still_come_first():
    words = {"seat": "Spieler {number}", "status.move": "{name} ist am Zug."}
    assert said(STATE, words=words)[-1] == "Spieler 1 ist am Zug."
    assert said(STATE, words=words, names=["{bag}", "B"])[-1] == "{bag} ist am Zug."


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (None, "Seat 0 wins: reached 100."),
        ({"ending.reached_100": "{{100}} erreicht"}, "Seat 0 wins: {100} erreicht."),
    ],
)
def test_a_variants_own_ending_is_shown(words, status):
    assert said(REACHED_100, words=words)[-1] == status
    assert render.text(REACHED_100, words=words).endswith(status)


@pytest.mark.parametrize("draw", [render.text, render.svg])
@pytest.mark.parametrize(
    ("words", "named"),
    [
        ({"colour.red": "rot"}, ["'colour.red'", "'color.red'"]),
        ({"zzz": ""}, ["'zzz'", "render.WORDS"]),
        ({"tile.R7": ""}, ["'tile.R7'"]),
        ({"tile": "{colour}"}, ["'tile'", "{colour}", "{color}", "{shape}"]),
        ({"tile": "{color.upper}"}, ["{color.upper}"]),
        ({"tile": "{color!r:>99}"}, ["{color!r:>99}"]),
        ({"ending.mine": "{}"}, ["'ending.mine'", "{}"]),
        ({"seat": "{seat"}, ["'seat'", "brace"]),
    ],
)
def test_a_mistake_is_explained_even_if_the_word_is_not_needed(draw, words, named):
    with pytest.raises(qr.QwirkleError, match=".*".join(map(re.escape, named))):
        draw(qr.Hand(), words=words)


@pytest.mark.parametrize("words", ["de", [("tile", "")], {1: ""}, {"tile": None}])
def test_wrong_types_are_type_errors(words):
    with pytest.raises(TypeError, match="words"):
        render.svg(qr.Hand(), words=words)


@given(st.text(st.characters(exclude_categories=()), min_size=1, max_size=20))
@example('"><script>alert(1)</script>')
@example("\x1b[2J\n\x00\u202e\ud800\uffff]]>")
def test_any_word_stays_text(word):
    word = word.replace("{", "{{").replace("}", "}}")
    words = {key: rewritten(key, word) for key in render.WORDS}
    state = after(STATE, qr.Resign(1))
    hostile, plain = (
        ElementTree.fromstring(render.svg(state, theme="color-blind", words=given)).iter()
        for given in (words, None)
    )
    assert [(p.tag, p.keys()) for p in hostile] == [(p.tag, p.keys()) for p in plain]
    shown = render.text(state, color=False, words=words)
    assert len(shown.splitlines()) == 6
    assert not {unicodedata.category(c) for c in shown if c not in "\n\u200c\u200d"} & {"Cc", "Cf"}
