"""Boards at the extremes."""

import attrs

import qwirkle_rules as qr
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._kernel import pack_layout
from qwirkle_rules.variants import Cubes, Tiles
from tests.helpers import ALL_TILES, board_of, tiles

SETUP = rulebook_of(qr.TILES).setup

# Every color by every shape: twelve Qwirkles, and no room for anything.
BLOCK = {(kind % 6, kind // 6): tile for kind, tile in enumerate(ALL_TILES)}

SIX_REDS = tiles("R1 R2 R3 R4 R5 R6")
CROWDED = board_of("""
    .  .  R3
    .  .  R6
    P1 B1 R1
    .  .  R5 R4 R3 R2 R6
    .  .  .  R5
    .  .  .  R2
    .  .  .  R1
""")

LARGEST = {"hand_size": 12, "max_players": 12, "qwirkle_bonus": 1000, "finishing_bonus": 1000}
LARGEST_TILES = Tiles(attrs.evolve(qr.TILES.rules, copies=12, stall_rounds=1000, **LARGEST))
LARGEST_CUBES = Cubes(attrs.evolve(qr.CUBES.rules, copies=72, **LARGEST))


def staircase(size):
    """Rows of six, each starting under the end of the last: the widest that a board can be."""
    return {
        (5 * row + step, row): ALL_TILES[6 * (row % 6) + (5 * row + step) % 6]
        for row, step in (divmod(number, 6) for number in range(size))
    }


def moved(pieces, turn):
    return {turn(*cell): tile for cell, tile in dict(pieces).items()}


def packed(*pieces):
    return pack_layout([cell << 8 | kind for cell, kind in pieces])
