"""All that Hypothesis decides about one turn, read from a single string of bytes.

It is one string because Hypothesis follows each new example with about five copies, in which one
part repeats another of the same kind. Those would spend most of a run on a few situations.

Each scenario and each picture has a byte as its rank, and the lowest is chosen. An index would
shrink badly, since the shrinker is sure to try only 0, 1 and the next two lower values. It does try
a zero on every rank, and so every simpler scenario and picture.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from typing import TypeVar

from qwirkle_rules.testing._turns.layouts import Parameters
from qwirkle_rules.testing._turns.patterns import PICTURES
from qwirkle_rules.testing._turns.scenarios import SCENARIOS, Scenario
from qwirkle_rules.testing._turns.sketches import SKETCH_BYTES

Entry = TypeVar("Entry", bound=Hashable)

_SCENARIOS = tuple(dict.fromkeys(SCENARIOS))
ALL_PICTURES = tuple(dict.fromkeys(sum((scenario.pictures for scenario in SCENARIOS), PICTURES)))

_NUMBERS = len(Parameters._fields) - 2
_FIXED = 2 + _NUMBERS + SKETCH_BYTES + len(_SCENARIOS) + len(ALL_PICTURES)

#: The lengths of the strings. Each byte beyond the fewest grows the board by a piece.
TURN_BYTES = range(_FIXED, _FIXED + 41)


class WeightedChoice:
    """What a string of bytes stands for."""

    def __init__(self, data: bytes) -> None:
        # The bytes that the shrinker can delete come first, so that the others keep their meaning.
        growth, fixed = data[:-_FIXED], iter(data[-_FIXED:])
        self.variant_index, redraws, *numbers = islice(fixed, 2 + _NUMBERS)
        sketch = bytes(islice(fixed, SKETCH_BYTES))
        self.choices = Parameters(growth, sketch if redraws > 40 else b"", *numbers)
        self._scenario_ranks = {scenario: next(fixed) for scenario in _SCENARIOS}
        self._picture_ranks = {picture: next(fixed) for picture in ALL_PICTURES}

    def scenarios(self) -> list[Scenario]:
        """Return the scenarios, the winner first."""
        return ranked(SCENARIOS, self._scenario_ranks)

    def pictures(self, scenario: Scenario) -> list[str]:
        """Return a scenario's pictures, the winner first."""
        return ranked(PICTURES + scenario.pictures, self._picture_ranks)

    def zeroed_pictures(self) -> list[str]:
        """Return the pictures whose rank is zero, which nearly always is the shrinker's doing."""
        return [picture for picture, rank in self._picture_ranks.items() if rank == 0]


def ranked(entries: Iterable[Entry], ranks: Mapping[Entry, int]) -> list[Entry]:
    """Sort entries by their ranks, and equals as they came. Repeating one divides its rank."""
    repeats = Counter(entries)
    return sorted(repeats, key=lambda entry: ranks[entry] / repeats[entry])
