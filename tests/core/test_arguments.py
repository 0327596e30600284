"""A wrong argument is refused by its name."""

from types import SimpleNamespace

import attrs
import pytest

import qwirkle_rules as qr
from tests.helpers import board_of, place, state_of, tile, tiles

BOARD, PLACE, STATE = board_of("R1"), place("R2@1,0"), state_of("R1", "R2", "G1")
GAME = qr.resume(STATE, seed=0)
CELLS = [(0, 0), (1, 0)]
LOOKALIKE = SimpleNamespace(
    rules=SimpleNamespace(pieces=[]), starters=len, opening_size=len, alternatives=len
)

WRONG_TYPES = {
    "board must be a Board, not dict.": [lambda: qr.lines({}), lambda: qr.open_cells({})],
    "place must be a Place, not dict.": [lambda: qr.placed(BOARD, {})],
    "board_or_place must be a Board or Place, not dict.": [lambda: qr.transform({})],
    "mirror must be a bool, not int.": [lambda: qr.transform(BOARD, mirror=1)],
    "quarter_turns must be an integer, not float.": [
        lambda: qr.transform(BOARD, quarter_turns=0.5)
    ],
    "tiles must be a Mapping or None, not list.": [lambda: qr.transform(BOARD, tiles=[])],
    "Each key and value of tiles must be a Tile, not str.": [
        lambda: qr.transform(BOARD, tiles={tile("R1"): "R2"})
    ],
    "game must be a Game, not State.": [
        lambda: qr.resign(STATE, 0),
        lambda: qr.history(STATE),
        lambda: qr.events_seen(STATE, 0),
    ],
    "since must be an integer, not str.": [lambda: qr.events_seen(GAME, 0, since="1")],
    "tile must be a Tile, not str.": [lambda: qr.TILES.rules.faces("R1")],
    "Each of tiles must be a Tile, not str.": [lambda: qr.Line(cells=CELLS, tiles=["R1", "R2"])],
    "premiums must be a Mapping, not list.": [lambda: qr.Mat(width=3, height=3, premiums=[])],
    "points must be an integer, not float.": [lambda: qr.ScoredPlay(PLACE, 2.0)],
    "Each of lines must be a LineScore, not int.": [lambda: qr.Score(lines=[2])],
    "scores must be integers in the order of the seats, not set.": [
        lambda: qr.Outcome(reason="blocked", scores={1, 2})
    ],
    "winners must be an iterable of integers, not int.": [
        lambda: qr.Outcome(reason="blocked", scores=[1, 2], winners=1)
    ],
    "resigned must be an iterable of integers, not int.": [lambda: attrs.evolve(STATE, resigned=1)],
    "A seat must be an integer, not str.": [lambda: attrs.evolve(STATE, resigned=["1"])],
    "Each of hands must be a Hand, not int.": [lambda: attrs.evolve(STATE, hands=[1, 2])],
    "seat must be an integer, not str.": [
        lambda: attrs.evolve(STATE, seat="1"),
        lambda: state_of("R1", "R2", "G1", seat="1"),
    ],
    "partial must be a bool, not int.": [lambda: qr.score(BOARD, PLACE, partial=1)],
    "A variant's rules must be a Rules, not SimpleNamespace.": [
        lambda: qr.new_state(LOOKALIKE, players=2)
    ],
    "bag_size must be an integer, not float.": [lambda: attrs.evolve(STATE, bag_size=1.0)],
    "details must be a Mapping, not list.": [lambda: qr.Violation("a", "b", details=[])],
    "Each key of details must be a str, not int.": [lambda: qr.Violation("a", "b", details={1: 1})],
}

NOT_A_LINE = "A line is two or more cells in order, with a tile in each."
WRONG_VALUES = {
    NOT_A_LINE: [
        lambda: qr.Line(cells=CELLS, tiles=tiles("R1")),
        lambda: qr.Line(cells=CELLS[::-1], tiles=tiles("R1 R2")),
    ],
    "The red circle at (1, 0) would be the second red circle in its row.": [
        lambda: qr.Line(cells=CELLS, tiles=tiles("R1 R1")),
        lambda: qr.placed(BOARD, place("R1@1,0")),
    ],
    "An outcome needs a score for each seat.": [lambda: qr.Outcome(reason="blocked", scores=[])],
    "A winner must be from 0 to 1, not 2.": [
        lambda: qr.Outcome(reason="blocked", scores=[1, 2], winners=[2])
    ],
}


def cases(table):
    return pytest.mark.parametrize(("message", "call"), [(m, c) for m in table for c in table[m]])


@cases(WRONG_TYPES)
def test_an_argument_of_the_wrong_type_is_named(message, call):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value) == message


@cases(WRONG_VALUES)
def test_a_wrong_value_is_explained(message, call):
    with pytest.raises(qr.QwirkleError) as caught:
        call()
    assert str(caught.value) == message


@pytest.mark.parametrize("count", ["rerolls", "idle_turns"])
def test_a_count_below_zero_is_no_position(count):
    with pytest.raises(qr.InvalidPositionError, match=f"^{count} must be from 0 to 1,000,000, not"):
        state_of("R1", "R2", "G1", **{count: -1})


@pytest.mark.parametrize(
    ("private", "source"),
    [(qr.Game, "new_game or resume"), (qr.Step, "history"), (qr.Playout, "playout")],
)
def test_a_private_constructor_says_where_to_get_the_value(private, source):
    with pytest.raises(TypeError, match=rf"\b{private.__name__}\b.* {source}\."):
        private()
