"""Playouts of games so small that they soon exchange, pass, stall and block."""

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules.variants import Cubes, Tiles
from tests.core.boards import BLOCK
from tests.helpers import after, greedy_move, hand, state_of, tiles


def check_playout(state, seed, policy, limit):
    playout = qr.playout(state, seed=seed, policy=policy, turns=limit)
    taken = 0
    for event in playout.events:
        is_move = isinstance(event, qr.Move)
        if is_move and (policy == "greedy" or not isinstance(event, qr.Place)):
            assert event == greedy_move(state)
        taken += isinstance(event, qr.Place) or (is_move and not event.effect(state).keeps_turn)
        state = qr.apply(state, event)
    assert (state.scores, qr.outcome(state)) == (playout.scores, playout.outcome)
    assert playout.state == state
    assert playout.outcome or taken == limit
    assert limit is None or taken <= limit
    return playout


def small(*sorts, **more):
    numbers = {"copies": 3, "hand_size": 2, "stall_rounds": 2, "max_players": 3} | more
    return qr.Rules(name="small/1", pieces=map(tiles, sorts), **numbers)


class OnlyPasses(Tiles):
    def alternatives(self, state):
        return (qr.Pass,)


class CubesThatTrade(Cubes):
    def alternatives(self, state):
        return (qr.Exchange,) if state.board else ()


SORTS = ["R2", "R3", "O2", "G4", "B5"]
SMALL = {
    "tiles": Tiles(small(*SORTS)),
    "open tiles": Tiles(small(*SORTS, open_hands=True)),
    "passing": OnlyPasses(small(*SORTS)),
    "open passing": OnlyPasses(small(*SORTS, open_hands=True)),
    "cubes": Cubes(small("R2 R3", "O3 O4", "B4 B5", open_hands=True)),
    "trading cubes": CubesThatTrade(small("R2 R3", "O3 O4", "B5 B6", open_hands=True)),
}


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("players", [2, 3])
def test_a_small_game_replays_through_apply(name, players):
    start = qr.new_state(SMALL[name], players=players)
    for seed in range(6):
        check_playout(start, seed, ["greedy", "random"][seed % 2], [None, None, 3][seed % 3])


@pytest.mark.parametrize("game", [Tiles, OnlyPasses])
@pytest.mark.parametrize("first", ["R3 B5", "B5"], ids=["after a play", "at once"])
def test_a_playout_stalls_on_the_same_turn_as_a_game(game, first):
    variant = game(small(*SORTS, copies=30))
    state = state_of("R2", first, "B5", variant=variant, bag="G4 " * 30 + "O2")
    assert check_playout(state, 1, "greedy", None).outcome.reason == "stalled"


def test_the_variant_is_shown_the_true_state_in_a_playout():
    shown = []

    class Watching(Tiles):
        def alternatives(self, state):
            shown.append(state)
            return super().alternatives(state)

    variant = Watching(attrs.evolve(qr.TILES.rules, hand_size=2))
    hands = ["R2 Y1", "B5", "G4 G6"]
    start = state_of("R1", *hands, variant=variant, bag="P3 P3 P4 P4", scores=[1, 2, 3])
    events = qr.playout(start, seed=1, turns=3).events
    asked = list(dict.fromkeys(shown))[:2]
    trades = [number for number, event in enumerate(events) if isinstance(event, qr.Exchange)]
    assert asked == [after(start, *events[:number]) for number in trades]


def test_a_random_playout_earns_no_bonus_for_a_hand_that_will_be_refilled():
    assert qr.playout(state_of("R1", "R2", "G1"), seed=1, policy="random", turns=1).scores == (2, 0)


def test_a_playout_is_blocked_when_only_a_piece_that_is_out_of_the_game_would_fit():
    board = {cell: face for cell, face in BLOCK.items() if cell not in ((0, 0), (5, 5))}
    state = qr.position(qr.TILES, board=board, hands=[hand("P6 B2"), hand("G3")], bag=tiles("Y4"))
    assert check_playout(state, 1, "greedy", None).outcome.reason == "blocked"


def test_a_playout_goes_on_for_a_tile_in_any_hand():
    for hands in (["B5", "R3", "G4"], ["G4", "B5", "R3"]):
        state = state_of("R2", *hands, variant=SMALL["open passing"], bag="")
        assert check_playout(state, 1, "greedy", None).outcome.reason == "went_out"


def test_the_hands_of_an_earlier_playout_do_not_keep_a_smaller_game_going():
    variant = Tiles(small(*SORTS, copies=30, min_players=1, max_players=12))
    qr.playout(state_of("R2", "R3", *["O2"] * 11, variant=variant, bag=""), seed=1)
    alone = qr.playout(state_of("R2", "R3 B5", variant=variant, bag=""), seed=1)
    assert alone.outcome.reason == "blocked"
