"""What the engine asks of a board, as pure functions of its layout.

Boards are small immutable layouts, and a grid is large and mutable, so each call borrows a
generator and loads the layout into it. The last generator returned is the first lent, and it
usually holds the position before, so loading lays one play. A generator has one borrower at a time,
which makes the functions safe in threads. One that raised is not returned, in case it stopped
halfway.
"""

from qwirkle_rules._kernel.board.layout import play_of
from qwirkle_rules._kernel.board.movegen import MoveGenerator
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import GROUPS
from qwirkle_rules._kernel.intrinsics import only, popcount

idle_generators: list[MoveGenerator] = []


def borrow_generator(setup: Setup, layout: bytes) -> MoveGenerator:
    """Return a generator that holds `layout`, for the caller's use alone."""
    if setup is None:  # Compiled code would not notice.
        raise TypeError("The kernel needs a setup.")
    try:
        generator = idle_generators.pop()
    except IndexError:
        generator = MoveGenerator(setup)
    generator.load(setup, layout)
    return generator


def release_generator(generator: MoveGenerator) -> None:
    """Let others borrow a generator."""
    idle_generators.append(generator)


def set_of(kinds: bytes) -> int:
    """Return the kinds as one bit each."""
    found = 0
    for kind in kinds:
        if kind > 35:
            raise ValueError("There are only 36 kinds.")
        found |= only(kind)
    return found


def largest_group(kinds: bytes) -> int:
    """Return the most different kinds of one color or one shape."""
    return largest_group_in(set_of(kinds))


def largest_group_in(held: int) -> int:
    """Return the same for a set of kinds."""
    largest = 0
    for group in range(12):
        largest = max(largest, popcount(held & GROUPS[group]))
    return largest


def has_room_for(setup: Setup, layout: bytes, kinds: bytes) -> bool:
    """Say whether any of `kinds` fits beside a piece."""
    generator = borrow_generator(setup, layout)
    room = generator.grid.has_room_for(set_of(kinds))
    release_generator(generator)
    return room


def all_plays(
    setup: Setup, layout: bytes, hand: bytes, last: bool, opening_size: int
) -> dict[int, int]:
    """Return the points of each play. If `last`, the bag is empty and the hand can go out."""
    generator = borrow_generator(setup, layout)
    found = generator.find_all(set_of(hand), len(hand) if last else 0, opening_size)
    release_generator(generator)
    return found


def best_play(
    setup: Setup, layout: bytes, hand: bytes, last: bool, opening_size: int
) -> tuple[int, int]:
    """Return the best of `all_plays` and its points, or two zeros."""
    generator = borrow_generator(setup, layout)
    generator.find_best(set_of(hand), len(hand) if last else 0, opening_size)
    play, points = generator.best, generator.best_points
    release_generator(generator)
    return play, points


def points_for(setup: Setup, layout: bytes, addition: bytes) -> int:
    """Return what a sorted layout scores if the generator finds it, else 0."""
    generator = borrow_generator(setup, layout)
    points = generator.points_for(play_of(addition))
    release_generator(generator)
    return points
