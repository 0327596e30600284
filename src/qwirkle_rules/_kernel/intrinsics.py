"""The few steps that C does in its own way. Compiled code takes them from `intrinsics.pxd`."""

from contextlib import nullcontext

# Compiled, `with nogil` lets other threads run. `setup.py` imports Cython's in its place.
nogil = nullcontext()


def lowest(kinds: int) -> int:
    """Return the lowest kind of a set that is not empty."""
    return (kinds & -kinds).bit_length() - 1


def popcount(kinds: int) -> int:
    """Return how many kinds a set holds."""
    return kinds.bit_count()


def only(kind: int) -> int:
    """Return the set that holds one kind."""
    return 1 << kind


def first_bytes(array: list[int], size: int) -> bytes:
    """Return the start of an array. The stable ABI would fill a `bytearray` a call at a time."""
    return bytes(array[:size])


def needs_arrays() -> bool:
    """Say whether `give_arrays` has work to do, for a constructor that has no time to call it."""
    return True


def new_instance(of: type) -> object:
    """Return an object of a class, with no field set."""
    return object.__new__(of)


def set_field(value: object, name: str, content: object) -> int:
    """Set a field of an object, even a frozen one."""
    object.__setattr__(value, name, content)
    return 0


def hear_signals() -> int:
    """Raise `KeyboardInterrupt` if Ctrl-C was pressed. Only compiled code needs to ask."""
    return 0
