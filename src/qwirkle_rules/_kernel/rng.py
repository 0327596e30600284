"""Quick repeatable chance for playouts: the SplitMix64 generator."""

ALL_BITS = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB


def scramble(number: int) -> int:
    """Return 64 bits that look random, and that differ for any two numbers of 64 bits."""
    number = (number ^ number >> 30) * FIRST_MIX & ALL_BITS
    number = (number ^ number >> 27) * SECOND_MIX & ALL_BITS
    return number ^ number >> 31


class Rng:
    """A stream of numbers that a 64-bit seed fixes, the same in Python and in C."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def next(self) -> int:
        """Return 64 bits."""
        self.state = self.state + GAMMA & ALL_BITS
        return scramble(self.state)

    def below(self, count: int) -> int:
        """Return one of `range(count)`, evenly to within `count / 2**32`."""
        return (self.next() >> 32) * count >> 32
