"""Packing and unpacking the layouts and plays that `encoding` describes."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from qwirkle_rules._kernel.encoding import SIDE
from qwirkle_rules._kernel.intrinsics import new_instance, only, popcount, set_field

CellT = TypeVar("CellT")
TileT = TypeVar("TileT")


def cell_in(layout: bytes, index: int) -> int:
    """Return the cell of a layout's `index`th piece."""
    return layout[4 * index] << 16 | layout[4 * index + 1] << 8 | layout[4 * index + 2]


def pack_layout(pieces: list[int]) -> bytes:
    """Return the layout of pieces, each given as `cell << 8 | kind`."""
    packed = bytearray(4 * len(pieces))
    for index in range(len(pieces)):
        piece = pieces[index]
        for byte in range(4):
            packed[4 * index + byte] = piece >> 24 - 8 * byte & 255
    return bytes(packed)


def cell_number(x: int, y: int) -> int:
    """Return a cell from its place in the square, or 0, where no piece lies, if it is outside."""
    return x * SIDE + y if 0 <= x < SIDE and 0 <= y < SIDE else 0


def pack_pieces(pieces: Iterable[Any], left: int, top: int) -> bytes:
    """Return the layout of a caller's cells and tiles, in a square with its corner at a cell."""
    return pack_layout(
        [cell_number(at[0] - left, at[1] - top) << 8 | tile.index for at, tile in pieces]
    )


def kind_at(layout: bytes, cell: int) -> int:
    """Return the kind in a cell, or -1 if it is empty."""
    wanted = cell.to_bytes(3, "big")
    found = layout.find(wanted)
    while found > 0 and found % 4:
        found = layout.find(wanted, found + 1)
    return -1 if found < 0 else layout[found + 3]


def without(kinds: bytes, taken: bytes) -> bytes:
    """Return `kinds` less one of each of `taken`, as far as it has them."""
    left = bytearray(kinds)
    size = len(left)
    for kind in taken:
        found = False
        for index in range(size):
            if found:
                left[index - 1] = left[index]
            elif left[index] == kind:
                found = True
        size -= found
    return bytes(left)[:size]


def look_up(kinds: bytes, tiles: tuple[TileT, ...]) -> tuple[TileT, ...]:
    """Return the caller's tile for each kind."""
    return tuple([tiles[kind] for kind in kinds])


def fingerprint(layout: bytes, shift: int) -> int:
    """Return a hash of the pieces, moved by `shift` cells, that ignores their order."""
    total = 0
    for index in range(len(layout) // 4):
        piece = (cell_in(layout, index) + shift << 6 | layout[4 * index + 3]) & 0x7FFFFFFF
        total += piece * piece % 0x7FFFFFFF * piece % 0x7FFFFFFF
    return total


def with_letter(word: int, place: int, kind: int) -> int:
    """Return a word with `kind` in its empty cell at `place`, counted from 0."""
    return word | (kind + 1) << (30 - 6 * place)


def with_first_letter(word: int, kind: int) -> int:
    """Return a word of up to five cells with `kind` in one more cell before them."""
    return with_letter(word >> 6, 0, kind)


def first_kind(word: int) -> int:
    """Return the kind in a word's first cell, or -1 if the play does not fill that cell."""
    return (word >> 30) - 1


def after_first(word: int) -> int:
    """Return a word without its first cell."""
    return (word & 0x3FFFFFFF) << 6


def mat_index(cell: int) -> int:
    """Return a cell's index in a table of `MAT_CELLS`, which no other cell of a mat shares."""
    return cell & 0xFFFF


def make_play(cell: int, axis: int, word: int) -> int:
    """Return the play that spells `word` along `axis`, starting at `cell`."""
    return ((cell * 64 + (word >> 30)) * 2 + axis) << 30 | word & 0x3FFFFFFF


def first_cell(play: int) -> int:
    """Return the topmost or leftmost cell that a play fills."""
    return play >> 37


def step_of(play: int) -> int:
    """Return the distance from one cell of a play's line to the next."""
    return SIDE if play >> 30 & 1 else 1


def word_of(play: int) -> int:
    """Return what a play spells."""
    return (play >> 31 & 63) << 30 | play & 0x3FFFFFFF


def kinds_in(play: int) -> int:
    """Return the set of kinds that a play lays."""
    word = word_of(play)
    kinds = 0
    while word:
        kinds |= only(first_kind(word) + 1) >> 1
        word = after_first(word)
    return kinds


def size_of(play: int) -> int:
    """Return how many pieces a play lays."""
    return popcount(kinds_in(play))


def play_of(addition: bytes) -> int:
    """Return the play that lays a sorted layout, or 0 if it is not within six cells of a line."""
    if len(addition) < 4:
        return 0
    first = cell_in(addition, 0)
    axis = 1 if cell_in(addition, len(addition) // 4 - 1) - first > 5 else 0
    step = SIDE if axis else 1
    word = 0
    for index in range(len(addition) // 4):
        distance = cell_in(addition, index) - first
        kind = addition[4 * index + 3]
        if distance < 0 or distance > 5 * step or distance % step or kind > 35:
            return 0
        word = with_letter(word, distance // step, kind)
    return make_play(first, axis, word)


def unpack_play(
    play: int, cells: dict[int, CellT], make: Callable[[int], CellT], tiles: tuple[TileT, ...]
) -> tuple[tuple[CellT, TileT], ...]:
    """Return a play's pieces as the caller's `cells` and `tiles`. `make` gives a missing cell."""
    cell = first_cell(play)
    word = word_of(play)
    pieces = []
    while word:
        if first_kind(word) >= 0:
            pieces.append((cells.get(cell) or make(cell), tiles[first_kind(word)]))
        word = after_first(word)
        cell += step_of(play)
    return tuple(pieces)


def unpack_plays(
    plays: list[int],
    cells: dict[int, CellT],
    make: Callable[[int], CellT],
    tiles: tuple[TileT, ...],
) -> list[tuple[tuple[CellT, TileT], ...]]:
    """Return `unpack_play` of each play."""
    return [unpack_play(play, cells, make, tiles) for play in plays]


def unpack_layout(
    layout: bytes, cells: dict[int, CellT], make: Callable[[int], CellT], tiles: tuple[TileT, ...]
) -> dict[CellT, TileT]:
    """Return a layout's pieces in the order of their cells, looked up as in `unpack_play`."""
    ordered = []
    for index in range(len(layout) // 4):
        ordered.append(cell_in(layout, index) << 6 | layout[4 * index + 3] & 63)
    ordered.sort()
    pieces = {}
    for piece in ordered:
        pieces[cells.get(piece >> 6) or make(piece >> 6)] = tiles[piece & 63]
    return pieces


def make_instances(of: type, name: str, contents: list[Any]) -> list[Any]:
    """Return an object of a class for each of `contents`, which it has as its field `name`."""
    if not isinstance(of, type):  # Compiled code would not notice.
        raise TypeError("Only a class has instances.")
    values = [new_instance(of) for _ in contents]
    set_fields(values, name, contents)
    return values


def set_fields(values: list[Any], name: str, contents: list[Any]) -> int:
    """Give each value one of `contents` as another field."""
    for index in range(len(values)):
        set_field(values[index], name, contents[index])
    return 0
