"""The numbers of kinds, slots and actions. Trained models depend on them, so they never change."""

from collections.abc import Collection

from qwirkle_rules import ALL_TILES, Cell, Rules, Variant
from qwirkle_rules._support.arguments import require_variant

KINDS = len(ALL_TILES)

# Placements come last, so that an action has the same number in a game of any size.
COMMIT = 0
PASS = 1
FIRST_ASIDE = 2
FIRST_PLACE = FIRST_ASIDE + KINDS

# Smaller games are padded to the tile game's size, so that one network fits them all.
_LEAST_ROOM = 108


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


def frontier(cells: Collection[Cell], rules: Rules) -> tuple[Cell, ...]:
    """Return the empty cells beside `cells`, sorted. Openings start at (0, 0) or a mat's start."""
    beside = set()
    for x, y in cells:
        beside.update([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
    start = rules.mat.start if rules.mat else (0, 0)
    return tuple(map(Cell._make, sorted(beside.difference(cells) or [start])))
