"""How a simulation and the engine talk to each other."""

from typing import NamedTuple, Protocol

# What happened: a kind of event with its play, its kind or its kinds.
Log = list[tuple[int, int | bytes]]

# A move to think about: its kind, then its play and its points, or the kinds that it gives up.
Candidate = tuple[int, int, int, bytes]


class Position(NamedTuple):
    """A state in which the player at `seat` is to move, or in which the game has just ended."""

    layout: bytes
    hands: list[bytes]
    bag: bytes
    seat: int
    idle_turns: int = 0
    rerolls: int = 0
    resigned: tuple[int, ...] = ()


class Referee(Protocol):
    """Answers for the variant. `gains` are each seat's points since the simulation began."""

    @property
    def has_goal(self) -> bool:
        """Whether `goal_is_reached` is worth asking after each turn."""

    def offers(self, position: Position, gains: list[int], /) -> int:
        """Return the kinds of move, besides placing, that are on offer."""

    def goal_is_reached(self, position: Position, gains: list[int], /) -> bool:
        """Say whether the variant ends the game here."""


class Judge(Referee, Protocol):
    """A referee for a search."""

    @property
    def judges_endings(self) -> bool:
        """Whether `judge` is worth asking at an ending."""

    def judge(self, position: Position, gains: list[int], ending: int, /) -> list[int]:
        """Return the gains as a search should count them, now that the game has ended."""
