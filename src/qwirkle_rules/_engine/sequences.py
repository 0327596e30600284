"""Lazy sequences of moves: the kernel lists numbers, and a move is built when it is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import Generic, TypeVar, overload

from qwirkle_rules._kernel.layout import unpack_play
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.events import (
    Exchange,
    Move,
    Pass,
    Place,
    Reroll,
    set_exchange_tiles,
    set_exchange_unknown,
    set_place_tiles,
    set_reroll_tiles,
)
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import ScoredPlay
from qwirkle_rules._model.tile import TILES_BY_KIND, Tile

Item_co = TypeVar("Item_co", covariant=True)
Key = TypeVar("Key")

_new = object.__new__


def place_of(play: int, frame: Frame) -> Place:
    """Return the move for one of the kernel's plays."""
    place = _new(Place)
    set_place_tiles(place, unpack_play(play, frame, TILES_BY_KIND))
    return place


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


class Keyed(Lazy[Item_co], Generic[Key, Item_co]):
    """A lazy sequence with one cheap key for each item."""

    __slots__ = ("_keys",)
    _keys: Sequence[Key]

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
        frame = self._frame
        for play in self._keys:  # `place_of`, without the cost of a call for each
            place = _new(Place)
            set_place_tiles(place, unpack_play(play, frame, TILES_BY_KIND))
            yield place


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
        return ScoredPlay(place_of(play, self._frame), self._points[play])


class Selections(Keyed[tuple[Tile, ...], Move]):
    """An `Exchange` or a `Reroll` of each different choice from a hand, largest first."""

    __slots__ = ("_build",)

    def __init__(self, move: type[Move], hand: Hand, most: int) -> None:
        self._build = _exchange_of if move is Exchange else _reroll_of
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
        return self._build(self._keys[index])

    def __iter__(self) -> Iterator[Move]:
        return map(self._build, self._keys)


def _exchange_of(tiles: tuple[Tile, ...]) -> Move:
    exchange = _new(Exchange)
    set_exchange_tiles(exchange, tiles)
    set_exchange_unknown(exchange, 0)
    return exchange


def _reroll_of(tiles: tuple[Tile, ...]) -> Move:
    reroll = _new(Reroll)
    set_reroll_tiles(reroll, tiles)
    return reroll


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
