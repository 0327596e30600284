"""Scores and outcomes."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import attrs

from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.value import Value

Ending: TypeAlias = Literal["went_out", "blocked", "stalled"]


def _frozen(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


@attrs.frozen(kw_only=True)
class LineScore(Value):
    """One scored line: its `cells`, its `points` with any Qwirkle bonus, and whether it is one.

    >>> qr.score(qr.Board(), qr.Place({(0, 0): qr.Tile.parse("R1")})).lines
    (LineScore(cells=(Cell(x=0, y=0),), points=1, is_qwirkle=False),)
    """

    cells: tuple[Cell, ...] = attrs.field(converter=_frozen)
    points: int
    is_qwirkle: bool


@attrs.frozen(kw_only=True, repr=False)
class Score(Value):
    """What a placement earns: its `lines`, rows first, and a variant's `bonus`.

    The bonus for going out depends on the hand and the bag, so it is in `ScoredPlay` and not here.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.score(board, qr.Place({(1, 0): qr.Tile.parse("R4")}))
    <Score 2: lines [2], bonus 0>
    """

    lines: tuple[LineScore, ...] = attrs.field(converter=_frozen)
    bonus: int = 0

    @property
    def total(self) -> int:
        """The points of the lines and the bonus together."""
        return sum(line.points for line in self.lines) + self.bonus

    def __repr__(self) -> str:
        points = [line.points for line in self.lines]
        return f"<Score {self.total}: lines {points}, bonus {self.bonus}>"


@attrs.frozen
class ScoredPlay(Value):
    """A placement and all the `points` that it adds, the bonus for going out included.

    >>> qr.best_plays(qr.new_game(qr.TILES, players=2, seed=7).state)[0]
    ScoredPlay(place=Place(...), points=...)
    """

    place: Place
    points: int


@attrs.frozen(kw_only=True, repr=False)
class Outcome(Value):
    """How a game ended: `reason` is `went_out`, `blocked` or `stalled`.

    >>> qr.Outcome(reason="blocked", scores=(30, 12, 30)).winners
    (0, 2)
    """

    reason: Ending
    scores: tuple[int, ...] = attrs.field(converter=_frozen)

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat on the top score."""
        top = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == top)

    def __repr__(self) -> str:
        return f"Outcome(reason={self.reason!r}, scores={self.scores}, winners={self.winners})"
