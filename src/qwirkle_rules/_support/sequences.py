"""Read-only sequences, whose items may be built only when they are asked for."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic, TypeVar, overload

Item_co = TypeVar("Item_co", covariant=True)
Key = TypeVar("Key")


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


class Chained(Lazy[Item_co]):
    """Several sequences, end to end."""

    __slots__ = ("_parts",)

    def __init__(self, parts: list[Sequence[Item_co]]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return sum(map(len, self._parts))

    def at(self, index: int) -> Item_co:
        """Build one item."""
        for part in self._parts:
            if index < len(part):
                break
            index -= len(part)
        return part[index]

    def __iter__(self) -> Iterator[Item_co]:
        return chain.from_iterable(self._parts)
