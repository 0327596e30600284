"""`attrs.evolve` works on every value with a public constructor, and never gives an invalid one."""

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT
from qwirkle_rules import adapters, arena, bots, notation, staging
from qwirkle_rules.variants import Tiles
from tests.helpers import after, board_of, hand, place, state_of, tile, tiles

STATE = state_of("R1", "R2 R3", "G1")
GAME = qr.play(qr.resume(STATE, seed=1), place("R2@1,0"))
SHEET = notation.parse_sheet("Ada: R1@0,0 R2@1,0")
RESULTS = arena.match(["greedy", lambda view, seed: None], games=2)
SCORE = qr.score(board_of("R1"), place("R2@1,0"))
ACTIONS = adapters.ActionDraft(STATE)
NUMBERS = dict.fromkeys(("scores", "winners", "moves", "nanoseconds"), (0, 1))

VALUES = [
    *(
        tile("R1"),
        board_of("R1 R2"),
        hand("R1 ?"),
        place("R1"),
        qr.Exchange(tiles("R1"), unknown=1),
    ),
    *(qr.Reroll(tiles("R1")), qr.Pass(), qr.Drew(None), qr.Rolled(tile("R1")), qr.Starts(0)),
    *(qr.Resign(0), SCORE, SCORE.lines[0], qr.best_plays(STATE)[0], qr.lines(board_of("R1 R2"))[0]),
    *(qr.Outcome(reason="mine", scores=(1, 2), winners=[0]), qr.check(STATE, place("R2@0,0"))),
    *(qr.CUBES.rules, PREMIUM_MAT.rules.mat, qr.TILES, qr.CUBES, STATE),
    *(staging.Draft(STATE, place("R2@1,0")), ACTIONS.after(ACTIONS.legal_actions[1])),
    *(SHEET, SHEET.rows[0], bots.Solution(move=qr.Pass(), margin=1)),
    *(RESULTS, RESULTS.standings[0], RESULTS.standings[0].win_rate, RESULTS.forfeits[0]),
    arena.GameRecord(game=0, deal=0, bots=("a", "b"), ending="stalled", **NUMBERS),
]
PRIVATE = [
    GAME,
    qr.history(GAME)[0],
    qr.playout(STATE, seed=1, turns=0),
    qr.playouts(STATE, 1, turns=0),
]


def test_every_value_class_of_the_core_is_tried():
    classes = [getattr(qr, name) for name in qr.__all__]
    values = {kind for kind in classes if isinstance(kind, type) and attrs.has(kind)}
    assert values <= set(map(type, VALUES + PRIVATE))


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_evolve_copies_a_value_and_checks_each_field(value):
    assert attrs.evolve(value) == value
    for field in attrs.fields(type(value)):
        if field.init:
            with pytest.raises(TypeError, match="must be"):
                attrs.evolve(value, **{field.alias: object()})


@pytest.mark.parametrize("value", PRIVATE, ids=lambda value: type(value).__name__)
def test_a_value_with_a_private_constructor_says_where_to_get_one(value):
    with pytest.raises(TypeError, match="cannot be built or changed by hand"):
        attrs.evolve(value)


def test_evolve_changes_what_it_is_asked_to():
    assert attrs.evolve(hand("R1"), unknown=1) == hand("R1 ?")
    assert attrs.evolve(hand("R1 ?"), tiles=tiles("B2 G3")) == hand("G3 B2 ?")
    assert attrs.evolve(tile("R1"), shape=qr.Shape.STAR).index == 4
    assert attrs.evolve(qr.Outcome(reason="blocked", scores=[1, 2]), scores=[2, 1]).winners == (0,)
    changed = attrs.evolve(STATE, seat=1, scores=[4, 5])
    assert changed == state_of("R1", "R2 R3", "G1", seat=1, scores=[4, 5])
    assert attrs.evolve(qr.check(STATE, place("R2@0,0")), message="No.").details["cell"] == (0, 0)


STUCK = state_of("R1", "R2", "G3", variant=qr.CUBES, rerolls=1)


class LowestWins(Tiles):
    def winning_seats(self, state):
        return [state.scores.index(min(state.scores))]


NAMED = after(state_of("R1", "R2", "G1", variant=LowestWins(), bag=""), place("R2@1,0"))


@pytest.mark.parametrize(
    ("state", "changes", "words"),
    [
        (STATE, {"seat": 9}, "seat must be from 0 to 1, not 9"),
        (STATE, {"scores": [1]}, "as many scores"),
        (STATE, {"bag_size": 3}, "pieces are left for the bag"),
        (STATE, {"hands": [hand("R1 R1"), hand("G1")]}, "no red circle left"),
        (STATE, {"phase": qr.Phase.OVER}, "needs an ending"),
        (STATE, {"resigned": [1]}, "too few are left"),
        (STATE, {"variant": CHILDREN}, "This game has no"),
        (STUCK, {"seat": 1}, "cubes would be rolled"),
        (NAMED, {"scores": [0, 9]}, r"other winners\.$"),
    ],
)
def test_evolve_refuses_an_impossible_state_at_once(state, changes, words):
    with pytest.raises(qr.InvalidPositionError, match=words):
        attrs.evolve(state, **changes)


@pytest.mark.parametrize("changes", [{"scores": []}, {"winners": [2]}])
def test_an_outcome_needs_its_seats(changes):
    with pytest.raises(qr.QwirkleError):
        attrs.evolve(qr.Outcome(reason="blocked", scores=[1, 2]), **changes)


def test_the_last_player_left_cannot_have_resigned():
    over = qr.apply(state_of("R1", "R2", "R3"), qr.Resign(0))
    with pytest.raises(qr.InvalidPositionError, match=r"last side left cannot resign\.$"):
        attrs.evolve(over, resigned=(0, 1))
