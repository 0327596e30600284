"""What all values share, and the checks on arguments that build them."""

import operator
from typing import Any, Self


class Value:
    """An immutable value, which is its own copy. Search frameworks clone with `deepcopy`."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Without this, Hypothesis passes over the `repr` and lists the private fields.
        printer.text(repr(self))


def wrong_type(name: str, wanted: str, given: object) -> TypeError:
    """Return the error for an argument of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {type(given).__name__}.")


def require(given: object, wanted: type, name: str) -> None:
    """Raise a `TypeError` unless the argument called `name` is a `wanted`."""
    if not isinstance(given, wanted):
        article = "an" if wanted.__name__[0] in "AEIOUaeiou" else "a"
        raise wrong_type(name, f"{article} {wanted.__name__}", given)


def integer(given: Any, name: str) -> int:
    """Return a plain `int` for any integer type, such as NumPy's, but not for a `bool`."""
    if type(given) is int:
        return given
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise wrong_type(name, "an integer", given)
    return int(operator.index(given))


def spell(number: int) -> str:
    """Return a number for a message. Python refuses to print the longest in full."""
    if number.bit_length() <= 128:
        return str(number)
    return f"about {'-' if number < 0 else ''}2**{number.bit_length() - 1}"
