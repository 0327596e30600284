"""How the game is written in integers, and the limits that size the kernel's storage.

kind
    `6 * color + shape`. A set of kinds is an integer with one bit for each.
cell
    `SIDE * x + y` on a square with one of the board's pieces within `MAX_MAT` of `CENTER`. A board
    is connected, so the square holds any board of `MAX_PIECES`, whichever way it grows. A mat has
    its top left corner at `CENTER`.
layout
    A board as `bytes`, in the order laid: for each piece, three bytes of cell and one of kind.
word
    The six cells of a line, from a play's first new piece on, six bits each with the first cell
    highest. Each is a *letter*: `kind + 1` if the play fills the cell, else 0.
play
    From the high bits down: the first cell, the word's first letter, the axis, the word's other
    five letters. Sorting plays as numbers therefore sorts them as `Place.tiles` sorts.
"""

KINDS = 36
ALL_KINDS = 0xF_FFFF_FFFF  # A shift would be made in C's `int`, which has only 32 bits.

# The `.pxd` files repeat the array sizes that follow from these, and a test compares the two.
MAX_PIECES = 432
MAX_PLAYERS = 12
MAX_HAND = 12
MAX_MAT = 64

# See `grid`. Each piece takes a slot, and so do its four neighbours.
WALL, FIRST_SLOT = 1, 2
MAX_SLOTS = FIRST_SLOT + 5 * MAX_PIECES

# No piece is laid this close to the square's edge, so no look along a line can leave it.
MARGIN = 8
REACH = MAX_MAT + MAX_PIECES + MARGIN
SIDE = 2 * REACH + 1
CELLS = SIDE * SIDE
CENTER = REACH * SIDE + REACH
MAT_CELLS = 2**16  # No two cells of a mat are this far apart.

# See `odds`: the unit of a chance, and where each row of chances begins.
CERTAIN = 1 << 15
MOVER, NEXT_PLAYER, ANY_OPPONENT = 0, KINDS, 2 * KINDS

# More than any value or width in the solver. See `endgame`.
INFINITE = 10**9

# How many deals in a row share a shuffle. See `lookahead`.
CUTS = 16

# Kinds of event, one bit each, so that the moves on offer fit one integer.
PLACE, EXCHANGE, REROLL, PASS, DREW, ROLLED, STARTS = 1, 2, 4, 8, 16, 32, 64
KEEPS_TURN = 128  # Added to an exchange or a pass that is rated, if the player then moves again.

# Why a simulation has stopped. At the last two the game goes on, but the engine must take over:
# a player is stuck or vetoed, or a placement may have blocked the game and nothing is drawn yet.
PLAYING, WENT_OUT, BLOCKED, STALLED, GOAL, STUCK, PLACED = range(7)

# How a playout's players choose.
GREEDY, RANDOM, LEARNED = range(3)
MOVES_RATED = 64  # by a `LEARNED` one

COLUMN, ROW = 0, 1
STEP = [1, SIDE]

# The twelve full lines: six of one color, six of one shape.
GROUPS = [0b111111 << 6 * color for color in range(6)] + [
    sum(1 << 6 * color + shape for color in range(6)) for shape in range(6)
]

# The kinds that may share a line with each kind.
MATES = [GROUPS[kind // 6] ^ GROUPS[6 + kind % 6] for kind in range(KINDS)]


def give_arrays(owner: object, **sizes: int) -> None:
    """Give an uncompiled object lists of zeros. A compiled one has C arrays of zeros already.

    Assigning the lists instead would make Cython copy each through the stack, which in a thread
    may be far smaller than they are.
    """
    if hasattr(owner, "__dict__"):
        for name, size in sizes.items():
            setattr(owner, name, [0] * size)
