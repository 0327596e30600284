"""How each bot did."""

from typing import Protocol

import attrs

from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.arena._results.estimates import Estimate


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Standing(Value):
    """How one `bot` did in its `games`, of which it lost `forfeits` by failing to move.

    `win_rate` is from 0 to 1, and a shared win counts as a share. `margin` is the bot's score less
    its opponents' average. `seconds_per_move` is `None` if it never moved, and equality ignores it.

    >>> from qwirkle_rules import arena
    >>> standing = arena.match(["greedy", "greedy"], games=4)["greedy"]
    >>> standing.games, standing.win_rate.value, standing.margin.value
    (4, 0.5, 0.0)
    """

    bot: str
    games: int
    forfeits: int
    win_rate: Estimate
    margin: Estimate
    seconds_per_move: Estimate | None = attrs.field(eq=False)


class Figures(Protocol):
    """What the reports and the plot read of `Results`."""

    @property
    def variant(self) -> str: ...
    @property
    def players(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def deals(self) -> int: ...
    @property
    def games(self) -> int: ...
    @property
    def reused(self) -> int: ...
    @property
    def standings(self) -> tuple[Standing, ...]: ...
    @property
    def matches(self) -> tuple[tuple[Standing, ...], ...]: ...
