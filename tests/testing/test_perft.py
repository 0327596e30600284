import json
from importlib.resources import files

import pytest

import qwirkle_rules as qr
from qwirkle_rules.testing import perft, reference
from tests.helpers import state_of

POSITIONS = json.loads(files("qwirkle_rules.testing").joinpath("perft.json").read_text())[
    "positions"
]
VARIANTS = {variant.rules.name: variant for variant in (qr.TILES, qr.CUBES)}
each_position = pytest.mark.parametrize("case", POSITIONS, ids=lambda case: case["name"])


def state_in(case):
    return state_of(case["board"], *case["hands"], variant=VARIANTS[case["rules"]], bag=case["bag"])


def naive_perft(state, depth):
    events = reference.legal_moves(state) or [event for event, _ in qr.chance_outcomes(state)]
    if depth == 1:
        return len(events)
    return sum(naive_perft(qr.apply(state, event), depth - 1) for event in events)


@each_position
def test_the_engine_finds_the_published_counts(case):
    state = state_in(case)
    plays = qr.best_plays(state)
    assert (len(plays), sum(play.points for play in plays)) == (case["placements"], case["points"])
    assert [perft(state, depth + 1) for depth in range(len(case["perft"]))] == case["perft"]


@pytest.mark.once
@each_position
def test_the_reference_rules_find_them_too(case):
    state = state_in(case)
    plays = [move for move in reference.legal_moves(state) if isinstance(move, qr.Place)]
    going_out = [p for p in plays if not case["bag"] and len(p.tiles) == len(state.hands[0])]
    points = sum(reference.score(state.board, place) for place in plays) + 6 * len(going_out)
    assert (len(plays), points) == (case["placements"], case["points"])
    assert naive_perft(state, len(case["perft"])) == case["perft"][-1]


def test_a_count_that_can_be_made_by_eye():
    # Four placements go out. After the pass, the other player can only pass.
    state = state_of("R1", "R2", "B5", bag="")
    assert [perft(state, depth) for depth in range(4)] == [1, 5, 1, 5]


@pytest.mark.parametrize("depth", [-1, 201])
def test_a_depth_out_of_range_is_refused(depth):
    with pytest.raises(qr.QwirkleError, match="depth must be from 0 to 200"):
        perft(state_of("R1", "R2", "B5"), depth)
