"""Building many of the caller's frozen values at once, without running their constructors."""

from typing import Any

from qwirkle_rules._kernel import bits


def instances(of: type, name: str, contents: list[Any]) -> list[Any]:
    """Return an object of a class for each of `contents`, which it has as its field `name`."""
    if not isinstance(of, type):  # Compiled code would not notice.
        raise TypeError("Only a class has instances.")
    values = [bits.new_instance(of) for _ in contents]
    fill(values, name, contents)
    return values


def fill(values: list[Any], name: str, contents: list[Any]) -> int:
    """Give each value one of `contents` as another field."""
    for index in range(len(values)):
        bits.set_field(values[index], name, contents[index])
    return 0
