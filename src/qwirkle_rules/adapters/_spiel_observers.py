"""The two observers of an OpenSpiel state: what a player remembers, and what they see now."""

from math import prod
from typing import Any, Protocol

from qwirkle_rules import Variant
from qwirkle_rules._support.extras import needs_extra
from qwirkle_rules.adapters._draft import ActionDraft
from qwirkle_rules.adapters._memories import Memories
from qwirkle_rules.adapters._observing import observation_shapes, observe, seen_by
from qwirkle_rules.adapters._showing import show

with needs_extra("openspiel"):
    import numpy as np


class Observed(Protocol):
    """What an observer reads of an OpenSpiel state."""

    @property
    def draft(self) -> ActionDraft:
        """The move that is being built."""

    @property
    def memories(self) -> Memories:
        """What each player remembers."""


class Recollection:
    """The observer of a player's information state, which is text without a tensor."""

    def __init__(self) -> None:
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: Observed, player: int) -> None:
        """Do nothing, since there is no tensor to fill."""

    def string_from(self, state: Observed, player: int) -> str:
        """Return everything that a player has seen happen."""
        return f"Seat {player} saw:{state.memories.seats[player]}"


class Snapshot:
    """The observer of what a player sees now."""

    def __init__(self, variant: Variant, players: int) -> None:
        shapes = observation_shapes(variant, players=players)
        ends = np.cumsum([prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: Observed, player: int) -> None:
        """Fill `tensor`, and with it the sections in `dict`."""
        self.tensor[:] = observe(state.draft, player)

    def string_from(self, state: Observed, player: int) -> str:
        """Return the player's view as text."""
        seen, draft = seen_by(state.draft, player)
        counters = f"Idle turns {seen.idle_turns}, re-rolls {seen.rerolls}"
        return f"Seat {player} sees:\n{show(seen, draft)}\n{counters}"
