"""The board and one hand as pixels, for videos. Every frame has the same size."""

from qwirkle_rules import ALL_TILES, State
from qwirkle_rules._support.installing import needs_extra

with needs_extra("gymnasium"):
    import numpy as np
    from numpy.typing import NDArray

_SIDE = 512  # of a frame, in pixels
_FEWEST_CELLS = 16  # across a frame, so that the largest hand fits
_TABLE, _TILE = (236, 232, 222), (35, 37, 43)
# In the order of `Color`.
_INKS = (
    (240, 69, 62),
    (255, 148, 38),
    (255, 223, 61),
    (63, 196, 99),
    (55, 157, 245),
    (174, 114, 238),
)


def frame(state: State, seat: int) -> NDArray[np.uint8]:
    """Return RGB pixels of the board, shrunk until it fits, above the hand of `seat`."""
    left = min((x for x, _ in state.board), default=0) - 1
    top = min((y for _, y in state.board), default=0) - 1
    pieces = {(x - left, y - top): tile for (x, y), tile in state.board.items()}
    cells = max([_FEWEST_CELLS, *(max(cell) + 3 for cell in pieces)])
    pieces |= {(x + 1, cells - 1): tile for x, tile in enumerate(state.hands[seat].tiles)}
    size = _SIDE // cells
    sprites, pixels = _sprites(size), np.full((_SIDE, _SIDE, 3), _TABLE, np.uint8)
    for (x, y), tile in pieces.items():
        pixels[y * size : (y + 1) * size, x * size : (x + 1) * size] = sprites[tile.index]
    return pixels


def _sprites(size: int) -> NDArray[np.uint8]:
    """Return a square picture of each of `ALL_TILES`."""
    x, y = np.abs(np.meshgrid(*[np.linspace(-1, 1, size + 2)[1:-1]] * 2))  # from the middle
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    shapes = (  # in the order of `Shape`
        radius < 0.65,
        (np.abs(x - y) < 0.25) & (x + y < 1.2),
        x + y < 0.75,
        np.maximum(x, y) < 0.55,
        radius < 0.55 + 0.2 * np.cos(8 * angle),
        np.hypot(np.maximum(x, y) - 0.42, np.minimum(x, y)) < 0.32,
    )
    sprites = np.full((len(ALL_TILES), size, size, 3), _TILE, np.uint8)
    for kind, sprite in enumerate(sprites):
        color, shape = divmod(kind, len(shapes))
        sprite[shapes[shape]] = _INKS[color]
    return sprites
