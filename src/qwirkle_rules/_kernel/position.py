"""How a simulation and the engine talk to each other."""

from typing import NamedTuple, Protocol

# What happened: a kind of event with its play, its kind, its seat or its kinds.
Log = list[tuple[int, int | bytes]]

# A move to think about: its kind, then its play and its points, or the kinds that it gives up.
Candidate = tuple[int, int, int, bytes]


class Position(NamedTuple):
    """A state in which the player at `seat` is to move, or in which the game has just ended.

    In a view, `unseen` also has the pieces that are `unknown` in each hand. A position before the
    deal has no piece in any hand, and its `seat` is -1 if the rules choose the opener.
    """

    layout: bytes
    hands: list[bytes]
    unseen: bytes
    bag_size: int
    seat: int
    idle_turns: int = 0
    rerolls: int = 0
    resigned: tuple[int, ...] = ()
    unknown: tuple[int, ...] = ()


class Referee(Protocol):
    """Answers for a house rule. `gains` are each seat's points since the simulation began."""

    @property
    def has_goal(self) -> bool:
        """Whether `goal_is_reached` is worth asking after each turn."""

    @property
    def has_veto(self) -> bool:
        """Whether `vetoes` is worth asking before each placement."""

    @property
    def moves_when_stuck(self) -> bool:
        """Whether the engine must move for a player who cannot place."""

    def goal_is_reached(self, position: Position, gains: list[int], /) -> bool:
        """Say whether the variant ends the game here."""

    def vetoes(self, layout: bytes, play: int, /) -> bool:
        """Say whether the variant refuses a play."""
