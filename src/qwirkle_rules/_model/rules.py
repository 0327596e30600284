"""A game's pieces and numbers."""

from collections.abc import Iterable
from functools import partial

import attrs

from qwirkle_rules._kernel.encoding import MAX_HAND, MAX_PIECES, MAX_PLAYERS
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.mat import MOST_POINTS, Mat
from qwirkle_rules._model.tile import ALL_TILES, Tile, sorted_tiles
from qwirkle_rules._support.arguments import is_a, items_of, require, within
from qwirkle_rules._support.value import Value

_LIMITS = {
    "copies": (1, MAX_PIECES),
    "hand_size": (1, MAX_HAND),
    "min_players": (1, MAX_PLAYERS),
    "max_players": (1, MAX_PLAYERS),
    "qwirkle_bonus": (0, MOST_POINTS),
    "finishing_bonus": (0, MOST_POINTS),
    "stall_rounds": (1, 1000),
}


def _sorted_pieces(pieces: Iterable[Iterable[Tile]]) -> tuple[tuple[Tile, ...], ...]:
    return tuple(sorted(map(sorted_tiles, items_of(pieces, "pieces", "lists of faces"))))


def is_a_name(text: str) -> bool:
    """Say whether some text can name rules or an ending, in files and in messages."""
    return 0 < len(text) <= 100 and text.isprintable()


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(Value):
    """The data of a variant. Derive your own with `attrs.evolve`, under a new `name`.

    `pieces` lists each sort of piece as its faces: one for a tile, six for a cube. The game has
    `copies` of each, 432 pieces at most. No two sorts share a face, and pieces with several faces
    need `open_hands`. A hand holds up to 12 pieces and a game up to 12 players. The bonuses and
    `stall_rounds` go up to 1,000. Without a `mat` the grid has no edge.

    The `name` has 1 to 100 printable characters. There must be enough pieces to fill the hands of
    `max_players`. The bonuses may be 0, and `stall_rounds` is at least 1. Anything past a limit
    raises `InvalidRulesError`.

    >>> import attrs
    >>> double = attrs.evolve(qr.TILES.rules, name="double/1", copies=6, max_players=8)
    >>> len(double.pieces) * double.copies
    216
    """

    name: str = attrs.field(validator=is_a(str))
    pieces: tuple[tuple[Tile, ...], ...] = attrs.field(converter=_sorted_pieces)
    copies: int
    hand_size: int = 6
    min_players: int = 2
    max_players: int = 4
    qwirkle_bonus: int = 6
    finishing_bonus: int = 6
    stall_rounds: int = 10
    open_hands: bool = attrs.field(default=False, validator=is_a(bool))
    mat: Mat | None = attrs.field(default=None, validator=is_a(Mat | None))

    _faces: tuple[tuple[Tile, ...], ...] = attrs.field(init=False, eq=False)  # by index

    def __attrs_post_init__(self) -> None:
        if not is_a_name(self.name):
            raise InvalidRulesError("name must be 1 to 100 printable characters, such as tiles/1.")
        for name, (low, high) in _LIMITS.items():
            number = within(getattr(self, name), name, low, high, InvalidRulesError)
            object.__setattr__(self, name, number)
        if self.min_players > self.max_players:
            raise InvalidRulesError("min_players must not be more than max_players.")
        self._check_pieces()
        showing = {face.index: piece for piece in self.pieces for face in piece}
        object.__setattr__(self, "_faces", tuple(showing.get(t.index, ()) for t in ALL_TILES))

    @property
    def line_length(self) -> int:
        """The length of a Qwirkle: the number of colors or of shapes, whichever is more."""
        faces = [face for piece in self.pieces for face in piece]
        return max(len({face.color for face in faces}), len({face.shape for face in faces}))

    @property
    def rolls(self) -> bool:
        """Whether any piece has several faces, as a cube has."""
        return max(map(len, self.pieces)) > 1

    def faces(self, tile: Tile) -> tuple[Tile, ...]:
        """Return all that the piece which shows `tile` can show, or nothing if there is none.

        >>> qr.CUBES.rules.faces(qr.Tile.parse("B3"))
        (Tile(B1), Tile(B2), Tile(B3), Tile(B4), Tile(B5), Tile(B6))
        """
        require(tile, Tile, "tile")
        return self._faces[tile.index]

    def _check_pieces(self) -> None:
        if not self.pieces or not all(self.pieces):
            raise InvalidRulesError("A game needs at least one piece, and each piece a face.")
        faces = [face.index for piece in self.pieces for face in piece]
        if len(set(faces)) < len(faces):
            raise InvalidRulesError("A face may stand only once in pieces. Use copies for more.")
        if len(faces) > len(self.pieces) and not self.open_hands:
            raise InvalidRulesError("Pieces with several faces need open_hands=True.")
        total = len(self.pieces) * self.copies
        if total > MAX_PIECES:
            raise InvalidRulesError(f"A game has at most {MAX_PIECES} pieces, not {total}.")
        if total < self.max_players * self.hand_size:
            raise InvalidRulesError(
                f"{total} pieces cannot fill {self.max_players} hands of {self.hand_size}. "
                "Lower max_players or hand_size."
            )

    def __reduce__(self) -> tuple[object, ...]:
        names = [field.name for field in attrs.fields(type(self)) if field.init]
        return partial(type(self), **{name: getattr(self, name) for name in names}), ()

    def __repr__(self) -> str:
        return f"<Rules {self.name}: {len(self.pieces) * self.copies} pieces>"
