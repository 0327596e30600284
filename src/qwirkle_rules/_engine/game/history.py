"""What has happened in a game: step by step, and as one player saw it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import cast

import attrs

from qwirkle_rules._engine.game.apply import apply
from qwirkle_rules._engine.game.games import Game
from qwirkle_rules._engine.game.views import redact
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.scoring import points_of, score_legal
from qwirkle_rules._engine.seats import checked_seat
from qwirkle_rules._model.events import Chance, Event, Move, Place, Resign
from qwirkle_rules._model.results import Score
from qwirkle_rules._model.state import OVER, State
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.sequences import Eager
from qwirkle_rules._support.value import Value, blank_of, refuse_construction


@attrs.frozen(init=False, repr=False, match_args=False)
class Step(Value):
    """One `move` or resignation, between the states `before` and `after` it. Nothing is hidden.

    At both a player decides, or the game is over. `chance` holds the draws and rolls between them.

    >>> game = qr.new_game(qr.CUBES, players=2, seed=1)
    >>> [step] = qr.history(qr.play(game, qr.best_plays(game.state)[0].place))
    >>> step, len(step.chance)
    (<Step of seat 0: Place(R2@0,0 R3@1,0 R4@2,0), 3 points>, 3)
    """

    move: Move | Resign
    chance: tuple[Chance, ...]
    before: State
    after: State

    def __init__(self, *_: object, **__: object) -> None:
        refuse_construction(self, "history")

    @property
    def seat(self) -> int:
        """Who moved or resigned."""
        return self.move.seat if isinstance(self.move, Resign) else self.before.seat

    @property
    def points(self) -> int:
        """What the move earned, with any bonus for going out."""
        if self.after.phase is not OVER:
            return self.after.scores[self.seat] - self.before.scores[self.seat]
        return 0 if isinstance(self.move, Resign) else points_of(self.before, self.move)

    @property
    def settlement(self) -> tuple[int, ...]:
        """What a variant's `final_scores` gave each seat, if the game ended here. Else zeros."""
        gains = list(map(sub, self.after.scores, self.before.scores))
        gains[self.seat] -= self.points
        return tuple(gains)

    @property
    def score(self) -> Score | None:
        """What a placement's lines scored, or `None` for any other step."""
        if not isinstance(self.move, Place):
            return None
        return score_legal(rulebook_of(self.before.variant), self.before.board, self.move)

    def __repr__(self) -> str:
        return f"<Step of seat {self.seat}: {self.move!r}, {self.points} points>"


_BlankStep = blank_of(Step)


def history(game: Game) -> Sequence[Step]:
    """Return a game's moves and resignations, in order. Each is one call of `undo`.

    >>> game = qr.resign(qr.new_game(qr.TILES, players=3), 2)
    >>> qr.history(game)
    [<Step of seat 2: Resign(2), 0 points>]
    """
    require(game, Game, "game")
    steps = []
    for earlier, later in pairwise(game._lineage()):
        step = _BlankStep()
        step.move, step.chance = later._latest[0], later._latest[1:]
        step.before, step.after = earlier.state, later.state
        step.__class__ = Step
        steps.append(cast(Step, step))
    return Eager(steps)


def events_seen(game: Game, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
    """Return `game.events[since:]` as `seat` sees them, or as a spectator does if it is `None`.

    A client that applies them to its view stays equal to the server's view for that seat.

    >>> qr.events_seen(qr.new_game(qr.TILES, players=2, seed=7), 1, since=4)[:4]
    (Drew(None), Drew(None), Drew(G5), Drew(R3))
    """
    require(game, Game, "game")
    if seat is not None:
        checked_seat(seat, len(game.state.hands), "seat")
    wanted = list(_with_their_turns(game))[integer(since, "since") :]
    return tuple(redact(state, event, seat) for state, event in wanted)


def _with_their_turns(game: Game) -> Iterator[tuple[State, Event]]:
    """Yield each event with a state of its turn, which says whose draw or exchange it is."""
    games = game._lineage()
    state = games[0].start
    for event in games[0]._latest:
        yield state, event
        state = apply(state, event)
    for earlier, later in pairwise(games):
        for event in later._latest:
            yield earlier.state, event
