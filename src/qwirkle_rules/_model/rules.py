"""A game's pieces and numbers."""

from collections.abc import Iterable
from functools import partial

import attrs

from qwirkle_rules._kernel.encoding import KINDS, MAX_HAND, MAX_PIECES, MAX_PLAYERS
from qwirkle_rules._kernel.queries import Scoring
from qwirkle_rules._kernel.simulation import Setup
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.tile import Tile, sorted_tiles
from qwirkle_rules._model.value import Value, integer, require, spell

_LIMITS = {
    "copies": (1, MAX_PIECES),
    "hand_size": (1, MAX_HAND),
    "min_players": (1, MAX_PLAYERS),
    "max_players": (1, MAX_PLAYERS),
    "qwirkle_bonus": (0, 1000),
    "finishing_bonus": (0, 1000),
    "stall_rounds": (1, 1000),
}


def _sorted_pieces(pieces: Iterable[Iterable[Tile]]) -> tuple[tuple[Tile, ...], ...]:
    return tuple(sorted(map(sorted_tiles, pieces)))


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(Value):
    """The data of a variant. Derive your own with `attrs.evolve`, under a new `name`.

    `pieces` lists each sort of piece as its faces: one for a tile, six for a cube. The game has
    `copies` of each, 432 pieces at most. No two sorts share a face, and pieces with several faces
    need `open_hands`. A hand holds up to 12 pieces and a game up to 12 players. The bonuses and
    `stall_rounds` go up to 1,000.

    >>> import attrs
    >>> double = attrs.evolve(qr.TILES.rules, name="double/1", copies=6, max_players=8)
    >>> len(double.pieces) * double.copies
    216
    """

    name: str
    pieces: tuple[tuple[Tile, ...], ...] = attrs.field(converter=_sorted_pieces)
    copies: int
    hand_size: int = 6
    min_players: int = 2
    max_players: int = 4
    qwirkle_bonus: int = 6
    finishing_bonus: int = 6
    stall_rounds: int = 10
    open_hands: bool = False

    # Tables for the engine. It names a piece by the kind of its first face.
    _faces: tuple[bytes, ...] = attrs.field(init=False, eq=False)  # by kind; empty if not in play
    _piece_of: bytes = attrs.field(init=False, eq=False)  # by kind, for `bytes.translate`
    _supply: bytes = attrs.field(init=False, eq=False)
    _rolls: bool = attrs.field(init=False, eq=False)
    _scoring: Scoring = attrs.field(init=False, eq=False)
    _setup: Setup = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        self._check_numbers()
        self._check_pieces()
        sorts = [bytes(face._kind for face in piece) for piece in self.pieces]
        sort_showing = {kind: sort for sort in sorts for kind in sort}
        faces = tuple(sort_showing.get(kind, b"") for kind in range(KINDS))
        colors = {kind // 6 for kind in sort_showing}
        shapes = {kind % 6 for kind in sort_showing}
        scoring = (max(len(colors), len(shapes)), self.qwirkle_bonus, self.finishing_bonus)
        tables = {
            "_faces": faces,
            "_piece_of": bytes(shown[0] if shown else 255 for shown in faces).ljust(256, b"\xff"),
            "_supply": b"".join(sort[:1] * self.copies for sort in sorts),
            "_rolls": len(sort_showing) > len(sorts),
            "_scoring": scoring,
            "_setup": (faces, scoring, self.hand_size, self.stall_rounds, self.open_hands),
        }
        for name, table in tables.items():
            object.__setattr__(self, name, table)

    @property
    def line_length(self) -> int:
        """The length of a Qwirkle: the number of colors or of shapes, whichever is more."""
        return self._scoring[0]

    def _check_numbers(self) -> None:
        require(self.name, str, "name")
        require(self.open_hands, bool, "open_hands")
        if not self.name or len(self.name) > 100 or not self.name.isprintable():
            raise InvalidRulesError("name must be 1 to 100 printable characters, such as tiles/1.")
        for name, (low, high) in _LIMITS.items():
            number = integer(getattr(self, name), name)
            if not low <= number <= high:
                raise InvalidRulesError(
                    f"{name} must be from {low} to {high}, not {spell(number)}."
                )
            object.__setattr__(self, name, number)
        if self.min_players > self.max_players:
            raise InvalidRulesError("min_players must not be more than max_players.")

    def _check_pieces(self) -> None:
        if not self.pieces or not all(self.pieces):
            raise InvalidRulesError("A game needs at least one piece, and each piece a face.")
        faces = [face._kind for piece in self.pieces for face in piece]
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
        return f"<Rules {self.name}: {len(self._supply)} pieces>"
