"""What the engine asks of a board, as pure functions of its layout.

Boards are small immutable layouts, and a grid is large and mutable, so each call borrows a finder
and loads the layout into it. The last finder returned is the first lent, and it usually holds the
position before, so loading lays one play. A finder has one borrower at a time, which makes the
functions safe in threads. One that raised is not returned, in case it stopped halfway.
"""

from qwirkle_rules._kernel import bits, encoding
from qwirkle_rules._kernel import layout as layouts
from qwirkle_rules._kernel.finder import Finder
from qwirkle_rules._kernel.tables import Setup

GROUPS = encoding.GROUPS  # Cython can fill a C array by assignment, but not by import.

_idle: list[Finder] = []


def borrow(setup: Setup, layout: bytes) -> Finder:
    """Return a finder that holds `layout`, for the caller's use alone."""
    if setup is None:  # Compiled code would not notice.
        raise TypeError("The kernel needs a setup.")
    try:
        finder = _idle.pop()
    except IndexError:
        finder = Finder(setup)
    finder.load(setup, layout)
    return finder


def give_back(finder: Finder) -> None:
    """Let others borrow a finder."""
    _idle.append(finder)


def set_of(kinds: bytes) -> int:
    """Return the kinds as one bit each."""
    found = 0
    for kind in kinds:
        if kind > 35:
            raise ValueError("There are only 36 kinds.")
        found |= bits.only(kind)
    return found


def largest_group(kinds: bytes) -> int:
    """Return the most different kinds of one color or one shape."""
    held = set_of(kinds)
    largest = 0
    for group in range(12):
        largest = max(largest, bits.count(held & GROUPS[group]))
    return largest


def has_room_for(setup: Setup, layout: bytes, kinds: bytes) -> bool:
    """Say whether any of `kinds` fits beside a piece."""
    finder = borrow(setup, layout)
    room = finder.grid.has_room_for(set_of(kinds))
    give_back(finder)
    return room


def all_plays(
    setup: Setup, layout: bytes, hand: bytes, last: bool, opening_size: int
) -> dict[int, int]:
    """Return the points of each play. If `last`, the bag is empty and the hand can go out."""
    finder = borrow(setup, layout)
    found = finder.find_all(set_of(hand), len(hand) if last else 0, opening_size)
    give_back(finder)
    return found


def best_play(
    setup: Setup, layout: bytes, hand: bytes, last: bool, opening_size: int
) -> tuple[int, int]:
    """Return the best of `all_plays` and its points, or two zeros."""
    finder = borrow(setup, layout)
    play = finder.find_best(set_of(hand), len(hand) if last else 0, opening_size)
    points = finder.best_points
    give_back(finder)
    return play, points


def points_for(setup: Setup, layout: bytes, addition: bytes) -> int:
    """Return what a sorted layout scores if the generator finds it, else 0."""
    finder = borrow(setup, layout)
    points = finder.points_for(layouts.play_of(addition))
    give_back(finder)
    return points
