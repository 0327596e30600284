"""Scores and outcomes."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set

import attrs

from qwirkle_rules._model.cell import Cell, as_cells
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Place
from qwirkle_rules._support.arguments import instances, integer, integers, is_a, within, wrong_type
from qwirkle_rules._support.value import Value, blank_of


def _points(given: int) -> int:
    return integer(given, "points")


def as_scores(given: Iterable[int], name: str = "scores") -> tuple[int, ...]:
    """Return a caller's scores as plain integers."""
    if isinstance(given, Mapping | Set):
        raise wrong_type(name, "integers in the order of the seats", given)
    return integers(given, name, "A score")


def as_seats(given: Iterable[int], name: str = "resigned") -> tuple[int, ...]:
    """Return a caller's seats, sorted, each once."""
    return tuple(sorted(set(integers(given, name, "A seat"))))


@attrs.frozen(kw_only=True)
class LineScore(Value):
    """One scored line: its `cells`, its `points` with any Qwirkle bonus, and whether it is one.

    >>> qr.score(qr.Board(), qr.Place({(0, 0): qr.Tile.parse("R1")})).lines
    (LineScore(cells=(Cell(x=0, y=0),), points=1, is_qwirkle=False),)
    """

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    points: int = attrs.field(converter=_points)
    is_qwirkle: bool = attrs.field(validator=is_a(bool))


def _line_scores(given: Iterable[LineScore]) -> tuple[LineScore, ...]:
    return instances(given, "lines", LineScore)


@attrs.frozen(kw_only=True, repr=False)
class Score(Value):
    """What a placement earns: its `lines`, rows first, and a `bonus` from a variant or a mat.

    The bonus for going out depends on the hand and the bag, so it is in `ScoredPlay` and not here.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.score(board, qr.Place({(1, 0): qr.Tile.parse("R4")}))
    <Score 2: lines [2], bonus 0>
    """

    lines: tuple[LineScore, ...] = attrs.field(converter=_line_scores)
    bonus: int = attrs.field(default=0, converter=_points)

    @property
    def total(self) -> int:
        """The points of the lines and the bonus together."""
        return sum(line.points for line in self.lines) + self.bonus

    def __repr__(self) -> str:
        points = [line.points for line in self.lines]
        return f"<Score {self.total}: lines {points}, bonus {self.bonus}>"


@attrs.frozen
class ScoredPlay(Value):
    """A placement and all the `points` that it earns, the bonus for going out included.

    >>> qr.best_plays(qr.new_game(qr.TILES, players=2, seed=7).state)[0]
    ScoredPlay(place=Place(...), points=...)
    """

    place: Place = attrs.field(validator=is_a(Place))
    points: int = attrs.field(converter=_points)


def _winners(given: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if given is None else as_seats(given, "winners")


@attrs.frozen(kw_only=True, repr=False)
class Outcome(Value):
    """How a game ended. `winners` is every seat on the top score, unless others are given.

    `reason` is `went_out`, `blocked`, `stalled`, `resigned`, or a variant's own word.

    >>> qr.Outcome(reason="blocked", scores=(30, 12, 30)).winners
    (0, 2)
    """

    reason: str = attrs.field(validator=is_a(str))
    scores: tuple[int, ...] = attrs.field(converter=as_scores)
    _winners: tuple[int, ...] | None = attrs.field(default=None, converter=_winners)

    def __attrs_post_init__(self) -> None:
        if not self.scores:
            raise QwirkleError("An outcome needs a score for each seat.")
        for seat in self._winners or ():
            within(seat, "A winner", 0, len(self.scores) - 1, QwirkleError)
        if self._winners == top_seats(self.scores):  # Equal outcomes are then stored alike.
            object.__setattr__(self, "_winners", None)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, in order."""
        return top_seats(self.scores) if self._winners is None else self._winners

    def __repr__(self) -> str:
        return f"Outcome(reason={self.reason!r}, scores={self.scores}, winners={self.winners})"


def top_seats(
    scores: Sequence[int],
    resigned: Collection[int] = (),
    sides: Iterable[Sequence[int]] | None = None,
) -> tuple[int, ...]:
    """Return the seats of the sides with the most points, among those that have not resigned."""
    totals = {
        seat: sum([scores[partner] for partner in side])
        for side in sides or [[seat] for seat in range(len(scores))]
        for seat in side
        if seat not in resigned
    }
    top = max(totals.values(), default=0)
    return tuple(sorted([seat for seat, total in totals.items() if total == top]))


_BlankScoredPlay = blank_of(ScoredPlay)
_BlankOutcome = blank_of(Outcome)


def trusted_scored_play(place: Place, points: int) -> ScoredPlay:
    """Return a play that the generator has scored."""
    play = _BlankScoredPlay()
    play.place, play.points = place, points
    play.__class__ = ScoredPlay
    return play  # type: ignore[no-any-return]


def trusted_outcome(reason: str, scores: tuple[int, ...]) -> Outcome:
    """Return the outcome of a game that the top score wins."""
    outcome = _BlankOutcome()
    outcome.reason, outcome.scores, outcome._winners = reason, scores, None
    outcome.__class__ = Outcome
    return outcome  # type: ignore[no-any-return]
