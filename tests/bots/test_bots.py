"""What every bot promises, and what each is for."""

import functools
from collections import Counter

import pytest

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import bots
from tests.core.boards import CROWDED, LARGEST_CUBES, LARGEST_TILES, SIX_REDS
from tests.core.test_variants import ODD_VARIANTS
from tests.helpers import after, greedy_game, place, rolled, seatable, state_of, tiles

quick_search = functools.partial(bots.search, budget=40)
BOTS = [bots.random, bots.greedy, bots.careful, quick_search, bots.learned]


def view_of(*arguments, **more):
    state = state_of(*arguments, **more)
    return qr.view(state, state.seat)


@pytest.mark.once
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_bots_finish_a_game_from_their_own_views(variant, players):
    game, turn = qr.new_game(variant, players=players, seed=players), 0
    while qr.outcome(game.state) is None:
        view, turn = qr.view(game.state, game.state.seat), turn + 1
        bot = BOTS[turn % 5]
        game = qr.play(game, bot(view, seed=turn))
    assert qr.outcome(game.state).reason == "went_out"


@pytest.mark.once
@pytest.mark.parametrize("variant", HOUSE_RULES + ODD_VARIANTS, ids=lambda v: type(v).__name__)
@pytest.mark.parametrize("moves", [0, 5])
def test_bots_are_legal_and_pure_under_house_rules(variant, moves):
    state = greedy_game(variant, seatable(variant, 2), seed=1, moves=moves).state
    view = qr.view(state, state.seat)
    for bot in BOTS:
        assert qr.check(state, bot(view, seed=3)) is None
    assert quick_search(view, seed=3) == quick_search(view, seed=3)


@pytest.mark.once
@pytest.mark.parametrize("variant", [LARGEST_TILES, LARGEST_CUBES], ids=["tiles", "cubes"])
def test_bots_cope_with_the_largest_rules_and_the_most_plays(variant):
    largest = greedy_game(variant, 12, seed=1, moves=30).state
    crowded = qr.position(variant, board=CROWDED, hands=[SIX_REDS, qr.Hand(unknown=12)])
    for state in (largest, crowded):
        for bot in BOTS:
            assert qr.check(state, bot(qr.view(state, state.seat), seed=1)) is None


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_with_one_move_makes_it(bot):
    assert bot(view_of("R1", "B2", "R2", "R3", bag=""), seed=1) == qr.Pass()
    assert bot(view_of("R1", "B2", "R2", variant=qr.CUBES), seed=1) == qr.Reroll(tiles("B2"))


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_needs_its_own_turn_and_its_own_hand(bot):
    with pytest.raises(qr.QwirkleError, match=r"Phase\.MOVE, not in Phase\.DRAW"):
        bot(qr.new_state(qr.TILES, players=2), seed=1)
    for bag in ("", None):
        with pytest.raises(qr.HiddenInformationError):
            bot(qr.view(state_of("R1", "R2", "R3", bag=bag), 1), seed=1)
    with pytest.raises(TypeError, match="view must be a State"):
        bot(qr.new_game(qr.TILES, players=2), seed=1)


def test_random_makes_every_move_about_as_often():
    view = view_of("R1", "R2", "G1")
    counts = Counter(bots.random(view, seed=seed) for seed in range(600))
    assert set(counts) == set(qr.legal_moves(view))
    assert min(counts.values()) > 70


@pytest.mark.parametrize("bot", BOTS[1:])
def test_a_bot_that_cannot_place_trades(bot):
    assert bot(view_of("R1", "B2 B2", "R2"), seed=1).tiles[0] == tiles("B2")[0]
    assert isinstance(bot(view_of("R1", "B2", "R2", bag="G1"), seed=1), qr.Exchange)


def leaves_five(view, move):
    lines = qr.score(view.board, move).lines if isinstance(move, qr.Place) else []
    return any(len(line.cells) == 5 for line in lines)


def test_careful_leaves_a_five_only_if_it_cannot_be_finished():
    risky = view_of("R1 R2 R3 R4", "R5 B1", "G2 G3 G4 G5 G6 Y2", bag="R6 R6")
    safe = view_of("R1 R2 R3 R4", "R5 B1", "G2 G3 G4 G5 G6 Y2", bag="P6 P6")
    assert leaves_five(risky, bots.greedy(risky, seed=0))
    assert not leaves_five(risky, bots.careful(risky, seed=0))
    assert leaves_five(safe, bots.careful(safe, seed=0))


def test_careful_sees_that_an_open_cube_may_roll_the_missing_face():
    def view_against(other):
        state = state_of("R1 R2 R3 R4", "R5 B1 Y2", other, variant=qr.CUBES)
        return after(state, qr.Reroll(tiles("Y2")), *rolled("Y6"))

    risky, safe = view_against("R1 R1 R1 R1 R1 R1"), view_against("G1 G1 G1 G1 G1 G1")
    assert not leaves_five(risky, bots.careful(risky, seed=0))
    assert leaves_five(safe, bots.careful(safe, seed=0))


def test_careful_sheds_a_twin_when_the_points_are_equal():
    assert bots.careful(view_of("R1", "R2 B1 B1", "G1"), seed=0).tiles[0][1].code == "B1"


def test_careful_exchanges_a_hand_of_twins_rather_than_score_two():
    move = bots.careful(view_of("R1", "R2 B3 B3 B3 G4 G4", "G1"), seed=0)
    assert isinstance(move, qr.Exchange)


def test_careful_rerolls_the_cubes_that_its_play_does_not_need():
    view = view_of("R1", "R2 R3 B4", "G1", variant=qr.CUBES)
    assert bots.careful(view, seed=0) == qr.Reroll(tiles("B4"))


def test_careful_goes_out():
    move = bots.careful(view_of("R1 R2 R3", "R4 R5", "R6", bag=""), seed=0)
    assert len(move.tiles) == 2


@pytest.mark.parametrize("others", [["R6 G2"], ["G2", "R6 G2"]])
def test_search_does_not_hand_over_a_qwirkle(others):
    view = view_of("R1 R2 R3 R4", "R5 B1 Y6 Y6", *others, bag="R6 R6")
    assert not leaves_five(view, bots.search(view, seed=1, budget=2000))


def test_search_rolls_for_a_qwirkle():
    view = view_of("R1 R2 R3 R4 R5", "R1 R1 R1 R1 B1", "G1", variant=qr.CUBES, bag="")
    move = bots.search(view, seed=1, budget=4000)
    assert isinstance(move, qr.Reroll)
    assert move.tiles.count(tiles("R1")[0]) >= 3


@pytest.mark.parametrize("budget", [0, 10**8 + 1])
def test_a_budget_out_of_range_is_refused(budget):
    with pytest.raises(qr.QwirkleError, match="budget must be from 1 to 100,000,000"):
        bots.search(view_of("R1", "R2", "G1"), seed=1, budget=budget)


def test_bots_are_loaded_by_name_or_by_path():
    assert [bots.load(name) for name in bots.NAMES] == [*BOTS[:3], bots.search, bots.learned]
    assert bots.load("tests.helpers:place") is place


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (
            "clever",
            "There is no bot 'clever'. Use random, greedy, careful, search, learned, or module:",
        ),
        ("no_such_module:bot", "cannot be loaded. ModuleNotFoundError"),
        ("tests.helpers:nobody", "cannot be loaded. AttributeError"),
        ("tests.helpers:ALL_TILES", "is not callable"),
    ],
)
def test_a_name_that_is_no_bot_says_why(name, message):
    with pytest.raises(qr.QwirkleError, match=message):
        bots.load(name)
