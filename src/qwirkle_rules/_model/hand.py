"""The pieces that one player holds."""

from collections.abc import Iterable

import attrs

from qwirkle_rules._kernel import largest_group, look_up, without
from qwirkle_rules._kernel.encoding import MAX_PIECES
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.tile import ALL_TILES, Tile, kinds_of, list_tiles, sorted_tiles
from qwirkle_rules._support.arguments import within
from qwirkle_rules._support.value import Value, blank_of


def unknown_count(given: int) -> int:
    """Return a caller's count of unknown pieces, checked."""
    return within(given, "unknown", 0, MAX_PIECES, QwirkleError)


@attrs.frozen(repr=False, match_args=False)
class Hand(Value):
    """Known `tiles`, sorted, and a count of `unknown` pieces. Its length counts both.

    >>> hand = qr.Hand([qr.Tile.parse("B2"), qr.Tile.parse("R1")], unknown=1)
    >>> hand, len(hand)
    (Hand(R1 B2 ?), 3)
    """

    tiles: tuple[Tile, ...] = attrs.field(default=(), converter=sorted_tiles, eq=False)
    unknown: int = attrs.field(default=0, converter=unknown_count, kw_only=True)
    _kinds: bytes = attrs.field(init=False)

    @_kinds.default
    def _kinds_of_tiles(self) -> bytes:
        return bytes([tile.index for tile in self.tiles])

    @property
    def largest_group(self) -> int:
        """The most known tiles of one color or one shape, not counting duplicates."""
        return largest_group(self._kinds)

    def without(self, tiles: Iterable[Tile]) -> "Hand":
        """Return the hand less some tiles. One that is not among the known ones was an unknown one.

        Raises `QwirkleError` if the hand cannot have held them all.

        >>> red, blue = qr.Tile.parse("R1"), qr.Tile.parse("B2")
        >>> qr.Hand([red, red], unknown=2).without([red, blue])
        Hand(R1 ?)
        """
        taken = kinds_of(tiles)
        not_known = without(taken, self._kinds)
        if len(not_known) > self.unknown:
            raise QwirkleError(f"{self!r} does not hold {list_tiles(look_up(taken, ALL_TILES))}.")
        return trusted_hand(without(self._kinds, taken), self.unknown - len(not_known))

    def __len__(self) -> int:
        return len(self._kinds) + self.unknown

    def __repr__(self) -> str:
        return f"Hand({list_tiles(self.tiles, self.unknown)})"


_BlankHand = blank_of(Hand)


def trusted_hand(kinds: bytes, unknown: int = 0) -> Hand:
    """Return the hand of kinds that are sorted already."""
    hand = _BlankHand()
    hand.tiles = look_up(kinds, ALL_TILES)
    hand.unknown = unknown
    hand._kinds = kinds
    hand.__class__ = Hand
    return hand  # type: ignore[no-any-return]


EMPTY_HAND = trusted_hand(b"")
