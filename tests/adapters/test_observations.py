from math import prod

import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import TWO_SETS
from qwirkle_rules.adapters import PASS, ActionDraft, observation_shapes, observe
from qwirkle_rules.adapters._encoding.observations import Encoder
from tests.adapters.cases import (
    another_deal,
    drafts,
    nearly_laid,
    staircase,
    tall_staircase,
    zigzag,
)
from tests.helpers import ALL_TILES, after, state_of, tiles


def sections(draft, seat):
    vector = np.asarray(observe(draft, seat))
    shapes = observation_shapes(draft.state.variant, players=len(draft.state.hands))
    parts = np.split(vector, np.cumsum([prod(shape) for shape in shapes.values()])[:-1])
    return {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=True)}


def counted(row):
    return {index: count for index, count in enumerate(row.tolist()) if count}


def test_the_layout_never_changes():
    assert list(observation_shapes(qr.CUBES, players=3).items()) == [
        ("board", (108, 15)),
        ("slots", (218, 3)),
        ("hands", (3, 37)),
        ("aside", (37,)),
        ("unseen", (36,)),
        ("scores", (3,)),
        ("mover", (3,)),
        ("phase", (5,)),
        ("bag", (1,)),
        ("idle", (1,)),
        ("rerolls", (1,)),
    ]


def test_every_number_of_a_small_position():
    state = after(state_of("O3", "G1", "O1 B2 B2", "P6 P5", scores=[5, 6, 7]), qr.Pass())
    seen = sections(ActionDraft(state).after(38 + 36 * 3 + 6), 1)  # O1 to the right of O3
    assert seen["board"][:2].tolist() == [
        [0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0],
        [0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 1, 1],
    ]
    around = [(0, 1), (1, 0), (1, 2), (2, 0), (2, 2), (3, 1)]
    assert seen["slots"][:6].tolist() == [[1, x, y] for x, y in around]
    assert not seen["board"][2:].any()
    assert not seen["slots"][6:].any()
    assert [counted(row) for row in seen["hands"]] == [{25: 2}, {36: 2}, {36: 1}]
    assert counted(3 - seen["unseen"]) == {6: 1, 8: 1, 25: 2}
    assert {name: part.tolist() for name, part in list(seen.items())[5:]} == {
        "scores": [6, 7, 5],
        "mover": [1, 0, 0],
        "phase": [0, 0, 0, 1, 0],
        "bag": [101],
        "idle": [1],
        "rerolls": [0],
    }
    assert seen["board"].dtype == np.float32


def test_tiles_set_aside_are_seen_by_their_owner_alone():
    state = state_of("R1", "R2 R3", "G1")
    draft = ActionDraft(state).after(3)
    assert counted(sections(draft, 0)["aside"]) == {1: 1}
    assert counted(sections(draft, 0)["hands"][0]) == {2: 1}
    assert observe(draft, 1) == observe(ActionDraft(state), 1)
    drawing = ActionDraft(after(state, qr.Exchange(tiles("R2"))))
    assert counted(sections(drawing, 0)["aside"]) == {1: 1}
    assert counted(sections(drawing, 1)["aside"]) == {36: 1}


def test_cubes_hide_nothing():
    state = state_of("R1", "R2 R3", "G1", variant=qr.CUBES)
    seen = sections(ActionDraft(state).after(3), 1)
    assert [counted(row) for row in seen["hands"]] == [{18: 1}, {2: 1}]
    assert counted(seen["aside"]) == {1: 1}
    assert counted(seen["mover"]) == {1: 1}
    assert counted(seen["unseen"]) == {0: 12, 6: 15, 12: 15, 18: 14, 24: 15, 30: 15}
    rolling = sections(ActionDraft(after(state, qr.Reroll(tiles("R2")))), 1)
    assert (counted(rolling["aside"]), counted(rolling["phase"])) == ({0: 1}, {2: 1})
    assert rolling["rerolls"] == 1


@pytest.mark.parametrize(
    ("variant", "laid", "slots"),
    [
        (qr.TILES, staircase(), 184),
        (qr.TILES, tall_staircase(), 184),
        (qr.TILES, zigzag(), 195),
        (TWO_SETS, staircase(36), 364),
    ],
    ids=["wide", "tall", "zigzag", "two sets"],
)
def test_a_board_of_every_tile_can_be_read_back(variant, laid, slots):
    draft = ActionDraft(qr.position(variant, board=laid, hands=[[], []]))
    seen = sections(draft, 0)
    read = {
        (row[12] - 1, row[13] - 1): ALL_TILES[6 * row[:6].argmax() + row[6:12].argmax()]
        for row in seen["board"]
    }
    assert read == dict(laid)
    assert [(x - 1, y - 1) for used, x, y in seen["slots"] if used] == list(draft.slots)
    assert len(draft.slots) == slots


def test_a_far_off_board_looks_like_a_near_one():
    near = ActionDraft(nearly_laid(staircase()))
    far = ActionDraft(nearly_laid(staircase(), shift=(-(10**30), 10**12)))
    assert observe(near, 0) == observe(far, 0)
    assert near.legal_actions == far.legal_actions


def leaks(observer, players):
    """Count the moments at which an observer tells one hidden deal from another."""
    return sum(
        observer(draft, seat) != observer(another_deal(draft, seat, seed), seat)
        for seed, draft in enumerate(drafts(qr.TILES, players, seed=players))
        if seed % 7 == 0
        for seat in range(players)
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_observation_is_the_same_for_every_hidden_deal(players):
    assert leaks(observe, players) == 0


@pytest.mark.parametrize(
    "leaky",
    [
        lambda draft, seat: Encoder(qr.TILES, 2).encode(
            draft.state, ActionDraft(draft.state), seat
        ),
        lambda draft, seat: (observe(draft, seat), draft.state.unseen),
        lambda draft, seat: (observe(draft, seat), draft.aside),
        lambda draft, seat: (observe(draft, seat), draft.state.aside),
        lambda draft, seat: (observe(draft, seat), draft.legal_actions),
    ],
    ids=["hands", "bag", "half-built exchange", "exchanged tiles", "mask"],
)
@pytest.mark.once
def test_a_leak_would_be_noticed(leaky):
    assert leaks(leaky, 2) > 0


def test_a_view_is_enough_to_observe_and_to_act():
    state = state_of("R1", "R2", "G1")
    for seat in (0, 1):
        assert observe(ActionDraft(qr.view(state, seat)), seat) == observe(ActionDraft(state), seat)
    assert ActionDraft(qr.view(state, 0)).legal_actions == ActionDraft(state).legal_actions
    with pytest.raises(qr.HiddenInformationError):
        ActionDraft(qr.view(state, 1)).after(PASS)


def test_bad_arguments_are_named():
    state = state_of("R1", "R2", "G1")
    with pytest.raises(TypeError, match="draft must be an ActionDraft"):
        observe(state, 0)
    with pytest.raises(qr.QwirkleError, match="seat must be from 0 to 1"):
        observe(ActionDraft(state), 2)
    with pytest.raises(qr.QwirkleError, match="2 to 4 players"):
        observation_shapes(qr.TILES, players=5)
