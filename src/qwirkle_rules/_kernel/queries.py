"""What the engine asks of a board, as pure functions of its layout.

Boards are small immutable layouts, and a grid is large and mutable, so each call borrows a finder
and loads the layout into it. The last finder returned is the first lent, and it usually holds the
position before, so loading lays one play. A finder has one borrower at a time, which makes the
functions safe in threads. One that raised is not returned, in case it stopped halfway.
"""

from qwirkle_rules._kernel import layout as layouts
from qwirkle_rules._kernel.finder import Finder

# The length of a Qwirkle, its bonus, and the bonus for going out.
Scoring = tuple[int, int, int]

_idle: list[Finder] = []


def borrow(layout: bytes) -> Finder:
    """Return a finder that holds `layout`, for the caller's use alone."""
    try:
        finder = _idle.pop()
    except IndexError:
        finder = Finder()
    finder.grid.load(layout)
    return finder


def give_back(finder: Finder) -> None:
    """Let others borrow a finder."""
    _idle.append(finder)


def set_of(kinds: bytes) -> int:
    """Return the kinds as one bit each."""
    bits = 0
    one = 1
    for kind in kinds:
        if kind > 35:
            raise ValueError("There are only 36 kinds.")
        bits |= one << kind
    return bits


def largest_group(kinds: bytes) -> int:
    """Return the most different kinds of one color or one shape."""
    bits = set_of(kinds)
    largest = 0
    for group in range(6):
        of_color = of_shape = 0
        for member in range(6):
            of_color += bits >> 6 * group + member & 1
            of_shape += bits >> 6 * member + group & 1
        largest = max(largest, of_color, of_shape)
    return largest


def has_room_for(layout: bytes, kinds: bytes) -> bool:
    """Say whether any of `kinds` fits beside a piece."""
    finder = borrow(layout)
    room = finder.grid.has_room_for(set_of(kinds))
    give_back(finder)
    return room


def all_plays(
    layout: bytes, hand: bytes, scoring: Scoring, last: bool, opening_size: int
) -> dict[int, int]:
    """Return the points of each play. If `last`, the bag is empty and the hand can go out."""
    finder = borrow(layout)
    finder.set_scoring(scoring[0], scoring[1], scoring[2])
    found = finder.find_all(set_of(hand), len(hand) if last else 0, opening_size)
    give_back(finder)
    return found


def best_play(
    layout: bytes, hand: bytes, scoring: Scoring, last: bool, opening_size: int
) -> tuple[int, int]:
    """Return the best of `all_plays` and its points, or two zeros."""
    finder = borrow(layout)
    finder.set_scoring(scoring[0], scoring[1], scoring[2])
    play = finder.find_best(set_of(hand), len(hand) if last else 0, opening_size)
    points = finder.best_points
    give_back(finder)
    return play, points


def points_for(layout: bytes, addition: bytes, scoring: Scoring) -> int:
    """Return what a sorted layout scores if the generator finds it from an anchor, else 0."""
    finder = borrow(layout)
    finder.set_scoring(scoring[0], scoring[1], scoring[2])
    points = finder.points_for(layouts.play_of(addition))
    give_back(finder)
    return points
