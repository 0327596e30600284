import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import (
    CHILDREN,
    PREMIUM_MAT,
    BoundedTable,
    FirstTo100,
    Leftovers,
    MustTrade,
    StuckMayTrade,
)
from qwirkle_rules import notation, testing
from qwirkle_rules.testing._turns.situations import HAPPENS, PlayedTurn
from qwirkle_rules.variants import Tiles
from tests.helpers import place, state_of, tiles
from tests.testing.tools import NoSingles, name_of, one_run, pasted, sample

FIVE, BRIDGE = "R1 R2 R3 R4 R5", "R1 . R3 R4 R5 R6 \n O1 O2 O3"
COLUMN, COLUMNS = "O1 \n Y1 \n G1 \n B1 \n P1", "O1 O2 \n Y1 Y2 \n G1 G2 \n B1 B2 \n P1 P2"
REDS, ON_TOP = "R1 R2 R3 R4 R5 R6", place(" ".join(f"R{x + 1}@{x},-1" for x in range(6)))
SECOND = place("R2@1,0")


def on_a_mat(**more):
    mat = qr.Mat(width=3, height=3, **more)
    return Tiles(attrs.evolve(qr.TILES.rules, name="small-mat/1", mat=mat))


def pair(*hands, **more):
    return state_of("R1", *hands, **more), SECOND


# For each situation, a turn that has it and a similar turn that has not.
CASES = {
    "opening": [(state_of("", "R2", "G1"), SECOND), pair("R2", "G1")],
    "straddling": [(state_of("R1", "R2 R3", "G1"), place(f"R2@1,0 R3@{x},0")) for x in (-1, 2)],
    "joining_runs": [(state_of(BRIDGE, "R2", "G1"), place(f"R2@{at}")) for at in ("1,0", "5,1")],
    "parallel": [(state_of("R1 R2", "O1 O2", "G1"), place(f"O1@0,1 O2@{x},1")) for x in (1, -1)],
    "dead_cell": [
        (state_of("R1 . R1 \n R2 R3 R4", held, "G1"), qr.Pass()) for held in ("R5", "R1")
    ],
    "qwirkle": [(state_of(FIVE, "R6", "G1"), place(f"R6@{at}")) for at in ("5,0", "4,1")],
    "double_qwirkle": [(state_of(b, REDS, "G1"), ON_TOP) for b in (COLUMN, "O1")],
    "triple_qwirkle": [(state_of(b, REDS, "G1"), ON_TOP) for b in (COLUMNS, COLUMN)],
    "cross_qwirkle": [(state_of(b, REDS, "G1"), ON_TOP) for b in (COLUMN, "O1")],
    "whole_hand": [pair("R2", "G1", bag=bag) for bag in ("Y1", "")],
    "short_bag": [pair("R2", "G1", bag=bag) for bag in ("Y1", "Y1 Y2")],
    "empty_bag": [pair(held, "G1", bag="") for held in ("R2 B5", "R2")],
    "exchanging_the_bag": [
        (state_of("R1", "R2", "G1", bag=bag), qr.Exchange(tiles("R2"))) for bag in ("Y1", "Y1 Y2")
    ],
    "going_out": [pair("R2", "G1", bag=bag) for bag in ("", "Y1")],
    "going_out_for_less": [
        (state_of(board, "R2 O2", "G1", bag=""), place("R2@5,-1 O2@6,-1"))
        for board in (BRIDGE, BRIDGE.replace("R1", ".").replace("O1", "."))
    ],
    "forced_pass": [(state_of("R1", held, "G1", bag=""), qr.Pass()) for held in ("B5", "R2")],
    "forced_roll": [
        (state_of("R1", held, "G1", variant=qr.CUBES), qr.Reroll(tiles(held)))
        for held in ("B5", "R2")
    ],
    "after_reroll": [pair("R2", "G1", variant=qr.CUBES, rerolls=count) for count in (1, 0)],
    "blocked": [pair("R2 B5", held, bag="") for held in ("G5", "G1")],
    "nearly_blocked": [pair("R2 B5", held) for held in ("G5", "G1")],
    "stalled": [(state_of("R1", "R2", "G1", idle_turns=idle), qr.Pass()) for idle in (19, 18)],
    "nearly_stalled": [pair("R2", "G1", idle_turns=idle) for idle in (19, 18)],
    "goal": [pair("R2", "G1", variant=FirstTo100(), scores=[had, 0]) for had in (98, 97)],
    "tie": [pair("R2", "G1", bag="", scores=[0, rival]) for rival in (8, 7)],
    "resigned_seat": [pair("R2", "G1", "B1", resigned=[seat]) for seat in (1, 2)],
    "resigned_leader": [
        pair("R2", "G1", "B1", bag="", resigned=[1], scores=[0, gone, 0]) for gone in (9, 8)
    ],
    "mat_edge": [
        (state_of(board, "R2", "G1", variant=on_a_mat()), place(play))
        for board, play in (("R1@1,1", "R2@1,0"), ("R1@1,0", "R2@1,1"))
    ],
    "premium": [pair("R2", "G1", variant=on_a_mat(premiums={at: 2})) for at in ((1, 0), (0, 0))],
}

HOUSE_ONLY = {"goal", "mat_edge", "premium"}
NOT_IN_TILES = HOUSE_ONLY | {"forced_roll", "after_reroll"}
NOT_IN_CUBES = HOUSE_ONLY | {"exchanging_the_bag", "stalled", "nearly_stalled"}
_MAT = qr.Mat(width=7, height=7, premiums={(1, 1): 2})
SMALL_HOUSE = FirstTo100(attrs.evolve(CHILDREN.rules, name="small-house/1", mat=_MAT))


def house(name, **changes):
    return Tiles(attrs.evolve(qr.TILES.rules, name=name, **changes))


def lacks(variant):
    missing = set()
    for situation in testing.SITUATIONS:
        try:
            testing.turns(variant, situation=situation)
        except qr.QwirkleError:
            missing.add(situation)
    return missing


def assert_is_sound(state, move):
    rules = state.variant.rules
    assert qr.check(state, move) is None
    assert notation.loads(notation.dumps(state), variants=[state.variant]) == state
    assert all(len(hand) == rules.hand_size if state.bag_size else hand for hand in state.hands)
    assert not (rules.mat and state.board) or rules.mat.start in state.board


@pytest.mark.parametrize("situation", testing.SITUATIONS)
def test_a_situation_means_what_its_name_says(situation):
    assert [HAPPENS[situation](PlayedTurn(*turn)) for turn in CASES[situation]] == [True, False]


@pytest.mark.parametrize("situation", testing.SITUATIONS)
def test_every_turn_has_the_situation_asked_for(situation):
    variant = SMALL_HOUSE if situation in HOUSE_ONLY else None
    for state, move in sample(testing.turns(variant, situation=situation), 6):
        assert_is_sound(state, move)
        assert HAPPENS[situation](PlayedTurn(state, move))


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "missing"),
    [
        (qr.TILES, NOT_IN_TILES),
        (qr.CUBES, NOT_IN_CUBES),
        (CHILDREN, NOT_IN_TILES),
        (MustTrade(), NOT_IN_TILES),
        (Leftovers(), NOT_IN_TILES),
        (FirstTo100(), NOT_IN_TILES - {"goal"}),
        (PREMIUM_MAT, NOT_IN_TILES - {"mat_edge", "premium"}),
        (StuckMayTrade(), NOT_IN_CUBES - {"exchanging_the_bag"}),
        (house("duel/1", max_players=2), NOT_IN_TILES | {"resigned_seat", "resigned_leader"}),
        (house("big-hands/1", hand_size=7), NOT_IN_TILES | {"whole_hand"}),
    ],
    ids=lambda value: name_of(value) if isinstance(value, qr.Variant) else "",
)
def test_a_variant_has_the_situations_that_its_rules_allow(variant, missing):
    assert lacks(variant) == missing
    for turn in sample(testing.turns(variant), 15):
        assert_is_sound(*turn)


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "missing"), [(qr.TILES, NOT_IN_TILES), (qr.CUBES, NOT_IN_CUBES)]
)
def test_one_run_of_the_mix_meets_every_situation(variant, missing):
    turns = [PlayedTurn(*turn) for turn in one_run(testing.turns, variant)]
    assert {name for name in testing.SITUATIONS if not any(map(HAPPENS[name], turns))} == missing
    assert len({turn.state for turn in turns}) > 135  # Hypothesis spends none on near copies.
    assert max(len(turn.state.board) for turn in turns) > 35


@pytest.mark.once
def test_boards_and_plays_keep_to_a_veto():
    variant = BoundedTable(reach=2)
    for state, move in sample(testing.turns(variant), 15):
        assert all(max(map(abs, cell)) <= 2 for cell in qr.apply(state, move).board)
    assert "qwirkle" in lacks(variant)


@pytest.mark.once
def test_a_veto_that_allows_no_single_piece_still_has_qwirkles():
    for state, move in sample(testing.turns(NoSingles(), situation="qwirkle"), 5):
        assert len(move.tiles) > 1
        assert qr.score(state.board, move).total >= 12


@pytest.mark.once
def test_a_qwirkle_crosses_a_play_at_any_piece_and_any_place_of_its_own():
    pieces, places = set(), set()
    for state, move in sample(testing.turns(qr.TILES, situation="cross_qwirkle"), 80):
        cells = [cell for cell, _ in move.tiles]
        for line in qr.score(state, move).lines:
            if line.is_qwirkle and len(met := set(cells) & set(line.cells)) == 1:
                pieces.add(cells.index(*met))
                places.add(line.cells.index(*met))
    assert pieces == places == set(range(6))


def test_without_a_variant_the_games_that_have_the_situation_come_up():
    assert {state.variant for state, _ in sample(testing.turns(), 10)} == {qr.TILES, qr.CUBES}
    stalls = sample(testing.turns(situation="stalled"), 10)
    assert {state.variant for state, _ in stalls} == {qr.TILES}


def test_a_turn_can_be_pasted():
    for state, move in sample(testing.turns(), 20):
        names = pasted(f"{testing.as_code(state)}\n{testing.as_code(move)}")
        assert (names["state"], names["move"]) == (state, move)


@pytest.mark.parametrize(
    ("variant", "situation", "error", "words"),
    [
        (None, "double-qwirkle", qr.QwirkleError, "Did you mean 'double_qwirkle'?"),
        (None, "xyz", qr.QwirkleError, "They are opening, straddling"),
        (None, 3, TypeError, "situation must be a str"),
        ("going_out", None, TypeError, "variant must be a Variant"),
        (qr.CUBES, "stalled", qr.QwirkleError, "cubes/1 leave no way to build .* 'stalled'"),
        (None, "mat_edge", qr.QwirkleError, "tiles/1 or cubes/1 leave no way"),
    ],
)
def test_a_bad_argument_is_refused_at_once(variant, situation, error, words):
    with pytest.raises(error, match=words):
        testing.turns(variant, situation=situation)
