"""Seeded games, which resolve chance by themselves and remember what happened."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from qwirkle_rules._engine.game.apply import apply, carry_out
from qwirkle_rules._engine.game.positions import new_state
from qwirkle_rules._engine.game.seeds import Stream, fresh_seed, key_for
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.game.views import require_known
from qwirkle_rules._model.errors import InvalidPositionError, QwirkleError
from qwirkle_rules._model.events import Drew, Event, Move, Resign
from qwirkle_rules._model.state import MOVE, OVER, State, Variant
from qwirkle_rules._support.arguments import require, wrong_type
from qwirkle_rules._support.value import Value, blank_of, refuse_construction


@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
class Game(Value):
    """A `state` at which a player decides or the game is over, with its history and a secret seed.

    Get one from `new_game` or `resume`; the constructor is private. Games are equal if their
    starts, events and seeds are.

    >>> game = qr.new_game(qr.CUBES, players=2, seed=7)
    >>> game.state.phase, len(game.events)
    (Phase.MOVE, 12)
    """

    state: State
    _before: "Game | State"  # the game before the last move, or the start if there was none
    _latest: tuple[Event, ...]
    _key: bytes
    _drawn: int  # how many numbers chance has used

    def __init__(self, *_: object, **__: object) -> None:
        refuse_construction(self, "new_game or resume")

    @property
    def start(self) -> State:
        """The state from which `events` lead to `state`."""
        before = self._before
        while isinstance(before, Game):
            before = before._before
        return before

    @property
    def events(self) -> tuple[Event, ...]:
        """Every move, outcome of chance and resignation so far, hidden draws included."""
        return tuple(event for game in self._lineage() for event in game._latest)

    def _lineage(self) -> list["Game"]:
        """Return the game as it stood at first and after each step."""
        games = [self]
        while isinstance(before := games[-1]._before, Game):
            games.append(before)
        return games[::-1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._key, self.start, self.events) == (other._key, other.start, other.events)

    def __hash__(self) -> int:
        return hash(self.state)

    def __reduce__(self) -> tuple[object, ...]:
        # A long game would pass the recursion limit if it were pickled link by link.
        return replay, (self.start, self.events, seed_of(self))

    def __repr__(self) -> str:
        return f"<Game of {len(self.events)} events at {self.state!r}>"


def new_game(
    variant: Variant, *, players: int, seed: int | None = None, first: int | None = None
) -> Game:
    """Deal a game. A seed, which may be any integer, gives the same game everywhere.

    Without one the game takes 128 random bits. Leave it out when people play each other: a
    player's own hand is enough to find a small seed by search, and with it every other hand.

    >>> qr.new_game(qr.TILES, players=2, seed=7) == qr.new_game(qr.TILES, players=2, seed=7)
    True
    """
    return resume(new_state(variant, players=players, first=first), seed=seed)


def resume(state: State, *, seed: int | None = None) -> Game:
    """Start a game from a state without unknown pieces, resolving any chance that is due.

    >>> qr.resume(qr.new_state(qr.TILES, players=2), seed=1).state.phase
    Phase.MOVE
    """
    require_known(state)
    key = key_for(fresh_seed() if seed is None else seed)
    return _settled(MutableState(state), state, [], Stream(key, 0))


def play(game: Game, move: Move) -> Game:
    """Return the game after a move and the draws or rolls that follow it.

    >>> game = qr.new_game(qr.TILES, players=2, seed=7)
    >>> later = qr.play(game, qr.legal_moves(game.state)[0])
    >>> len(later.state.board) > len(game.state.board)
    True
    """
    require(game, Game, "game")
    if not isinstance(move, Move):
        raise wrong_type("move", "a move, such as a Place or an Exchange", move)
    return _settled(carry_out(game.state, move), game, [move], Stream(game._key, game._drawn))


def resign(game: Game, seat: int) -> Game:
    """Return the game after a player gives up, which they may do on anyone's turn.

    The seat is skipped from then on, and cannot win. The last side left wins.

    >>> qr.outcome(qr.resign(qr.new_game(qr.TILES, players=2), 0).state)
    Outcome(reason='resigned', scores=(0, 0), winners=(1,))
    """
    require(game, Game, "game")
    event = Resign(seat)
    return _settled(carry_out(game.state, event), game, [event], Stream(game._key, game._drawn))


def undo(game: Game) -> Game:
    """Return the game before its last move or resignation. Moving again draws the same pieces.

    >>> game = qr.new_game(qr.TILES, players=2)
    >>> qr.undo(qr.play(game, qr.legal_moves(game.state)[0])) == game
    True
    """
    require(game, Game, "game")
    if not isinstance(game._before, Game):
        raise QwirkleError("There is no move to undo.")
    return game._before


def seed_of(game: Game) -> int:
    """Return a game's secret seed."""
    return int(game._key, 16)


def replay(
    start: State,
    records: Iterable[Any],
    seed: int | None,
    read: Callable[[Any, State], Event] = lambda event, _: event,
) -> Game:
    """Rebuild a game, checking each event. The seed decides only what follows.

    The `records` are the events, or else `read` gives each one's event in its state.
    """
    require_known(start)
    key = key_for(fresh_seed() if seed is None else seed)
    numbers_a_draw = 2 if start.variant.rules.rolls else 1
    before: Game | State = start
    state, drawn = start, 0
    latest: list[Event] = []
    for record in records:
        event = read(record, state)
        if isinstance(event, Move | Resign):
            before, latest = _trusted_game(state, before, tuple(latest), key, drawn), []
        else:
            drawn += numbers_a_draw if isinstance(event, Drew) else 1
        state = apply(state, event)
        require_known(state)
        latest.append(event)
    if state.phase is not MOVE and state.phase is not OVER:
        raise InvalidPositionError("The game's record stops while chance is still due.")
    return _trusted_game(state, before, tuple(latest), key, drawn)


def _settled(
    mutable: MutableState, before: Game | State, events: list[Event], stream: Stream
) -> Game:
    mutable.resolve_chance(stream.below, events)
    return _trusted_game(mutable.freeze(), before, tuple(events), stream.key, stream.count)


_BlankGame = blank_of(Game)


def _trusted_game(
    state: State, before: Game | State, latest: tuple[Event, ...], key: bytes, drawn: int
) -> Game:
    game = _BlankGame()
    game.state, game._before, game._latest = state, before, latest
    game._key, game._drawn = key, drawn
    game.__class__ = Game
    return game  # type: ignore[no-any-return]
