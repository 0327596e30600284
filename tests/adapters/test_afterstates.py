"""The rows of `afterstates`, and what each feature says."""

import hashlib
import pickle
from math import comb

import attrs
import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import adapters
from qwirkle_rules.variants import Tiles
from tests.adapters.cases import WITH_THE_USUAL_MOVES
from tests.core.boards import LARGEST_CUBES, LARGEST_TILES
from tests.core.test_variants import ODD_VARIANTS
from tests.helpers import after, drew, greedy_game, place, seatable, state_of, tiles

TIED = adapters.FEATURES.index("own_pieces")
POSITIONS = [
    step.before
    for variant, players in [(qr.TILES, 2), (qr.CUBES, 3)]
    for step in qr.history(greedy_game(variant, players, seed=2))[::-17]
]


def features(state, move):
    rows = adapters.afterstates(state)
    row = rows.features[rows.moves.index(move)].tolist()
    return {name: value for name, value in zip(adapters.FEATURES, row, strict=True) if value}


def about(chance):
    return pytest.approx(chance, abs=0.01)


@pytest.mark.parametrize("state", POSITIONS)
def test_there_is_a_row_for_each_legal_move(state):
    rows = adapters.afterstates(state)
    points = {play.place: play.points for play in qr.best_plays(state)}
    assert rows.moves == qr.legal_moves(state) == pickle.loads(pickle.dumps(rows)).moves
    assert rows.points.tolist() == [points.get(move, 0) for move in rows.moves]
    assert (rows.features.shape, rows.features.dtype) == ((len(rows.moves), 130), np.float32)


@pytest.mark.parametrize(
    "variant", WITH_THE_USUAL_MOVES + ODD_VARIANTS, ids=lambda v: type(v).__name__
)
def test_a_limit_picks_so_many_different_legal_moves_and_the_top_play_first(variant):
    for moves in (0, 6):
        state = greedy_game(variant, seatable(variant, 2), seed=3, moves=moves).state
        legal, top = qr.legal_moves(state), qr.best_plays(state, limit=1)
        for limit in (0, 1, 7):
            rows = adapters.afterstates(state, limit=limit)
            assert len(set(rows.moves)) == len(rows.moves) == min(limit, len(legal))
            assert set(rows.moves) <= set(legal)
        assert not top or (rows.moves[0], rows.points[0]) == (top[0].place, top[0].points)


@pytest.mark.parametrize("state", POSITIONS[:2] + POSITIONS[-1:])
def test_a_limit_past_the_number_of_moves_gives_the_same_rows_in_another_order(state):
    def by_move(rows):
        return dict(zip(rows.moves, rows.features.tolist(), strict=True))

    assert by_move(adapters.afterstates(state, limit=10**30)) == by_move(
        adapters.afterstates(state)
    )


def test_the_likeliest_moves_are_not_all_ways_to_lay_one_group():
    moves = adapters.afterstates(state_of("G1", "R1 R2 R3 R4 B1 P6", "?"), limit=12).moves
    kept_the_group = [move for move in moves if isinstance(move, qr.Exchange)]
    laid = {
        frozenset(tile for _, tile in move.tiles) for move in moves if isinstance(move, qr.Place)
    }
    assert kept_the_group[0] == qr.Exchange(tiles("B1 P6"))
    assert len(laid) >= 4


def test_the_likeliest_reroll_keeps_the_top_play():
    moves = adapters.afterstates(
        state_of("R1", "R2 R3 B4 G5", "G1", variant=qr.CUBES), limit=6
    ).moves
    assert moves[3:5] == (qr.Reroll(tiles("B4 G5")), qr.Reroll(tiles("R2 R3 B4 G5")))


@pytest.mark.parametrize("state", POSITIONS[:3])
def test_no_feature_reads_what_the_view_hides(state):
    seen = qr.view(state, state.seat)
    for same in (state, qr.determinize(seen, seed=1)):
        assert np.array_equal(*(adapters.afterstates(s, limit=20).features for s in (seen, same)))


@pytest.mark.parametrize("state", [POSITIONS[1], POSITIONS[-2]])
def test_features_do_not_change_when_the_board_turns_and_the_colors_swap(state):
    names = {tile: qr.ALL_TILES[35 - tile.index] for tile in qr.ALL_TILES}
    hands = [[names[tile] for tile in hand.tiles] for hand in state.hands]
    board = qr.transform(state.board, quarter_turns=1, mirror=True, tiles=names)
    one = adapters.afterstates(state)
    other = adapters.afterstates(
        qr.position(state.variant, board=board, hands=hands, seat=state.seat)
    )
    rows = dict(zip(other.moves, other.features, strict=True))
    for move, row in zip(one.moves[: len(qr.best_plays(state))], one.features, strict=False):
        turned = qr.transform(move, quarter_turns=1, mirror=True, tiles=names)
        row[TIED] = rows[turned][TIED]  # Of equal plays, another may now be the first.
        assert rows[turned] == pytest.approx(row, abs=0.05)  # Products are rounded in order.


def test_a_line_of_five_is_a_threat_as_likely_as_the_sixth_tile():
    row = features(state_of("R1 R2 R3 R4", "R5 B1 B1 B2 B3 P6", "? ? ? ? ? ?"), place("R5@4,0"))
    theirs, mine = 1 - comb(95, 6) / comb(98, 6), 3 / 98
    assert row["next_qwirkle"] == row["lacks_1_next_completes"] == about(theirs)
    assert row["own_qwirkle"] == about(mine)
    assert row["lacks_1_holding_0_safe"] == about(1 - theirs)
    assert (row["lacks_1_holding_0"], row["lacks_1_holding_0_left"]) == (1, 1)
    assert (row["kept_5"], row["twins"], row["group_3"], row["turns_to_empty"]) == (1, 1, 1, 2)
    assert (row["unplayable"], row["own_points"], row["own_pieces"]) == (1, 9, 3)
    assert row["bag_in_hands"] == about(91 / 6)
    assert not {"old_qwirkle", "exchanges", "ends_game", "next_known"} & row.keys()


def test_a_line_counts_only_while_its_last_tile_is_left():
    gone = state_of("R1 R2 R3 R4 R5", "B1", "G1 G2", bag="G3")
    assert "lacks_1_holding_0" not in features(gone, qr.Pass())
    assert features(state_of("R1 R2 R3 R4 R5", "B1", "? ?"), qr.Pass())["old_qwirkle"] > 0


def test_a_reroll_has_the_chances_of_its_cubes_and_an_open_hand_is_read():
    state = state_of("R1 R2 R3 R4 R5", "R1 R1 B1", "R6 G3", variant=qr.CUBES)
    row = features(state, qr.Reroll(tiles("R1 R1")))
    assert row["own_qwirkle"] == about(11 / 36)
    assert (row["rerolls"], row["next_qwirkle"], row["next_known"], row["next_points"]) == (
        1,
        1,
        1,
        12,
    )


def test_the_last_hand_is_counted_once_the_bag_is_empty():
    row = features(qr.view(state_of("R1", "R2 B5", "R3 R4", bag=""), 0), place("R2@1,0"))
    assert (row["next_goes_out"], row["last_next_pieces"], row["last_next_turns"]) == (1, 2, 1)
    assert (row["bag_0"], row["last_own_pieces"], row["last_copies"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (state_of("R1", "R2", "R3", bag=""), place("R2@1,0")),
        (state_of("R1", "R2 B5", "G6", bag=""), place("R2@1,0")),
        (state_of("R1", "R2", "R3", idle_turns=19), qr.Pass()),
    ],
    ids=["went out", "blocked", "stalled"],
)
def test_a_move_that_ends_the_game_has_no_other_feature(state, move):
    assert qr.outcome(qr.apply(state, move))
    assert features(state, move) == {"ends_game": 1}


def test_the_last_pass_but_one_does_not_end_the_game():
    assert "ends_game" not in features(state_of("R1", "R2", "R3", idle_turns=18), qr.Pass())


@pytest.mark.parametrize("variant", [LARGEST_TILES, LARGEST_CUBES], ids=["tiles", "cubes"])
def test_features_stay_in_range_under_the_largest_rules(variant):
    variant = type(variant)(attrs.evolve(variant.rules, qwirkle_bonus=1000, finishing_bonus=1000))
    rows = adapters.afterstates(greedy_game(variant, 12, seed=1, moves=40).state, limit=8)
    assert 0 <= rows.features.min() < rows.features.max() < 32


def test_there_are_no_rows_while_chance_is_due_and_no_limit_below_zero():
    drawing = after(qr.new_state(qr.TILES, players=2), *drew("R1"))
    assert adapters.afterstates(drawing).features.shape == (0, 130)
    with pytest.raises(qr.QwirkleError, match="limit must not be negative"):
        adapters.afterstates(POSITIONS[0], limit=-1)
    with pytest.raises(qr.HiddenInformationError):
        adapters.afterstates(qr.view(POSITIONS[0], None))


def test_the_features_of_a_release_do_not_change():
    digest = hashlib.sha256(" ".join(adapters.FEATURES).encode())
    for state in POSITIONS:
        digest.update(adapters.afterstates(state).features.astype("<f4").tobytes())
    assert digest.hexdigest()[:16] == "5f4758621002dbbf"


def test_equal_states_have_equal_features_however_their_boards_were_laid():
    for step in qr.history(greedy_game(qr.TILES, 2, seed=4))[20::6]:
        rebuilt = attrs.evolve(step.before, board=qr.Board(dict(step.before.board)))
        one, other = (adapters.afterstates(state, limit=12) for state in (step.before, rebuilt))
        assert np.array_equal(one.features, other.features)


def test_a_qwirkle_is_as_long_as_the_rules_say_whatever_it_scores():
    short = features(state_of("R1 R2", "Y1", "? ? ?", variant=CHILDREN), qr.Pass())
    assert short["old_qwirkle"] == short["next_qwirkle"] > 0
    three_colors = Tiles(attrs.evolve(qr.TILES.rules, pieces=qr.TILES.rules.pieces[:18]))
    row = features(state_of("R1 O1", "Y1", "? ?", variant=three_colors), qr.Pass())
    assert not {"own_qwirkle", "lacks_1_holding_1"} & row.keys()
