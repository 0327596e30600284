"""The drawing of one piece, centered on the origin.

There are no gradients, definitions or style sheets, because their names would clash between two
pictures on one page.
"""

from functools import lru_cache
from math import cos, pi, sin
from typing import Literal, TypeAlias

import attrs

from qwirkle_rules import Color, Shape, Tile
from qwirkle_rules.render._markup import element, label, moved, square

Theme: TypeAlias = Literal["standard", "color-blind"]

PITCH = 48  # from one cell to the next

# In the order of `Color`.
PALETTES: dict[Theme, tuple[str, ...]] = {
    "standard": ("#f0453e", "#ff9426", "#ffdf3d", "#3fc463", "#379df5", "#ae72ee"),
    "color-blind": ("#f0602f", "#f2ab1d", "#fbf38a", "#14b58a", "#6cc5f7", "#d98fc0"),
}
_TOP, _LIT_SIDE, _DARK_SIDE, _BEVEL = "#23252b", "#454952", "#0c0d10", "#5b606b"


def _star(points: int, outer: float, inner: float, turned: float = 0) -> str:
    corners = []
    for step in range(2 * points):
        radius, angle = inner if step % 2 else outer, (step + turned) * pi / points
        # Adding zero turns -0.0 into 0.0, whose sign could differ from one platform to another.
        x, y = round(radius * sin(angle), 1) + 0, round(-radius * cos(angle), 1) + 0
        corners.append(f"{x:g} {y:g}")
    return f"M{' '.join(corners)}Z"


_OUTLINES = {
    Shape.CIRCLE: "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0Z",
    Shape.CROSS: _star(4, 20, 7, turned=1),
    Shape.DIAMOND: _star(2, 16, 16),
    Shape.SQUARE: "M-12.5-12.5h25v25h-25Z",
    Shape.STAR: _star(8, 16.5, 7.5),
    Shape.CLOVER: (
        "M-3.4-3.4A6.7 6.7 0 1 1 3.4-3.4A6.7 6.7 0 1 1 3.4 3.4"
        "A6.7 6.7 0 1 1-3.4 3.4A6.7 6.7 0 1 1-3.4-3.4Z"
    ),
}


@attrs.frozen
class Artist:
    """Draws pieces in one theme, as tiles or as cubes. `letters` are in the order of `Color`."""

    theme: Theme
    cubes: bool
    letters: tuple[str, ...]

    @lru_cache(maxsize=1024)  # noqa: B019 (An artist is small, and equal ones share their entries.)
    def piece(self, tile: Tile | None) -> str:
        """Return a piece, or one whose face is not known."""
        return self._cube(tile) if self.cubes else self._tile(tile)

    def _tile(self, tile: Tile | None) -> str:
        edge = square(44, rx=6, fill=_DARK_SIDE)
        top = element("rect", x=-22, y=-22, width=44, height=41, rx=6, fill=_TOP)
        shine = element("path", d="M-16-20.5h32", stroke=_LIT_SIDE, stroke_linecap="round")
        return edge + top + shine + moved(0, -1.5, self._face(tile))

    def _cube(self, tile: Tile | None) -> str:
        """Return a cube seen from above, with a glimpse of two other faces on its sides."""
        sides = [
            element("path", d=outline, fill=fill, stroke=fill, stroke_width=3)
            for outline, fill in (
                ("M-20.5 10.5h31l10 10h-31Z", _LIT_SIDE),
                ("M10.5-20.5v31l10 10v-31Z", _DARK_SIDE),
            )
        ]
        top = moved(-5, -5, square(34, rx=2, fill=_TOP, stroke=_BEVEL, stroke_width=0.7))
        face = element("g", self._face(tile), transform="translate(-5 -5) scale(.82)")
        glimpses = []
        if tile:
            shapes = list(Shape)
            skews = (".62 0 .2 .2 0 17", ".2 .2 0 .62 17 0")
            for turn, skew in enumerate(skews, start=shapes.index(tile.shape) + 1):
                shape = self._shape(tile.color, shapes[turn % len(shapes)])
                glimpses.append(element("g", shape, transform=f"matrix({skew})", opacity=0.55))
        return element("g", *sides, *glimpses, top, face, stroke_linejoin="round")

    def _face(self, tile: Tile | None) -> str:
        if tile is None:
            return _letter("?", 20, "#7c828f")
        shape = self._shape(tile.color, tile.shape)
        if self.theme != "color-blind":
            return shape
        letter = self.letters[list(Color).index(tile.color)]
        # Some languages need two letters to tell their colors apart.
        return shape + _letter(letter, 13 if len(letter) < 2 else 10, "#000")

    def _shape(self, color: Color, shape: Shape) -> str:
        ink = PALETTES[self.theme][list(Color).index(color)]
        # A thicker outline leaves room for the letter in the thin shapes.
        weight = 2.5 if self.theme == "color-blind" else 1
        return element(
            "path",
            d=_OUTLINES[shape],
            fill=ink,
            stroke=ink,
            stroke_width=weight,
            stroke_linejoin="round",
        )


def _letter(letter: str, size: int, ink: str) -> str:
    return label(
        letter, 0, 0.36 * size, font_size=size, font_weight=700, text_anchor="middle", fill=ink
    )
