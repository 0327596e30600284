"""Lazy sequences of moves: the kernel lists numbers, and a move is built when it is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import Generic, TypeVar, overload

from qwirkle_rules._kernel import make_instances, set_fields, unpack_play, unpack_plays
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.events import Exchange, Move, Pass, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import ScoredPlay, trusted_scored_play
from qwirkle_rules._model.tile import ALL_TILES, Tile
from qwirkle_rules._support.value import blank_of

Item_co = TypeVar("Item_co", covariant=True)
Key = TypeVar("Key")

_BATCH = 128  # Iterating builds this many placements at a time.
_BlankPlace = blank_of(Place)


def place_of(play: int, frame: Frame) -> Place:
    """Return the move for one of the kernel's plays."""
    place = _BlankPlace()
    place.tiles = unpack_play(play, frame.cells, frame.cell, ALL_TILES)
    place.__class__ = Place
    return place  # type: ignore[no-any-return]


class Lazy(Sequence[Item_co]):
    """A read-only sequence that equals a list or a tuple of the same items."""

    __slots__ = ()

    def at(self, index: int) -> Item_co:
        """Build the item at an index that is in range and not negative."""
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> Item_co: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item_co]: ...
    def __getitem__(self, index: int | slice) -> Item_co | Sequence[Item_co]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"There are {len(self)} moves, so none has that index.") from None
        return self.at(chosen) if isinstance(chosen, int) else tuple(map(self.at, chosen))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lazy | list | tuple):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:5]))
        return f"[{shown}, ... {len(self) - 5} more]" if len(self) > 5 else f"[{shown}]"


class Eager(tuple[Item_co, ...]):
    """Items that are built already. It compares and prints as a lazy sequence does."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return tuple(self) == (tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(list(self))


class Keyed(Lazy[Item_co], Generic[Key, Item_co]):
    """A lazy sequence with one cheap key for each item."""

    __slots__ = ("_keys",)
    _keys: list[Key]

    def __len__(self) -> int:
        return len(self._keys)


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


class Selections(Keyed[tuple[Tile, ...], Move]):
    """An `Exchange` or a `Reroll` of each different choice from a hand, largest first."""

    __slots__ = ("_move",)

    def __init__(self, move: type[Move], hand: Hand, most: int) -> None:
        self._move = move
        kinds, tiles = hand._kinds, hand.tiles
        sizes = range(min(most, len(kinds)), 0, -1)
        choices = chain.from_iterable([combinations(tiles, size) for size in sizes])
        if len(set(kinds)) == len(kinds):
            self._keys = list(choices)
        else:  # Twins make some choices equal. Kinds find those faster than tiles do.
            names = chain.from_iterable([combinations(kinds, size) for size in sizes])
            self._keys = list(dict(zip(names, choices, strict=True)).values())

    def at(self, index: int) -> Move:
        """Build one move."""
        return self._built([self._keys[index]])[0]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._built(self._keys))

    def _built(self, choices: list[tuple[Tile, ...]]) -> Sequence[Move]:
        moves = make_instances(self._move, "tiles", choices)
        if self._move is Exchange:
            set_fields(moves, "unknown", [0] * len(moves))
        return moves


class Moves(Lazy[Move]):
    """Several sequences of moves, end to end."""

    __slots__ = ("_parts",)

    def __init__(self, parts: list[Sequence[Move]]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return sum(map(len, self._parts))

    def at(self, index: int) -> Move:
        """Build one move."""
        for part in self._parts:
            if index < len(part):
                break
            index -= len(part)
        return part[index]

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(self._parts)


JUST_PASS = (Pass(),)
