"""All that Hypothesis decides about one turn, read from a single string of bytes.

It is one string because Hypothesis follows each new example with up to five copies in which one part
repeats another part of the same kind. Those would spend most of a run on a fifth of the situations.
Any bytes mean some turn, and zeros the simplest.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Self, TypeVar

from hypothesis import strategies as st

Item = TypeVar("Item")

_TICKETS = 32  # at least as many as the longest list in a raffle
_STRETCHES = (0, 0, 0, 1, 2, 4)
_MOST_GROWTH = 40


class Choices(NamedTuple):
    """The choices that are left once a turn has its plot and its picture."""

    growth: bytes = b""  # a piece for each byte, away from the lines of the play
    stretches: bytes = b""  # a piece for each byte, at an end of one of those lines
    labels: int = 0  # which colors and shapes stand for those of the picture
    symmetry: int = 0
    spot: int = 0  # where on the table the play goes
    players: int = 0
    seat: int = 0
    luck: int = 0  # the rest of the hands, the bag and the scores

    def ever_simpler(self) -> Iterator["Choices"]:
        """Yield these choices, and then those to fall back on, so that nothing is filtered out."""
        yield self
        yield self._replace(stretches=b"")
        yield self._replace(stretches=b"", growth=b"")
        yield Choices(symmetry=self.symmetry, players=self.players, seat=self.seat)
        yield Choices()


class Drawn(NamedTuple):
    """What a string of bytes stands for."""

    variant: int
    plot_tickets: bytes
    picture_tickets: bytes
    choices: Choices

    @classmethod
    def of(cls, data: bytes) -> Self:
        """Read the bytes. Those that the shrinker can delete come first, so that no others move."""
        growth, fixed = data[:-_FIXED], iter(data[-_FIXED:])
        variant, count, *numbers = islice(fixed, 2 + _NUMBERS)
        stretches = bytes(islice(fixed, max(_STRETCHES)))[: _STRETCHES[count % len(_STRETCHES)]]
        plots, pictures = bytes(islice(fixed, _TICKETS)), bytes(fixed)
        return cls(variant, plots, pictures, Choices(growth, stretches, *numbers))


_NUMBERS = len(Choices._fields) - 2
_FIXED = 2 + _NUMBERS + max(_STRETCHES) + 2 * _TICKETS
BYTES = st.binary(min_size=_FIXED, max_size=_FIXED + _MOST_GROWTH)


def raffled(items: Sequence[Item], tickets: bytes) -> list[Item]:
    """Return items in the order of their tickets, the lowest first, and among equals as they came.

    The shrinker is sure to try only 0, 1 and the next two lower values of an index, and would miss
    most of the simpler items. It does try a zero on every ticket.
    """
    return [items[index] for index in sorted(range(len(items)), key=tickets.__getitem__)]
