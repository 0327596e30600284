"""Each case takes a true state, changes what is named, and must be refused."""

import json

import pytest

import qwirkle_rules as qr
from qwirkle_rules.notation import dumps, loads
from tests.helpers import after, drew, place, state_of, tiles

DEAL = after(qr.new_state(qr.TILES, players=2), *drew("? ?"))
DEAL_OF_THREE = after(qr.new_state(qr.TILES, players=3), *drew("? " * 7))
START = after(DEAL, *drew("? " * 10))
MOVE = state_of("R1 R4", "R5 B2", "G1")
THREE = state_of("R1 R4", "R5 B2", "G1", "G2")
SIX = "R2 R3 B2 B3 Y2 Y3"
REFILL = after(MOVE, place("R5@2,0"))
EXCHANGE = after(MOVE, qr.Exchange(tiles("B2")))
CUBES = state_of("R1 R4", "B2 G3", "G1", variant=qr.CUBES)
ROLL = after(CUBES, qr.Reroll(tiles("B2")))
OVER = after(state_of("R1 R4", "R5", "G1", bag=""), place("R5@2,0"))


@pytest.mark.parametrize(
    ("state", "changes", "cause"),
    [
        (MOVE, {"hands": [["R5"]], "scores": [0]}, "2 to 4 players"),
        (MOVE, {"scores": [0]}, "2 hands need as many scores"),
        (MOVE, {"seat": 2}, "one of the hands"),
        (MOVE, {"hands": [[None] * 7, []]}, "at most 6"),
        (MOVE, {"hands": [["R1"] * 3, []]}, "no red circle left"),
        (MOVE, {"board": [[0, 0, "R1"], [1, 0, "B4"]]}, "matches neither"),
        (MOVE, {"bag_size": 104}, "103 pieces are left for the bag"),
        (MOVE, {"bag_size": 0}, "103 pieces are left for the bag"),
        (MOVE, {"left_out": ["P6"]}, "102 pieces are left for the bag"),
        (MOVE, {"ending": "blocked"}, '"ending" cannot be set'),
        (MOVE, {"opener": 0}, '"opener" cannot be set'),
        (MOVE, {"aside": [None], "bag_size": 102}, '"aside" cannot be set'),
        (MOVE, {"exchange_draws_due": 1}, '"exchange_draws_due" cannot be set'),
        (DEAL_OF_THREE, {"seat": 2, "exchange_draws_due": 1}, "as many pieces as it sets aside"),
        (MOVE, {"resigned": [1]}, "too few are left for the game to go on"),
        (MOVE, {"resigned": [2]}, "A resigned seat must be from 0 to 1"),
        (THREE, {"resigned": [0]}, "a player who has resigned takes no turn"),
        (DEAL_OF_THREE, {"resigned": [2]}, "nobody resigns before a move is due"),
        (DEAL_OF_THREE, {"hands": [[None] * 6] * 2 + [[]], "bag_size": 96}, "the deal fills one"),
        (DEAL_OF_THREE, {"hands": [[None] * 6, [], [None]]}, "the deal fills one"),
        (REFILL, {"rerolls": 1}, '"rerolls" cannot be set'),
        (MOVE, {"phase": "over", "ending": "resigned"}, "while two sides are left"),
        (MOVE, {"phase": "over", "ending": "mine"}, "has no ending 'mine'"),
        (MOVE, {"rerolls": 1}, "nothing to re-roll"),
        (MOVE, {"turns_since_placement": 20}, "would have stalled"),
        (MOVE, {"phase": "roll"}, "a roll needs known cubes aside"),
        (MOVE, {"phase": "start"}, "an empty board"),
        (MOVE, {"phase": "over"}, "needs an ending"),
        (MOVE, {"phase": "over", "ending": "went_out"}, "going out leaves the bag"),
        (MOVE, {"phase": "over", "ending": "blocked"}, "the game is not blocked"),
        (CUBES, {"rerolls": 1}, "cubes would be rolled"),
        (DEAL, {"seat": 1}, "one hand after another"),
        (DEAL, {"opener": 2}, "opener must be from 0 to 1"),
        (DEAL, {"scores": [1, 0]}, "no points"),
        (DEAL, {"left_out": ["R1"], "bag_size": 105}, "all its pieces"),
        (DEAL, {"phase": "start"}, "when all hands are full"),
        (START, {"phase": "draw"}, "one hand after another"),
        (START, {"seat": 1}, "at seat 0"),
        (REFILL, {"hands": [[None] * 6, []], "bag_size": 99}, "full hand cannot draw"),
        (REFILL, {"turns_since_placement": 1}, "cannot be set"),
        (EXCHANGE, {"exchange_draws_due": 2}, "as many pieces as it sets aside"),
        (EXCHANGE, {"exchange_draws_due": 0}, '"aside" cannot be set'),
        (ROLL, {"aside": ["B2"]}, "its first face"),
        (ROLL, {"aside": [None]}, "known cubes aside"),
        (ROLL, {"aside": ["B1"] * 6, "bag_size": 80}, "at most 6"),
        (OVER, {"phase": "draw", "ending": None}, "nothing to draw"),
        (OVER, {"hands": [[None], ["G1"]]}, "0 pieces are left for 1 unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_state_is_refused(state, changes, cause):
    save = json.loads(dumps(state))
    assert loads(json.dumps(save)) == state
    save["state"] |= changes
    with pytest.raises(qr.QwirkleError, match=rf"(?<!\w){cause}(?!\w)"):
        loads(json.dumps(save))


@pytest.mark.parametrize(
    "state",
    [
        DEAL_OF_THREE,
        after(state_of("R1", SIX, "G1", bag=SIX), qr.Exchange(tiles(SIX))),
        after(state_of("R1", SIX, "G1", variant=qr.CUBES), qr.Reroll(tiles(SIX))),
    ],
    ids=["dealing to the second", "exchanging all for the bag", "rolling all"],
)
def test_a_state_at_the_edge_of_the_possible_is_accepted(state):
    assert loads(dumps(state)) == state


@pytest.mark.parametrize("phase", ["move", "draw"])
def test_a_blocked_game_cannot_go_on(phase):
    save = json.loads(dumps(state_of("R1", "B2", "G3", bag="Y4")))
    save["state"] |= {"phase": phase, "ending": None}
    with pytest.raises(qr.InvalidPositionError, match=r"would be over\.$"):
        loads(json.dumps(save))
