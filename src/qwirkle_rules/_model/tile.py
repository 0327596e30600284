"""Colors, shapes and the 36 tiles."""

import enum
from collections.abc import Iterable

import attrs

from qwirkle_rules._model.errors import NotationError
from qwirkle_rules._model.value import Value, require, wrong_type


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


@attrs.frozen(init=False, repr=False, order=True)
class Tile(Value):
    """A color and a shape: a tile, or the top face of a cube. Tiles sort by color, then shape.

    >>> tile = qr.Tile(qr.Color.RED, qr.Shape.CIRCLE)
    >>> str(tile), tile.code
    ('red circle', 'R1')
    """

    color: Color = attrs.field(eq=False)
    shape: Shape = attrs.field(eq=False)
    _kind: int = attrs.field(init=False)

    def __init__(self, color: Color, shape: Shape) -> None:
        require(color, Color, "color")
        require(shape, Shape, "shape")
        object.__setattr__(self, "color", color)
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "_kind", 6 * _COLORS.index(color) + _SHAPES.index(shape))

    @property
    def code(self) -> str:
        """The color's letter and the shape's number, such as `R1`."""
        return f"{self.color.name[0]}{self._kind % 6 + 1}"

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


# Indexed by the kernel's kinds.
TILES_BY_KIND = tuple(Tile(color, shape) for color in _COLORS for shape in _SHAPES)
_BY_NAME = {name: tile for tile in TILES_BY_KIND for name in (tile.code.lower(), str(tile))}


def kinds_of(tiles: Iterable[Tile]) -> bytes:
    """Return the sorted kinds of a caller's tiles."""
    if isinstance(tiles, str | bytes) or not hasattr(tiles, "__iter__"):
        raise wrong_type("tiles", "an iterable of Tile", tiles)
    kinds = []
    for tile in tiles:
        require(tile, Tile, "Each tile")
        kinds.append(tile._kind)
    return bytes(sorted(kinds))


def tiles_of(kinds: Iterable[int]) -> tuple[Tile, ...]:
    """Return the tile of each kind."""
    return tuple([TILES_BY_KIND[kind] for kind in kinds])


def sorted_tiles(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Return a caller's tiles, checked and sorted."""
    return tiles_of(kinds_of(tiles))


def list_tiles(tiles: Iterable[Tile], unknown: int = 0) -> str:
    """Return tiles as a `repr` shows them, with `?` for each unknown one."""
    return " ".join([tile.code for tile in tiles] + ["?"] * unknown)
