"""The pieces that one player holds."""

from collections.abc import Iterable

import attrs

from qwirkle_rules._kernel.encoding import MAX_PIECES
from qwirkle_rules._kernel.queries import largest_group
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.tile import Tile, kinds_of, list_tiles, tiles_of
from qwirkle_rules._model.value import Value, integer, spell


@attrs.frozen(init=False, repr=False, match_args=False)
class Hand(Value):
    """Known `tiles`, and a count of `unknown` pieces. Its length counts both.

    >>> hand = qr.Hand([qr.Tile.parse("B2"), qr.Tile.parse("R1")], unknown=1)
    >>> hand, len(hand)
    (Hand(R1 B2 ?), 3)
    """

    _kinds: bytes
    unknown: int

    def __init__(self, tiles: Iterable[Tile] = (), *, unknown: int = 0) -> None:
        _set_kinds(self, kinds_of(tiles))
        _set_unknown(self, unknown_count(unknown))

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The known tiles, sorted."""
        return tiles_of(self._kinds)

    @property
    def largest_group(self) -> int:
        """The most known tiles of one color or one shape, not counting duplicates."""
        return largest_group(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds) + self.unknown

    def __repr__(self) -> str:
        return f"Hand({list_tiles(self.tiles, self.unknown)})"


_set_kinds = vars(Hand)["_kinds"].__set__
_set_unknown = vars(Hand)["unknown"].__set__


def trusted_hand(kinds: bytes, unknown: int = 0) -> Hand:
    """Return the hand of kinds that are sorted already."""
    hand = object.__new__(Hand)
    _set_kinds(hand, kinds)
    _set_unknown(hand, unknown)
    return hand


def unknown_count(given: int) -> int:
    """Return a caller's count of unknown pieces, checked."""
    count = integer(given, "unknown")
    if not 0 <= count <= MAX_PIECES:
        raise QwirkleError(f"unknown must be from 0 to {MAX_PIECES}, not {spell(count)}.")
    return count


EMPTY_HAND = trusted_hand(b"")
