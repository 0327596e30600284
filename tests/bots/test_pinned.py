"""Features, shortlists and values, pinned so that both kernels and every machine must agree.

The rows may never change. The values change with the networks and the search: after such a change,
`python -m tests.bots.test_pinned` prints the new ones.
"""

import hashlib
from functools import cache

import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, TWO_SETS, FirstTo100, StuckMayTrade, Teams
from qwirkle_rules import adapters, bots
from qwirkle_rules._engine.searching import is_endgame
from tests.helpers import greedy_game

GAMES = {
    "tiles": (qr.TILES, 2),
    "tiles of four": (qr.TILES, 4),
    "cubes": (qr.CUBES, 2),
    "cubes of three": (qr.CUBES, 3),
    "children": (CHILDREN, 3),
    "mat": (PREMIUM_MAT, 2),
    "two sets": (TWO_SETS, 5),
    "trading cubes": (StuckMayTrade(), 2),
    "teams": (Teams(), 4),
    "goal": (FirstTo100(), 2),
}

# By game, and by the turn of it: the rows, and the values.
PINNED = {
    ("tiles", 0): ("6cd08d75", "1c8ef8de"),
    ("tiles", 1): ("486fa5ac", "ed7f7d4d"),
    ("tiles", 9): ("c660d1d1", "c674c7f3"),
    ("tiles", 24): ("cc5e5043", "885a03d3"),
    ("tiles", -12): ("806abc8d", "2f2d4061"),
    ("tiles", -9): ("59c71a54", "e11985f6"),
    ("tiles", -7): ("3961e712", "7f245898"),
    ("tiles", -5): ("9bf56be8", "c4c198b9"),
    ("tiles", -3): ("a61a1be3", "50613263"),
    ("tiles", -2): ("e7c6e3b2", "28b0b71e"),
    ("tiles of four", 5): ("d59d3c93", "aea25860"),
    ("tiles of four", 30): ("aaf6d321", "11a35cfe"),
    ("tiles of four", -14): ("6cf612d7", "3edb9cac"),
    ("tiles of four", -8): ("4e80caef", "c2e91e8c"),
    ("tiles of four", -3): ("4427e101", "f9e9be63"),
    ("cubes", 0): ("2a3190aa", "cd9a783d"),
    ("cubes", 2): ("f06eeb65", "0e75ca08"),
    ("cubes", 9): ("be3c0040", "c6d3d76e"),
    ("cubes", 25): ("9b79a6c3", "991560d8"),
    ("cubes", -9): ("52ce350b", "fcdabcb0"),
    ("cubes", -5): ("70fbfab8", "8c8926ed"),
    ("cubes", -2): ("7364251c", "d9066a52"),
    ("cubes of three", 12): ("3751485f", "892798f8"),
    ("cubes of three", -7): ("543aef22", "9d3a33e8"),
    ("children", 3): ("941cb147", "ac63ba72"),
    ("children", -4): ("d5f23198", "2a8d5c60"),
    ("mat", 0): ("861c4534", "af4ebadf"),
    ("mat", 14): ("fe5896fa", "49171dc2"),
    ("mat", -4): ("c03f9328", "70b18910"),
    ("two sets", 20): ("bb5d4315", "d56bf5a5"),
    ("trading cubes", 6): ("c23b9e4d", "4f695dc8"),
    ("teams", -6): ("8f9dffc8", "c1c0c272"),
    ("goal", -2): ("1a6b1a04", "07b465f0"),
}


@cache
def steps_of(game):
    return qr.history(greedy_game(*GAMES[game], seed=6))


VIEWS = {
    (game, turn): qr.view(step.before, step.seat)
    for game, turn in PINNED
    for step in [steps_of(game)[turn]]
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:8]


def rows_of(view):
    few, many = (adapters.afterstates(view, limit=limit) for limit in (5, 24))
    return digest(repr([*few.moves, *many.moves]).encode() + many.features.astype("<f4").tobytes())


def values_of(view):
    moves = None if is_endgame(view) else adapters.afterstates(view, limit=3).moves
    return digest(repr(bots.analyse(view, seed=5, budget=300, moves=moves)).encode())


@pytest.mark.parametrize("name", PINNED, ids=str)
def test_the_likeliest_moves_and_their_features_are_the_pinned_ones(name):
    assert rows_of(VIEWS[name]) == PINNED[name][0]


@pytest.mark.parametrize("name", PINNED, ids=str)
def test_a_seed_and_a_budget_give_the_pinned_values(name):
    assert values_of(VIEWS[name]) == PINNED[name][1]


if __name__ == "__main__":
    for name, view in VIEWS.items():
        print(f"    {name}: {rows_of(view), values_of(view)},")
