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
    "board.*dict": [lambda: qr.lines({}), lambda: qr.open_cells({})],
    "place.*dict": [lambda: qr.placed(BOARD, {})],
    "board_or_place.*dict": [lambda: qr.transform({})],
    "mirror.*int": [lambda: qr.transform(BOARD, mirror=1)],
    "quarter_turns.*float": [lambda: qr.transform(BOARD, quarter_turns=0.5)],
    "tiles.*list": [lambda: qr.transform(BOARD, tiles=[])],
    "Each key and value of tiles.*str": [lambda: qr.transform(BOARD, tiles={tile("R1"): "R2"})],
    "game.*State": [
        lambda: qr.resign(STATE, 0),
        lambda: qr.history(STATE),
        lambda: qr.events_seen(STATE, 0),
    ],
    "since.*str": [lambda: qr.events_seen(GAME, 0, since="1")],
    "tile.*str": [lambda: qr.TILES.rules.faces("R1")],
    "Each of tiles.*str": [lambda: qr.Line(cells=CELLS, tiles=["R1", "R2"])],
    "premiums.*list": [lambda: qr.Mat(width=3, height=3, premiums=[])],
    "points.*float": [lambda: qr.ScoredPlay(PLACE, 2.0)],
    "Each of lines.*int": [lambda: qr.Score(lines=[2])],
    "scores.*set": [lambda: qr.Outcome(reason="blocked", scores={1, 2})],
    "winners.*int": [lambda: qr.Outcome(reason="blocked", scores=[1, 2], winners=1)],
    "resigned.*int": [lambda: attrs.evolve(STATE, resigned=1)],
    "A seat.*str": [lambda: attrs.evolve(STATE, resigned=["1"])],
    "Each of hands.*int": [lambda: attrs.evolve(STATE, hands=[1, 2])],
    "seat.*str": [
        lambda: attrs.evolve(STATE, seat="1"),
        lambda: state_of("R1", "R2", "G1", seat="1"),
    ],
    "partial.*int": [lambda: qr.score(BOARD, PLACE, partial=1)],
    "rules.*SimpleNamespace": [lambda: qr.new_state(LOOKALIKE, players=2)],
    "bag_size.*float": [lambda: attrs.evolve(STATE, bag_size=1.0)],
    "details.*list": [lambda: qr.Violation("a", "b", details=[])],
    "Each key of details.*int": [lambda: qr.Violation("a", "b", details={1: 1})],
}

NOT_A_LINE = "cells in order"
WRONG_VALUES = {
    NOT_A_LINE: [
        lambda: qr.Line(cells=CELLS, tiles=tiles("R1")),
        lambda: qr.Line(cells=CELLS[::-1], tiles=tiles("R1 R2")),
    ],
    "second red circle": [
        lambda: qr.Line(cells=CELLS, tiles=tiles("R1 R1")),
        lambda: qr.placed(BOARD, place("R1@1,0")),
    ],
    "score for each seat": [lambda: qr.Outcome(reason="blocked", scores=[])],
    "A winner.*1.*2": [lambda: qr.Outcome(reason="blocked", scores=[1, 2], winners=[2])],
}


def cases(table):
    return pytest.mark.parametrize(("cause", "call"), [(m, c) for m in table for c in table[m]])


@cases(WRONG_TYPES)
def test_an_argument_of_the_wrong_type_is_named(cause, call):
    with pytest.raises(TypeError, match=cause):
        call()


@cases(WRONG_VALUES)
def test_a_wrong_value_is_explained(cause, call):
    with pytest.raises(qr.QwirkleError, match=cause):
        call()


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
