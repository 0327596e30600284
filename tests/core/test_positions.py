"""Setting a position up, and the errors for arguments that make no sense."""

import attrs
import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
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


def test_a_bag_may_be_given_by_its_size():
    def with_bag(bag, other="? ?"):
        return qr.position(qr.TILES, board=board_of("R1"), hands=[[R1], hand(other)], bag=bag)

    assert with_bag(104) == with_bag(None)
    assert with_bag(0) == with_bag([])
    assert with_bag(0, "G1") == with_bag([], "G1")
    assert len(qr.determinize(with_bag(5), seed=0).unseen) == 5
    with pytest.raises(qr.InvalidPositionError, match=r"bag.*104"):
        with_bag(105)
    with pytest.raises(qr.InvalidPositionError, match=r"which 5 are in the bag.*a list"):
        with_bag(5, "G1")


def test_a_played_position_equals_the_same_one_set_up():
    played = qr.play(GAME, place("R2@-1,0")).state
    built = qr.position(
        qr.TILES, board=pieces("R2@-1,0 R1@0,0"), hands=played.hands, scores=[2, 0], seat=1
    )
    assert (built, hash(built)) == (played, hash(played))


def test_every_piece_left_may_be_an_unknown_one():
    two = attrs.evolve(CHILDREN.rules, pieces=[[R1]], copies=2, hand_size=1, max_players=2)
    assert state_of("", "?", "?", variant=Tiles(two)).bag_size == 0


def test_numpy_integers_are_accepted_and_not_kept():
    two, zero = np.int64(2), np.uint8(0)
    state = qr.position(
        qr.TILES, board={(zero, two): R1}, hands=[[R1], []], scores=np.arange(2), seat=zero
    )
    assert {type(n) for n in (*next(iter(state.board)), *state.scores, state.seat)} == {int}
    assert qr.Place([(np.array([1, 2]), R1)]) == place("R1@1,2")
    assert qr.new_game(qr.TILES, players=two, seed=two) == qr.new_game(qr.TILES, players=2, seed=2)


INVALID = {
    "2 to 4.*1": lambda: state_of("R1", "R2"),
    "2 to 4.*5": lambda: qr.new_state(qr.TILES, players=5),
    "seat.*1.*2": lambda: state_of("R1", "R2", "R3", seat=2),
    "seat.*1.*-1": lambda: qr.view(STATE, -1),
    "first.*2.*3": lambda: qr.new_state(qr.TILES, players=3, first=3),
    "2 hands.*scores.*1": lambda: state_of("R1", "R2", "R3", scores=[1]),
    "hand.*6.*7": lambda: state_of("R1", "R2", "R3 ? ? ? ? ? ?"),
    "red circle.*3": lambda: state_of("R1", "R1", "R1 R1"),
    "red cross.*3": lambda: state_of("R1", "R2", "R2", bag="R2 R2"),
    "1.*2 unknown": lambda: qr.position(
        CHILDREN,
        board={},
        hands=[hand("?"), hand("?")],
        bag=qr.new_state(CHILDREN, players=2).unseen[1:],
    ),
    "unknown.*number of pieces": lambda: state_of("R1", "R2", "?", bag="B1"),
    "no purple star": lambda: qr.placements(board_of("P5"), [], variant=CHILDREN),
    "2, 0.*not connected": lambda: board_of("R1 . R2"),
    "second red circle": lambda: board_of("R1 R1"),
    "two pieces.*0, 0": lambda: qr.Board([((0, 0), R1), ((0, 0), tile("R2"))]),
}


@pytest.mark.parametrize("cause", INVALID)
def test_an_impossible_position_is_refused(cause):
    with pytest.raises(qr.InvalidPositionError, match=cause):
        INVALID[cause]()


BAD_VALUES = {
    "limit.*negative": lambda: qr.best_plays(STATE, limit=-1),
    "turns.*negative": lambda: qr.playout(STATE, seed=1, turns=-1),
    "policy.*best": lambda: qr.playout(STATE, seed=1, policy="best"),
    "policy.*'x{30}'": lambda: qr.playout(STATE, seed=1, policy="x" * 99),
    "unknown.*432.*-1": lambda: qr.Hand(unknown=-1),
    "unknown.*432.*433": lambda: qr.Exchange(unknown=433),
    "undo": lambda: qr.undo(GAME),
    "Two pieces.*1, 2": lambda: qr.Place([((1, 2), R1), ([1, 2], R1)]),
}


@pytest.mark.parametrize("cause", BAD_VALUES)
def test_a_bad_value_is_refused(cause):
    with pytest.raises(qr.QwirkleError, match=cause):
        BAD_VALUES[cause]()


WRONG_TYPES = [
    ("state.*Game", lambda: qr.legal_moves(GAME)),
    ("state.*Game", lambda: qr.best_plays(GAME)),
    ("state.*Game", lambda: qr.apply(GAME, qr.Pass())),
    ("state.*Game", lambda: qr.check(GAME, qr.Pass())),
    ("state.*Game", lambda: qr.outcome(GAME)),
    ("state.*Game", lambda: qr.chance_outcomes(GAME)),
    ("state.*Game", lambda: qr.view(GAME, 0)),
    ("state.*Game", lambda: qr.determinize(GAME, seed=1)),
    ("state.*Game", lambda: qr.playout(GAME, seed=1)),
    ("game.*State", lambda: qr.play(STATE, qr.Pass())),
    ("game.*State", lambda: qr.undo(STATE)),
    ("board.*dict", lambda: qr.placements({}, [])),
    ("place.*dict", lambda: qr.score(qr.Board(), {})),
    ("event.*str", lambda: qr.apply(STATE, "pass")),
    (
        "event.*type",
        lambda: qr.redact(STATE, qr.Pass, 0),
    ),
    (
        "move.*Drew",
        lambda: qr.play(GAME, qr.Drew(None)),
    ),
    (
        "variant.*str",
        lambda: qr.new_game("tiles", players=2),
    ),
    (
        "variant.*Rules",
        lambda: qr.placements(qr.Board(), [], variant=qr.TILES.rules),
    ),
    ("players.*float", lambda: qr.new_state(qr.TILES, players=2.0)),
    ("seed.*str", lambda: qr.resume(STATE, seed="7")),
    ("seed.*NoneType", lambda: qr.playout(STATE, seed=None)),
    ("seat.*bool", lambda: qr.Starts(True)),
    ("seat.*str", lambda: qr.view(STATE, "0")),
    ("limit.*float", lambda: qr.best_plays(STATE, limit=1.0)),
    ("turns.*float", lambda: qr.playout(STATE, seed=1, turns=1.0)),
    ("policy.*int", lambda: qr.playout(STATE, seed=1, policy=1)),
    ("unknown.*str", lambda: qr.Hand(unknown="1")),
    ("A score.*float", lambda: state_of("R1", "", "", scores=[0.5, 0])),
    ("color.*str", lambda: qr.Tile("red", qr.Shape.STAR)),
    ("shape.*int", lambda: qr.Tile(qr.Color.RED, 1)),
    ("text.*int", lambda: qr.Tile.parse(1)),
    ("tile.*str", lambda: qr.Drew("R1")),
    ("tile.*NoneType", lambda: qr.Rolled(None)),
    ("tiles.*str", lambda: qr.Hand("R1")),
    ("tiles.*Tile", lambda: qr.Reroll(R1)),
    ("Each tile.*str", lambda: qr.Exchange(["R1"])),
    ("Each tile.*str", lambda: qr.Place({(0, 0): "R1"})),
    ("The pieces.*str", lambda: qr.Place("R1@0,0")),
    ("The pieces.*int", lambda: qr.Board(3)),
    ("Each piece.*Tile", lambda: qr.Place([R1])),
    ("Each piece.*tuple", lambda: qr.Place([(0, 0, R1)])),
    ("A cell.*tuple", lambda: qr.Place({(0, 0, 0): R1})),
    ("A cell.*bytes", lambda: qr.Place({b"ab": R1})),
    ("A cell.*int", lambda: qr.Place({3: R1})),
    ("A cell.*set", lambda: qr.Place([({0, 1}, R1)])),
    (
        "variant.*str",
        lambda: qr.check_placement(qr.Board(), place("R1"), variant="tiles"),
    ),
    ("rules.*str", lambda: Tiles("tiles/1")),
    ("x.*float", lambda: qr.Place({(0.0, 0): R1})),
    ("y.*bool", lambda: qr.Board({(0, True): R1})),
    ("reason.*int", lambda: qr.Violation(1, "")),
    ("message.*NoneType", lambda: qr.Violation("", None)),
]


@pytest.mark.parametrize(("cause", "call"), WRONG_TYPES)
def test_a_wrong_type_is_a_type_error(cause, call):
    with pytest.raises(TypeError, match=cause):
        call()
