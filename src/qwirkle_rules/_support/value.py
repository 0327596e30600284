"""What all values share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn, Self, TypeVar

Key = TypeVar("Key")
Item = TypeVar("Item")


class Value:
    """An immutable value, which is its own copy. Search frameworks clone with `deepcopy`."""

    __slots__ = ("__weakref__",)  # here, so that `blank_of` gets the very same layout

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Without this, Hypothesis passes over the `repr` and lists the private fields.
        printer.text(repr(self))


class FrozenMap(Value, Mapping[Key, Item]):
    """A mapping that cannot change. Unlike `MappingProxyType`, it hashes and pickles."""

    __slots__ = ("_items",)

    def __init__(self, items: Iterable[tuple[Key, Item]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: Key) -> Item:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (tuple(self._items.items()),)

    def __repr__(self) -> str:
        return repr(self._items)


def blank_of(frozen: type) -> Any:
    """Return a class with the slots of a frozen one, but no checks and no lock.

    Hot paths fill in an instance and then set its `__class__` to the frozen class, which takes a
    third of the time of attrs' constructor.
    """
    slots = vars(frozen)["__slots__"]
    return type(f"Blank{frozen.__name__}", frozen.__bases__, {"__slots__": slots})


def refuse_construction(value: object, source: str) -> NoReturn:
    """Raise the error for calling a private constructor, as `attrs.evolve` does too."""
    raise TypeError(f"A {type(value).__name__} cannot be built or changed by hand. Use {source}.")
