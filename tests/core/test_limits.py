"""The largest inputs, and garbage for the kernel. `make asan` runs these under sanitizers."""

import contextlib
import random

import pytest

import qwirkle_rules as qr
from qwirkle_rules import _kernel as kernel
from qwirkle_rules._kernel.encoding import CELLS, CENTER, GREEDY, MARGIN, SIDE
from qwirkle_rules._kernel.position import Position
from tests.core.boards import (
    CROWDED,
    LARGEST_CUBES,
    LARGEST_TILES,
    SETUP,
    SIX_REDS,
    moved,
    packed,
    staircase,
)
from tests.helpers import ALL_TILES, after, board_of, place, state_of, tile, tiles

TURNS = [
    lambda x, y: (x, y),
    lambda x, y: (-x, y),
    lambda x, y: (y, x),
    lambda x, y: (y, -x),
]


@pytest.mark.parametrize("turn", TURNS)
def test_the_widest_board_can_be_played_to_its_last_piece(turn):
    laid = moved(staircase(432), turn)
    last = list(laid.items())[-6:]
    state = qr.position(
        LARGEST_TILES, board=list(laid.items())[:-6], hands=[[face for _, face in last], []]
    )
    assert qr.Place(last) in qr.legal_moves(state)
    assert qr.apply(state, qr.Place(last)).board == laid
    assert qr.playout(state, seed=1).outcome.reason == "went_out"
    assert qr.Place({turn(360, 72): tile("R1")}) in qr.placements(qr.Board(laid), tiles("R1"))


@pytest.mark.parametrize("form", [dict, iter])
def test_a_board_past_the_limit_is_refused(form):
    with pytest.raises(qr.InvalidPositionError, match=r"^A board holds at most 432 .* not 433\.$"):
        qr.Board(form(staircase(433).items()))


def test_a_huge_board_is_refused_without_being_read():
    with pytest.raises(qr.InvalidPositionError, match=r"not 1000000000\.$"):
        qr.Board(range(10**9))


def test_an_opening_may_lie_far_outside_the_kernels_square():
    opening = place("R1@5000,-7000 R2@5001,-7000")
    state = qr.apply(state_of("", "R1 R2 B3", "R3", bag=""), opening)
    assert state.board == dict(opening.tiles)
    assert qr.best_plays(state)[0].place == place("R3@4999,-7000")


@pytest.mark.parametrize(
    "far", [SIDE // 2, SIDE // 2 + 1, SIDE, 2**31, 2**63, 2**64, -(10**12), 10**5000], ids=hex
)
def test_huge_coordinates_work_and_never_wrap_around(far):
    state = state_of("R1", "R2 R3", "G1")
    for cell in ((far, 0), (0, far), (far + 1, 1), (1, far), (far, far), (0, -far)):
        with pytest.raises(qr.IllegalMoveError, match="must touch"):
            qr.apply(state, qr.Place({cell: tile("R2")}))
    with pytest.raises(qr.IllegalMoveError, match="empty"):
        qr.apply(state, qr.Place({(1, 0): tile("R2"), (far, 0): tile("R3")}))
    away = qr.position(qr.TILES, board={(far, -far): tile("R1")}, hands=state.hands)
    assert qr.playout(away, seed=1, turns=9).scores == qr.playout(state, seed=1, turns=9).scores


def test_a_coordinate_too_long_to_print_is_described():
    assert repr(qr.Place({(-(2**20000), 2**128 - 1): tile("R1")})) == (
        f"Place(R1@about -2**20000,{2**128 - 1})"
    )
    assert repr(qr.Starts(2**128)) == "Starts(about 2**128)"


def test_a_hand_with_over_36000_plays():
    state = qr.position(qr.TILES, board=CROWDED, hands=[SIX_REDS, tiles("G1")])
    plays = qr.best_plays(state)
    assert len(plays) == 36786
    assert qr.best_plays(state, limit=1)[0] == plays[0]
    for play in plays[::1500]:
        assert qr.apply(state, play.place).scores[0] == qr.score(CROWDED, play.place).total


def test_a_hand_of_every_tile():
    assert len(qr.placements(qr.Board(), ALL_TILES * 3)) == 12 * 1956 - 36


@pytest.mark.parametrize("variant", [LARGEST_TILES, LARGEST_CUBES], ids=["tiles", "cubes"])
@pytest.mark.once
def test_the_largest_rules(variant):
    start = qr.new_state(variant, players=12)
    for policy in ("greedy", "random"):
        playout = qr.playout(start, seed=1, policy=policy, turns=10**30)
        assert qr.outcome(after(start, *playout.events)) == playout.outcome


@pytest.mark.parametrize(
    "garbage",
    [
        packed((MARGIN * SIDE - 1, 0)),
        packed((CELLS - MARGIN * SIDE, 0)),
        packed((2**24 - 1, 0)),
        packed((CENTER, 36)),
        packed((CENTER, 0), (CENTER, 1)),
        packed((CENTER, 0), (CENTER + 1, 7)),
        packed(*[(CENTER + 3 * number, 0) for number in range(433)]),
    ],
    ids=["low", "high", "past", "no kind", "twice", "mismatch", "too many"],
)
def test_the_kernel_refuses_a_layout_that_the_engine_would_never_send(garbage):
    with pytest.raises(ValueError, match=r"^The piece (lies outside|does not fit)"):
        kernel.all_plays(SETUP, garbage, b"\0", False, 1)
    assert len(qr.placements(board_of("R1"), tiles("R2"))) == 4


@pytest.mark.parametrize("cell", [MARGIN * SIDE, CELLS - MARGIN * SIDE - 1])
def test_the_kernel_can_look_along_every_line_from_its_last_cells(cell):
    assert len(kernel.all_plays(SETUP, packed((cell, 6)), bytes(range(6)), False, 1)) == 6524


def test_the_kernel_has_room_for_432_pieces_that_do_not_touch():
    apart = packed(*[(CENTER + 3 * (n // 20 * SIDE + n % 20), 0) for n in range(432)])
    assert len(kernel.all_plays(SETUP, apart, b"\1", False, 1)) == 4 * 432


FACES = tuple(bytes([kind]) for kind in range(36))


def simulate(*, hands=(b"\1", b"\2"), bag=b"", seat=0, resigned=(), turns=99, **rules):
    numbers = {"line_length": 6, "qwirkle_bonus": 6, "finishing_bonus": 6, "stall_rounds": 10}
    usual = {"faces": FACES, "hand_sizes": (6,) * 12, "open_hands": False}
    setup = kernel.Setup(**numbers | usual | rules)
    position = Position(packed((CENTER, 0)), list(hands), bag, len(bag), seat, resigned=resigned)
    rollouts = kernel.Rollouts(setup, position, None, kernel.Rng(1), False, GREEDY, None, turns)
    return rollouts.play_one(None, False)


PAST_THE_LIMITS = "The position is past the kernel's limits."


@pytest.mark.parametrize(
    ("garbage", "message"),
    [
        ({"hands": []}, PAST_THE_LIMITS),
        ({"hands": [b""] * 13}, PAST_THE_LIMITS),
        ({"hands": [b"\1" * 13]}, "The hand is past the kernel's limits."),
        ({"hands": [b"\x24"]}, "The game has no such piece."),
        ({"bag": b"\1" * 433}, PAST_THE_LIMITS),
        ({"bag": b"\xff"}, "The game has no such piece."),
        ({"seat": 2}, PAST_THE_LIMITS),
        ({"resigned": (0,)}, PAST_THE_LIMITS),
        ({"hand_sizes": (13,)}, "The rules are past the kernel's limits."),
        ({"mat_width": 65}, "The rules are past the kernel's limits."),
        ({"start": (0, -1)}, "The rules are past the kernel's limits."),
        ({"premiums": {(65, 0): 1}}, "The rules are past the kernel's limits."),
        ({"faces": (b"",) * 36}, "The game has no such piece."),
        ({"faces": (b"\x24",) * 36}, "There are only 36 kinds."),
        ({"faces": (b"\1" * 37,) * 36}, "There are only 36 kinds."),
    ],
    ids=lambda garbage: str(garbage)[:30],
)
def test_the_kernel_refuses_a_position_that_the_engine_would_never_send(garbage, message):
    with pytest.raises(ValueError, match=f"^{message}$"):
        simulate(**garbage)
    assert simulate()[0] == [8, 0]


def test_the_kernel_refuses_a_kind_that_does_not_exist_and_a_game_without_chance():
    with pytest.raises(ValueError, match=r"^There are only 36 kinds\.$"):
        kernel.largest_group(b"\x24")
    with pytest.raises(TypeError, match=r"^The kernel needs a setup\.$"):
        kernel.has_room_for(None, b"", b"")
    with pytest.raises(TypeError, match=r"^Only a class has instances\.$"):
        kernel.make_instances(None, "tiles", [])
    with pytest.raises(TypeError, match=r"^A simulation needs random numbers\.$"):
        kernel.Rollouts(SETUP, Position(b"", [b""], b"", 0, 0), None, None, False, GREEDY, None, 1)


def test_the_kernel_takes_a_position_at_all_its_limits():
    one_piece = (bytes(range(36)),) * 36
    full = {
        "hands": [b"\1" * 12] * 12,
        "hand_sizes": (12,) * 12,
        "bag": bytes(432),
        "faces": one_piece,
    }
    assert simulate(**full, turns=1)[0] == [2] + [0] * 11


def test_random_bytes_cannot_crash_the_kernel():
    choices = random.Random(1)
    answered = 0
    for _ in range(300):
        near = [CENTER + choices.randrange(4) + SIDE * choices.randrange(4) for _ in range(8)]
        cells = choices.choice([near, [choices.randrange(2**24) for _ in range(8)]])
        pieces = [(cell, choices.randrange(37)) for cell in cells]
        board = packed(*pieces[: choices.randrange(3)]) + bytes(choices.randrange(4))
        hand = bytes(choices.randrange(37) for _ in range(5))
        with contextlib.suppress(ValueError):
            kernel.points_for(SETUP, board, packed(*pieces[choices.randrange(9) :]))
            kernel.best_play(SETUP, board, hand, True, 3)
            answered += 1
    assert 50 < answered < 300


def test_a_variant_that_raises_in_a_playout_leaves_the_kernel_sound():
    class Failing(type(qr.TILES)):
        def alternatives(self, state):
            raise RuntimeError(qr.placements(state.board, tiles("R3"))[0])

    with pytest.raises(RuntimeError, match=r"Place\(R3@-2,0\)"):
        qr.playout(state_of("R1", "R2", "B5", variant=Failing()), seed=1)
    assert qr.placements(board_of("R1"), tiles("R3"))[0] == place("R3@-1,0")
