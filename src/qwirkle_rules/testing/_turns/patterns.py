"""The smallest board and play for each way in which lines can meet.

In a picture, `R1` lies on the board, `r1` is played, and `?R1` stays in the hand though it seems to
belong in that cell. A variant with fewer colors, fewer shapes or a smaller hand drops the tiles
that it has no use for, so what it can do without is drawn to the right and at the bottom.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

from qwirkle_rules import Cell, Color, Shape, Tile

Pieces = dict[Cell, Tile]


class Pattern(NamedTuple):
    """The pieces of a picture."""

    old: Pieces
    new: Pieces
    tempting: Pieces

    @classmethod
    def of(cls, picture: str) -> Self:
        """Read a picture, whose rows end in slashes."""
        pattern = cls({}, {}, {})
        for y, row in enumerate(picture.split("/")):
            for x, code in enumerate(row.split()):
                if code.startswith("?"):
                    pattern.tempting[Cell(x, y)] = Tile.parse(code[1:])
                elif code != ".":
                    part = pattern.new if code.islower() else pattern.old
                    part[Cell(x, y)] = Tile.parse(code.upper())
        return pattern

    def changed(self, change: Callable[[Pieces], Pieces]) -> Self:
        """Return the pattern with the same change made to each of its parts."""
        return type(self)(*map(change, self))


def _block() -> str:
    rows = (" ".join(Tile(color, shape).code for shape in Shape) for color in Color)
    return " / ".join(rows).replace("R1", "r1")


# Examples shrink toward the first, so the fewest pieces come first. A repeat is likelier.
PICTURES = (
    "r1",
    "r1 r2",
    "r1 R2",
    "r1 r2 R3",
    "r1 R2 r3",
    "r1 R2 / o1",
    *["R1 r2 / . r1"] * 2,
    "r1 R2 / O1 O2",
    "r1 r2 / O1 O2",
    "r1 r2 r3 / . O2",
    "r1 R2 R3 R4 R5",
    "r1 R2 R3 R4 R5 R6",
    "r1 r2 r3 r4 r5 r6",
    "R1 r2 R3 / O1 O2 O3",
    "R1 ?R2 R1 / R2 R1 R3 / . o1",
    "R1 ?R2 O2 / R3 R1 R2 / . o1",
    "r1 R2 R3 R4 R5 R6 / o1",
    ". y2 / R1 r2 R3 / O1 O2 O3",
    "r1 r2 r3 r4 r5 r6 / O1 / Y1 / G1 / B1 / P1",
    "r1 R2 R3 R4 R5 R6 / O1 O2 / Y1 / G1 / B1 / P1",
    *["r1 r2 r3 r4 r5 r6 / O1 O2 / Y1 Y2 / G1 G2 / B1 B2 / P1 P2"] * 2,
)

# These are about their faces, or about where nothing lies. The others can be drawn afresh.
_EXACT = {"R1 r2 / . r1", "r1 r2 r3 / . O2", *(one for one in PICTURES if "?" in one)}
REDRAWN = set(PICTURES) - _EXACT

# These matter in one scenario only.
CLOSING_SQUARE = "r1 R2 / R2 R1"  # Only red fits afterwards.
CLOSED_SQUARE = "R1 R2 r3 / R2 R1"  # Only red fits beforehand.
FULL_BLOCK = _block()  # Nothing fits afterwards.
# The first piece of the play would score more alone, in the hole, where the second cannot follow.
SPURNED_QWIRKLE = ". . . . . r2 o2 / R1 . R3 R4 R5 R6 / O1 O2 O3"
SPURNED_SHORT_QWIRKLES = ". . R1 R2 / . R1 R3 / . R2 / r1 r3"  # where three make a Qwirkle

# A situation that the growing board could spoil, and must not.
PURPOSES = dict.fromkeys([SPURNED_QWIRKLE, SPURNED_SHORT_QWIRKLES], "going_out_for_less")
