"""Small steps on sets of kinds, words and objects, which compiled code inlines from `bits.pxd`.

Cython cannot inline a function from another module's source, so these few are written twice.
"""


def lowest(kinds: int) -> int:
    """Return the lowest kind of a set that is not empty."""
    return (kinds & -kinds).bit_length() - 1


def count(kinds: int) -> int:
    """Return how many kinds a set holds."""
    return kinds.bit_count()


def only(kind: int) -> int:
    """Return the set that holds one kind."""
    return 1 << kind


def with_letter(word: int, place: int, kind: int) -> int:
    """Return a word with `kind` in its empty cell at `place`, counted from 0."""
    return word | (kind + 1) << (30 - 6 * place)


def with_first_letter(word: int, kind: int) -> int:
    """Return a word of up to five cells with `kind` in one more cell before them."""
    return with_letter(word >> 6, 0, kind)


def first_kind(word: int) -> int:
    """Return the kind in a word's first cell, or -1 if the play does not fill that cell."""
    return (word >> 30) - 1


def after_first(word: int) -> int:
    """Return a word without its first cell."""
    return (word & 0x3FFFFFFF) << 6


def on_mat(cell: int) -> int:
    """Return a cell's index in a table of `MAT_CELLS`, which no other cell of a mat shares."""
    return cell & 0xFFFF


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
