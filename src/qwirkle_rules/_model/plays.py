"""Placements from the kernel's plays, which are numbers. Each is built when it is asked for."""

from collections.abc import Iterator, Mapping
from itertools import chain

from qwirkle_rules._kernel import make_instances, unpack_play, unpack_plays
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.results import ScoredPlay, trusted_scored_play
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules._support.sequences import Keyed
from qwirkle_rules._support.value import blank_of

_BATCH = 128  # Iterating builds this many placements at a time.
_BlankPlace = blank_of(Place)


def place_of(play: int, frame: Frame) -> Place:
    """Return the move for one of the kernel's plays."""
    place = _BlankPlace()
    place.tiles = unpack_play(play, frame.cells, frame.cell, ALL_TILES)
    place.__class__ = Place
    return place  # type: ignore[no-any-return]


class Places(Keyed[int, Place]):
    """Placements, from the kernel's plays."""

    __slots__ = ("_frame",)

    def __init__(self, plays: list[int], frame: Frame) -> None:
        self._keys = plays
        self._frame = frame

    def at(self, index: int) -> Place:
        """Build one placement."""
        return place_of(self._keys[index], self._frame)

    def __iter__(self) -> Iterator[Place]:
        return chain.from_iterable(map(self._batch_at, range(0, len(self), _BATCH)))

    def _batch_at(self, start: int) -> list[Place]:
        plays, frame = self._keys[start : start + _BATCH], self._frame
        pieces = unpack_plays(plays, frame.cells, frame.cell, ALL_TILES)
        return make_instances(Place, "tiles", pieces)


class ScoredPlays(Keyed[int, ScoredPlay]):
    """Placements with their points."""

    __slots__ = ("_frame", "_points")

    def __init__(self, plays: list[int], points: Mapping[int, int], frame: Frame) -> None:
        self._keys = plays
        self._points = points
        self._frame = frame

    def at(self, index: int) -> ScoredPlay:
        """Build one scored placement."""
        play = self._keys[index]
        return trusted_scored_play(place_of(play, self._frame), self._points[play])
