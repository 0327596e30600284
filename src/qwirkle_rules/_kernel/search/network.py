"""A small neural network, in integers, so that every platform and both backends agree."""

from collections.abc import Sequence

from qwirkle_rules._kernel.encoding import give_arrays
from qwirkle_rules._kernel.search.columns import COLUMNS, LARGEST, ONE, UNITS
from qwirkle_rules._kernel.search.features import Features

WEIGHT_BITS = 10  # A weight is in units of 1 / 1024.


def fits_the_integers(numbers: Sequence[int]) -> bool:
    """Say whether each of a unit's weights fits 16 bits, and its total always fits 32."""
    sizes = [max(number, -number) for number in numbers]
    return max(sizes) < 2**15 and sum(sizes) < 2**31 // LARGEST


class Network:
    """One layer of rectified units between the features and a value. Threads share it.

    Each of `units` is its weight for each feature, then its bias, then its weight in the value.
    """

    def __init__(self, units: Sequence[Sequence[int]]) -> None:
        self.weight: list[int]  # at UNITS * column + unit
        self.bias: list[int]
        self.output: list[int]
        give_arrays(self, weight=COLUMNS * UNITS, bias=UNITS, output=UNITS)
        if len(units) != UNITS or {len(numbers) for numbers in units} != {COLUMNS + 2}:
            raise ValueError("The weights are for another network.")
        for unit in range(UNITS):
            numbers = units[unit]
            if not fits_the_integers(numbers):
                raise ValueError("The weights are past the kernel's limits.")
            for column in range(COLUMNS):
                self.weight[UNITS * column + unit] = numbers[column]
            self.bias[unit] = numbers[COLUMNS]
            self.output[unit] = numbers[COLUMNS + 1]

    def value(self, features: Features) -> int:
        """Return the lead that the mover gains after the move, in units of `1 / ONE` point."""
        if features.row[0]:  # The game is over.
            return 0
        totals, weight = features.totals, self.weight
        for unit in range(32):
            totals[unit] = self.bias[unit] * ONE
        for column in range(COLUMNS):
            feature, first = features.row[column], 32 * column
            if feature:  # Most are 0.
                for unit in range(32):
                    totals[unit] += feature * weight[first + unit]
        value = 0
        for unit in range(32):
            value += max(0, totals[unit]) * self.output[unit]
        return value >> 2 * WEIGHT_BITS
