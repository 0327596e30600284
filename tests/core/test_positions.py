"""Setting a position up, and the errors for arguments that make no sense."""

import attrs
import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules._support.arguments import require
from qwirkle_rules.variants import Tiles
from tests.helpers import board_of, hand, pieces, place, state_of, tile, tiles

STATE = state_of("R1", "R2", "G1")
GAME = qr.resume(STATE, seed=1)
R1 = tile("R1")


def test_a_position_puts_every_other_piece_in_the_bag():
    state = qr.position(qr.TILES, board=board_of("R1"), hands=[tiles("R1 R1"), hand("G1 ?")])
    assert (state.bag_size, len(state.unseen)) == (103, 104)
    assert R1 not in state.unseen
    assert (state.seat, state.scores, state.phase) == (0, (0, 0), qr.Phase.MOVE)


def test_a_played_position_equals_the_same_one_set_up():
    played = qr.play(GAME, place("R2@-1,0")).state
    built = qr.position(
        qr.TILES, board=pieces("R2@-1,0 R1@0,0"), hands=played.hands, scores=[2, 0], seat=1
    )
    assert (built, hash(built)) == (played, hash(played))


def test_every_piece_left_may_be_an_unknown_one():
    two = attrs.evolve(CHILDREN.rules, pieces=[[R1]], copies=2, hand_size=1, max_players=2)
    assert state_of("", "?", "?", variant=Tiles(two)).bag_size == 0


@pytest.mark.parametrize(("wanted", "named"), [(qr.Outcome, "an Outcome"), (int, "an int")])
def test_a_type_that_starts_with_a_vowel_is_named_with_an(wanted, named):
    with pytest.raises(TypeError, match=f"^it must be {named}, not str"):
        require("", wanted, "it")


def test_numpy_integers_are_accepted_and_not_kept():
    two, zero = np.int64(2), np.uint8(0)
    state = qr.position(
        qr.TILES, board={(zero, two): R1}, hands=[[R1], []], scores=np.arange(2), seat=zero
    )
    assert {type(n) for n in (*next(iter(state.board)), *state.scores, state.seat)} == {int}
    assert qr.Place([(np.array([1, 2]), R1)]) == place("R1@1,2")
    assert qr.new_game(qr.TILES, players=two, seed=two) == qr.new_game(qr.TILES, players=2, seed=2)


INVALID = {
    "tiles/1 is for 2 to 4 players, not 1.": lambda: state_of("R1", "R2"),
    "tiles/1 is for 2 to 4 players, not 5.": lambda: qr.new_state(qr.TILES, players=5),
    "seat must be from 0 to 1, not 2.": lambda: state_of("R1", "R2", "R3", seat=2),
    "seat must be from 0 to 1, not -1.": lambda: qr.view(STATE, -1),
    "first must be from 0 to 2, not 3.": lambda: qr.new_state(qr.TILES, players=3, first=3),
    "2 hands need as many scores, not 1.": lambda: state_of("R1", "R2", "R3", scores=[1]),
    "A hand holds at most 6 pieces, not 7.": lambda: state_of("R1", "R2", "R3 ? ? ? ? ? ?"),
    "There is no red circle left: the game has only 3.": lambda: state_of("R1", "R1", "R1 R1"),
    "There is no red cross left: the game has only 3.": lambda: state_of(
        "R1", "R2", "R2", bag="R2 R2"
    ),
    "Only 1 pieces are left for 2 unknown ones.": lambda: qr.position(
        CHILDREN,
        board={},
        hands=[hand("?"), hand("?")],
        bag=qr.new_state(CHILDREN, players=2).unseen[1:],
    ),
    "A state cannot know the bag's pieces while some in hands are unknown. "
    "Give all hands, or use bag=None or bag=[].": lambda: state_of("R1", "R2", "?", bag="B1"),
    "This game has no purple star.": lambda: qr.placements(board_of("P5"), [], variant=CHILDREN),
    "The piece at (2, 0) is not connected to the piece at (0, 0).": lambda: board_of("R1 . R2"),
    "The red circle at (1, 0) would be the second red circle in its row.": lambda: board_of(
        "R1 R1"
    ),
    "There are two pieces at (0, 0).": lambda: qr.Board([((0, 0), R1), ((0, 0), tile("R2"))]),
}


@pytest.mark.parametrize("message", INVALID)
def test_an_impossible_position_is_refused(message):
    with pytest.raises(qr.InvalidPositionError) as caught:
        INVALID[message]()
    assert str(caught.value) == message


BAD_VALUES = {
    "limit must not be negative.": lambda: qr.best_plays(STATE, limit=-1),
    "turns must not be negative.": lambda: qr.playout(STATE, seed=1, turns=-1),
    "policy must be 'greedy' or 'random', not 'best'.": lambda: qr.playout(
        STATE, seed=1, policy="best"
    ),
    f"policy must be 'greedy' or 'random', not '{'x' * 30}'.": lambda: qr.playout(
        STATE, seed=1, policy="x" * 99
    ),
    "unknown must be from 0 to 432, not -1.": lambda: qr.Hand(unknown=-1),
    "unknown must be from 0 to 432, not 433.": lambda: qr.Exchange(unknown=433),
    "There is no move to undo.": lambda: qr.undo(GAME),
    "Two pieces cannot both go at (1, 2).": lambda: qr.Place([((1, 2), R1), ([1, 2], R1)]),
}


@pytest.mark.parametrize("message", BAD_VALUES)
def test_a_bad_value_is_refused(message):
    with pytest.raises(qr.QwirkleError) as caught:
        BAD_VALUES[message]()
    assert str(caught.value) == message


WRONG_TYPES = [
    ("state must be a State, not Game.", lambda: qr.legal_moves(GAME)),
    ("state must be a State, not Game.", lambda: qr.best_plays(GAME)),
    ("state must be a State, not Game.", lambda: qr.apply(GAME, qr.Pass())),
    ("state must be a State, not Game.", lambda: qr.check(GAME, qr.Pass())),
    ("state must be a State, not Game.", lambda: qr.outcome(GAME)),
    ("state must be a State, not Game.", lambda: qr.chance_outcomes(GAME)),
    ("state must be a State, not Game.", lambda: qr.view(GAME, 0)),
    ("state must be a State, not Game.", lambda: qr.determinize(GAME, seed=1)),
    ("state must be a State, not Game.", lambda: qr.playout(GAME, seed=1)),
    ("game must be a Game, not State.", lambda: qr.play(STATE, qr.Pass())),
    ("game must be a Game, not State.", lambda: qr.undo(STATE)),
    ("board must be a Board, not dict.", lambda: qr.placements({}, [])),
    ("place must be a Place, not dict.", lambda: qr.score(qr.Board(), {})),
    ("event must be a move or an outcome of chance, not str.", lambda: qr.apply(STATE, "pass")),
    (
        "event must be a move or an outcome of chance, not type.",
        lambda: qr.redact(STATE, qr.Pass, 0),
    ),
    (
        "move must be a Place, Exchange, Reroll or Pass, not Drew.",
        lambda: qr.play(GAME, qr.Drew(None)),
    ),
    (
        "variant must be a Variant, such as qwirkle_rules.TILES, not str.",
        lambda: qr.new_game("tiles", players=2),
    ),
    (
        "variant must be a Variant, such as qwirkle_rules.TILES, not Rules.",
        lambda: qr.placements(qr.Board(), [], variant=qr.TILES.rules),
    ),
    ("players must be an integer, not float.", lambda: qr.new_state(qr.TILES, players=2.0)),
    ("seed must be an integer, not str.", lambda: qr.resume(STATE, seed="7")),
    ("seed must be an integer, not NoneType.", lambda: qr.playout(STATE, seed=None)),
    ("seat must be an integer, not bool.", lambda: qr.Starts(True)),
    ("seat must be an integer, not str.", lambda: qr.view(STATE, "0")),
    ("limit must be an integer, not float.", lambda: qr.best_plays(STATE, limit=1.0)),
    ("turns must be an integer, not float.", lambda: qr.playout(STATE, seed=1, turns=1.0)),
    ("policy must be a str, not int.", lambda: qr.playout(STATE, seed=1, policy=1)),
    ("unknown must be an integer, not str.", lambda: qr.Hand(unknown="1")),
    ("A score must be an integer, not float.", lambda: state_of("R1", "", "", scores=[0.5, 0])),
    ("color must be a Color, not str.", lambda: qr.Tile("red", qr.Shape.STAR)),
    ("shape must be a Shape, not int.", lambda: qr.Tile(qr.Color.RED, 1)),
    ("text must be a str, not int.", lambda: qr.Tile.parse(1)),
    ("tile must be a Tile, not str.", lambda: qr.Drew("R1")),
    ("tile must be a Tile, not NoneType.", lambda: qr.Rolled(None)),
    ("tiles must be an iterable of Tile, not str.", lambda: qr.Hand("R1")),
    ("tiles must be an iterable of Tile, not Tile.", lambda: qr.Reroll(R1)),
    ("Each tile must be a Tile, not str.", lambda: qr.Exchange(["R1"])),
    ("Each tile must be a Tile, not str.", lambda: qr.Place({(0, 0): "R1"})),
    ("The pieces must be a mapping from cells to tiles, not str.", lambda: qr.Place("R1@0,0")),
    ("The pieces must be a mapping from cells to tiles, not int.", lambda: qr.Board(3)),
    ("Each piece must be a cell and a tile, not Tile.", lambda: qr.Place([R1])),
    ("Each piece must be a cell and a tile, not tuple.", lambda: qr.Place([(0, 0, R1)])),
    ("A cell must be a pair of integers, not tuple.", lambda: qr.Place({(0, 0, 0): R1})),
    ("A cell must be a pair of integers, not bytes.", lambda: qr.Place({b"ab": R1})),
    ("A cell must be a pair of integers, not int.", lambda: qr.Place({3: R1})),
    ("A cell must be a pair of integers, not set.", lambda: qr.Place([({0, 1}, R1)])),
    (
        "variant must be a Variant, such as qwirkle_rules.TILES, not str.",
        lambda: qr.check_placement(qr.Board(), place("R1"), variant="tiles"),
    ),
    ("rules must be a Rules, not str.", lambda: Tiles("tiles/1")),
    ("x must be an integer, not float.", lambda: qr.Place({(0.0, 0): R1})),
    ("y must be an integer, not bool.", lambda: qr.Board({(0, True): R1})),
    ("reason must be a str, not int.", lambda: qr.Violation(1, "")),
    ("message must be a str, not NoneType.", lambda: qr.Violation("", None)),
]


@pytest.mark.parametrize(("message", "call"), WRONG_TYPES)
def test_a_wrong_type_is_a_type_error(message, call):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value) == message
