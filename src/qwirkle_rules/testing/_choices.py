"""The choices that are left once a turn has its plot and its picture."""

from collections.abc import Iterator
from typing import NamedTuple


class Choices(NamedTuple):
    """Any numbers mean some turn, and the defaults the simplest."""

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
