"""How the game is written in integers, and the limits that size the kernel's storage.

kind
    `6 * color + shape`. A set of kinds is an integer with one bit for each.
cell
    `SIDE * x + y` on a square with one of the board's pieces at `CENTER`. A board is connected,
    so the square holds any board of `MAX_PIECES`, whichever way it grows.
layout
    A board as `bytes`, in the order laid: for each piece, three bytes of cell and one of kind.
word
    The six cells of a line, from a play's first new piece on, six bits each with the first cell
    highest. A cell holds `kind + 1` if the play fills it, else 0.
play
    From the high bits down: the first cell, the word's first letter, the axis, the word's other
    five letters. Sorting plays as numbers therefore sorts them as `Place.tiles` sorts.
"""

KINDS = 36
ALL_KINDS = (1 << KINDS) - 1

# The `.pxd` files repeat the array sizes that follow from these. Each array is filled from a
# list when it is made, which fails if the two sizes differ.
MAX_PIECES = 432
MAX_PLAYERS = 12
MAX_HAND = 12
MAX_SLOTS = 1 + 5 * MAX_PIECES  # a piece and its four neighbours; see `grid`

# No piece is laid this close to the square's edge, so no look along a line can leave it.
MARGIN = 8
REACH = MAX_PIECES + MARGIN
SIDE = 2 * REACH + 1
CELLS = SIDE * SIDE
CENTER = REACH * SIDE + REACH

COLUMN, ROW = 0, 1
STEP = [1, SIDE]

# The twelve full lines: six of one color, six of one shape.
GROUPS = [0b111111 << 6 * color for color in range(6)] + [
    sum(1 << 6 * color + shape for color in range(6)) for shape in range(6)
]

# The kinds that may share a line with each kind.
MATES = [GROUPS[kind // 6] ^ GROUPS[6 + kind % 6] for kind in range(KINDS)]


def array_of(size: int, value: int) -> list[int]:
    """Return a filled list, which compiled code copies into the C array that it is assigned to."""
    return [value] * size
