"""Colors, shapes and the 36 tiles."""

import enum
from collections.abc import Iterable

import attrs

from qwirkle_rules._kernel import look_up
from qwirkle_rules._model.errors import NotationError
from qwirkle_rules._support.arguments import is_a, items_of, require
from qwirkle_rules._support.value import Value


class Color(enum.Enum):
    """The six colors. A tile's code starts with its color's first letter.

    >>> [color.value for color in qr.Color]
    ['red', 'orange', 'yellow', 'green', 'blue', 'purple']
    """

    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"

    def __repr__(self) -> str:
        return str(self)


class Shape(enum.Enum):
    """The six shapes, numbered 1 to 6 in a tile's code. The cross is the four-pointed star.

    >>> [shape.value for shape in qr.Shape]
    ['circle', 'cross', 'diamond', 'square', 'star', 'clover']
    """

    CIRCLE = "circle"
    CROSS = "cross"
    DIAMOND = "diamond"
    SQUARE = "square"
    STAR = "star"
    CLOVER = "clover"

    def __repr__(self) -> str:
        return str(self)


_COLORS = tuple(Color)
_SHAPES = tuple(Shape)


@attrs.frozen(repr=False, order=True)
class Tile(Value):
    """A color and a shape: a tile, or the top face of a cube. Tiles sort by color, then shape.

    `index` is the tile's place in that order, and so in `ALL_TILES`.

    >>> tile = qr.Tile(qr.Color.ORANGE, qr.Shape.CIRCLE)
    >>> str(tile), tile.code, tile.index
    ('orange circle', 'O1', 6)
    """

    color: Color = attrs.field(eq=False, validator=is_a(Color))
    shape: Shape = attrs.field(eq=False, validator=is_a(Shape))
    index: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "index", 6 * _COLORS.index(self.color) + _SHAPES.index(self.shape))

    @property
    def code(self) -> str:
        """The color's letter and the shape's number, such as `R1`."""
        return f"{self.color.name[0]}{self.index % 6 + 1}"

    @staticmethod
    def parse(text: str) -> "Tile":
        """Read a code or a name, in any letter case.

        >>> qr.Tile.parse("b5") == qr.Tile.parse("Blue Star")
        True
        """
        require(text, str, "text")
        tile = _BY_NAME.get(" ".join(text.lower().split()))
        if tile is None:
            shown = repr(text[:30]) + ("..." if len(text) > 30 else "")
            raise NotationError(f"{shown} is not a tile. Write a code such as R1, or 'red circle'.")
        return tile

    def __str__(self) -> str:
        return f"{self.color.value} {self.shape.value}"

    def __repr__(self) -> str:
        return f"Tile({self.code})"

    def __reduce__(self) -> tuple[object, ...]:
        return Tile.parse, (self.code,)


# The kernel calls a tile's index its kind.
ALL_TILES = tuple(Tile(color, shape) for color in _COLORS for shape in _SHAPES)
_BY_NAME = {name: tile for tile in ALL_TILES for name in (tile.code.lower(), str(tile))}


def kinds_of(tiles: Iterable[Tile], name: str = "tiles") -> bytes:
    """Return the sorted kinds of a caller's tiles."""
    kinds = []
    for tile in items_of(tiles, name, "Tile"):
        require(tile, Tile, "Each tile")
        kinds.append(tile.index)
    return bytes(sorted(kinds))


def tiles_of(kinds: bytes) -> tuple[Tile, ...]:
    """Return the tile of each kind."""
    return look_up(kinds, ALL_TILES)


def sorted_tiles(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Return a caller's tiles, checked and sorted."""
    return tiles_of(kinds_of(tiles))


def list_tiles(tiles: Iterable[Tile], unknown: int = 0) -> str:
    """Return tiles as a `repr` shows them, with `?` for each unknown one."""
    return " ".join([tile.code for tile in tiles] + ["?"] * unknown)
