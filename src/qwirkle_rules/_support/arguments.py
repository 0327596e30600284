"""Checks on a caller's arguments, which the values' attrs converters and validators use too."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, get_args, get_origin

Item = TypeVar("Item")

_VARIANT_METHODS = ("starters", "opening_size", "alternatives")


def wrong_type(name: str, wanted: str, given: object) -> TypeError:
    """Return the error for an argument of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {type(given).__name__}.")


def require(given: object, wanted: Any, name: str) -> None:
    """Raise a `TypeError` unless the argument called `name` is of a class or a union of them."""
    if not isinstance(given, wanted):
        names = " or ".join(_class_names(wanted))
        article = "an" if names[0] in "AEIOUaeiou" else "a"
        raise wrong_type(name, f"{article} {names.replace('NoneType', 'None')}", given)


def _class_names(wanted: Any) -> list[str]:
    return [each.__name__ for each in get_args(wanted) or [wanted]]


def require_variant(variant: object) -> None:
    """Raise a `TypeError` unless an argument has the members that every variant needs."""
    if isinstance(variant, type):
        raise TypeError(f"variant must be an instance, not a class. Write {variant.__name__}().")
    has_rules = hasattr(getattr(variant, "rules", None), "pieces")
    if not has_rules or not all(hasattr(variant, name) for name in _VARIANT_METHODS):
        raise wrong_type("variant", "a Variant, such as qwirkle_rules.TILES", variant)


def integer(given: Any, name: str) -> int:
    """Return a plain `int` for any integer type, such as NumPy's, but not for a `bool`."""
    if type(given) is int:
        return given
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise wrong_type(name, "an integer", given)
    return int(operator.index(given))


def within(given: Any, name: str, low: int, high: int, error: type[Exception]) -> int:
    """Return an `integer` from `low` to `high`, or raise `error`."""
    number = integer(given, name)
    if not low <= number <= high:
        raise error(f"{name} must be from {low:,} to {high:,}, not {number_text(number)}.")
    return number


def integer_pair(given: Any) -> tuple[int, int]:
    """Return a cell, which may be any sequence of two integers, as a plain tuple."""
    is_sequence = hasattr(given, "__len__") and hasattr(given, "__getitem__")
    if not is_sequence or isinstance(given, str | bytes | dict) or len(given) != 2:
        raise wrong_type("A cell", "a pair of integers", given)
    return integer(given[0], "x"), integer(given[1], "y")


def items_of(given: Iterable[Item], name: str, wanted: str) -> tuple[Item, ...]:
    """Return the items of an argument that should be an iterable of `wanted`, which text is not."""
    if isinstance(given, str | bytes):
        raise wrong_type(name, f"an iterable of {wanted}", given)
    try:
        items = iter(given)
    except TypeError:
        raise wrong_type(name, f"an iterable of {wanted}", given) from None
    return tuple(items)


def integers(given: Iterable[int], name: str, each: str) -> tuple[int, ...]:
    """Return an argument's items as plain integers. `each` is what to call one of them."""
    return tuple([integer(item, each) for item in items_of(given, name, "integers")])


def instances(given: Iterable[Item], name: str, wanted: Any) -> tuple[Item, ...]:
    """Return an argument's items, which must be of one class or a union of them."""
    items = items_of(given, name, " or ".join(_class_names(wanted)))
    for item in items:
        require(item, wanted, f"Each of {name}")
    return items


def is_a(wanted: Any) -> Callable[[Any, Any, Any], None]:
    """Return an attrs validator that does what `require` does."""
    return lambda _, field, given: require(given, wanted, field.alias)


def as_annotated(owner: type, fields: list[Any]) -> list[Any]:
    """Give each field of a plain record a converter for its annotation: a `field_transformer`."""
    return [field.evolve(converter=partial(_converted, field.name, field.type)) for field in fields]


def _converted(name: str, wanted: Any, given: Any) -> Any:
    if get_origin(wanted) is tuple:
        items = items_of(given, name, "items")
        return tuple([_converted(f"Each of {name}", get_args(wanted)[0], item) for item in items])
    if wanted is int:
        return integer(given, name)
    require(given, int | float if wanted is float else wanted, name)
    return given


def number_text(number: int) -> str:
    """Return a number for a message. Python refuses to print the longest in full."""
    if number.bit_length() <= 128:
        return str(number)
    return f"about {'-' if number < 0 else ''}2**{number.bit_length() - 1}"


def pair_text(pair: tuple[int, int]) -> str:
    """Return a cell for a message."""
    return f"({number_text(pair[0])}, {number_text(pair[1])})"
