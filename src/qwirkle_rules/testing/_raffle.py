"""All that Hypothesis decides about one turn, read from a single string of bytes.

It is one string because Hypothesis follows each new example with about five copies, in which one
part repeats another of the same kind. Those would spend most of a run on a few situations.

The plot and the picture are raffled: each has a byte as its ticket, and the lowest wins. An index
would shrink badly, since the shrinker is sure to try only 0, 1 and the next two lower values. It
does try a zero on every ticket, and so every simpler plot and picture.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from typing import TypeVar

from hypothesis import strategies as st

from qwirkle_rules.testing._choices import Choices
from qwirkle_rules.testing._figures import PICTURES
from qwirkle_rules.testing._plots import PLOTS, Plot

Entry = TypeVar("Entry", bound=Hashable)

_PLOTS = tuple(dict.fromkeys(PLOTS))
ALL_PICTURES = tuple(dict.fromkeys(sum((plot.pictures for plot in PLOTS), PICTURES)))

_STRETCHES = (0, 0, 0, 1, 2, 4)
_NUMBERS = len(Choices._fields) - 2
_FIXED = 2 + _NUMBERS + max(_STRETCHES) + len(_PLOTS) + len(ALL_PICTURES)
_MOST_GROWTH = 40

BYTES = st.binary(min_size=_FIXED, max_size=_FIXED + _MOST_GROWTH)


class Raffle:
    """What a string of `BYTES` stands for."""

    def __init__(self, data: bytes) -> None:
        # The bytes that the shrinker can delete come first, so that the others keep their meaning.
        growth, fixed = data[:-_FIXED], iter(data[-_FIXED:])
        self.variant_index, count, *numbers = islice(fixed, 2 + _NUMBERS)
        stretches = bytes(islice(fixed, max(_STRETCHES)))[: _STRETCHES[count % len(_STRETCHES)]]
        self.choices = Choices(growth, stretches, *numbers)
        self._plot_tickets = {plot: next(fixed) for plot in _PLOTS}
        self._picture_tickets = {picture: next(fixed) for picture in ALL_PICTURES}

    def plots(self) -> list[Plot]:
        """Return the plots, the winner first."""
        return _ranked(PLOTS, self._plot_tickets)

    def pictures(self, plot: Plot) -> list[str]:
        """Return a plot's pictures, the winner first."""
        return _ranked(PICTURES + plot.pictures, self._picture_tickets)

    def zeroed_pictures(self) -> list[str]:
        """Return the pictures whose ticket is zero, which nearly always is the shrinker's doing."""
        return [picture for picture, ticket in self._picture_tickets.items() if ticket == 0]


def _ranked(entries: Iterable[Entry], tickets: Mapping[Entry, int]) -> list[Entry]:
    """Sort entries by their tickets, and equals as they came. Repeating one divides its ticket."""
    repeats = Counter(entries)
    return sorted(repeats, key=lambda entry: tickets[entry] / repeats[entry])
