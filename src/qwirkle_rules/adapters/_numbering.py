"""The numbers of kinds, slots and actions. Trained models depend on them, so they never change."""

from collections.abc import Collection

from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.tile import Color, Shape, Tile
from qwirkle_rules._model.variant import Variant, require_variant

TILE_OF = tuple(Tile(color, shape) for color in Color for shape in Shape)
KINDS = len(TILE_OF)
# Hashing a tile is slow. Its own number serves as the key, whatever that number is.
_KIND_OF = {tile._kind: kind for kind, tile in enumerate(TILE_OF)}

# Placements come last, so that an action has the same number in a game of any size.
COMMIT = 0
PASS = 1
FIRST_ASIDE = 2
FIRST_PLACE = FIRST_ASIDE + KINDS

# Smaller games are padded to the tile game's size, so that one network fits them all.
_LEAST_ROOM = 108


def kind_of(tile: Tile) -> int:
    """Return a tile's index in `TILE_OF`."""
    return _KIND_OF[tile._kind]


def piece_room(rules: Rules) -> int:
    """Return the most pieces that the encodings hold."""
    return max(_LEAST_ROOM, len(rules.pieces) * rules.copies)


def slot_room(rules: Rules) -> int:
    """Return the most slots that the encodings hold."""
    # One piece has four empty neighbours. Each further one fills one and adds at most three.
    return 2 * piece_room(rules) + 2


def action_count(variant: Variant) -> int:
    """Return how many actions there are. They are numbered from 0.

    >>> from qwirkle_rules import adapters
    >>> adapters.action_count(qr.TILES), adapters.action_count(qr.CUBES)
    (7886, 7886)
    """
    require_variant(variant)
    return FIRST_PLACE + KINDS * slot_room(variant.rules)


def frontier(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """Return the empty cells beside `cells`, sorted. Openings start at (0, 0)."""
    beside = set()
    for x, y in cells:
        beside.update([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
    return tuple(map(Cell._make, sorted(beside.difference(cells) or [(0, 0)])))
