"""The one step that C does in a single instruction. Compiled code takes it from `bits.pxd`."""


def lowest(kinds: int) -> int:
    """Return the lowest kind of a set that is not empty."""
    return (kinds & -kinds).bit_length() - 1
