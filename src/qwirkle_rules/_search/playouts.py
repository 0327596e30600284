"""Playing a game to its end as fast as possible."""

from operator import add
from typing import NamedTuple

import attrs

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.game.apply import carry_out
from qwirkle_rules._engine.game.seeds import rng_for
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.game.views import require_known
from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._kernel import Network, Rng, Rollouts
from qwirkle_rules._kernel.encoding import (
    DREW,
    EXCHANGE,
    LEARNED,
    PASS,
    PLACE,
    PLAYING,
    STARTS,
    STUCK,
)
from qwirkle_rules._kernel.position import Log
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import DREW_BY_KIND, ROLLED_BY_KIND, Event, Pass, Starts
from qwirkle_rules._model.plays import place_of
from qwirkle_rules._model.results import Outcome, trusted_outcome
from qwirkle_rules._model.state import DRAW, OVER, State
from qwirkle_rules._model.tile import tiles_of
from qwirkle_rules._search.policies import Policy, choose, kernel_policy, require_policy
from qwirkle_rules._search.referee import (
    ENDINGS,
    Referee,
    kernel_can_deal,
    kernel_can_open,
    kernel_position,
    kernel_scores,
)
from qwirkle_rules._support.arguments import integer
from qwirkle_rules._support.value import Value, blank_of, refuse_construction
from qwirkle_rules.variants.cubes import Reroll
from qwirkle_rules.variants.tiles import Exchange

_ALL_TURNS = 2**62


class _Recipe(NamedTuple):
    """All that decides a playout, so that it can be played again for its details."""

    start: State
    seed: int
    policy: Policy
    turns: int


@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
class Playout(Value):
    """The result of `playout`: the `scores`, and the `outcome`, or `None` if the turns ran out.

    Each reading of `events` or `state` plays the game again, so keep the result.

    >>> result = qr.playout(qr.new_state(qr.TILES, players=2), seed=1, turns=4)
    >>> result.outcome is None, sum(isinstance(event, qr.Place) for event in result.events)
    (True, 4)
    """

    scores: tuple[int, ...]
    outcome: Outcome | None
    _recipe: _Recipe

    def __init__(self, *_: object, **__: object) -> None:
        refuse_construction(self, "playout")

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, for `apply`."""
        events: list[Event] = []
        self._replay(events)
        return tuple(events)

    @property
    def state(self) -> State:
        """Where it stopped: the end of the game, or the next player's decision."""
        return self._replay(None)

    def _replay(self, events: list[Event] | None) -> State:
        start, seed, policy, turns = self._recipe
        state = play_on(MutableState(start), rng_for(seed), policy, turns, events, wants_state=True)
        assert isinstance(state, State)
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Playout):
            return NotImplemented
        same_end = (self.scores, self.outcome) == (other.scores, other.outcome)
        return same_end and self.events == other.events

    def __hash__(self) -> int:
        return hash((self.scores, self.outcome))

    def __repr__(self) -> str:
        ending = self.outcome.reason if self.outcome else "not over"
        return f"<Playout: scores {self.scores}, {ending}>"


_BlankPlayout = blank_of(Playout)


def playout(
    state: State, *, seed: int, policy: Policy = "greedy", turns: int | None = None
) -> Playout:
    """Play from a state without unknown pieces to the end, or for `turns` turns.

    A `greedy` player makes the first of `best_plays`, and a `random` one any placement, all
    equally likely. A player with no placement makes the first of `legal_moves`: the largest
    exchange or re-roll, or else a pass. The `policy` may also be a bot, which is shown only its
    view. A re-roll, or any other move that keeps the turn, is not a turn by itself.

    >>> qr.playout(qr.new_state(qr.TILES, players=2), seed=1).outcome.reason
    'went_out'
    """
    require_known(state)
    require_policy(policy)
    seed, turns = integer(seed, "seed"), checked_turns(turns)
    end = play_on(MutableState(state), rng_for(seed), policy, turns, None, wants_state=False)
    result = _BlankPlayout()
    result._recipe = _Recipe(state, seed, policy, turns)
    result.scores, result.outcome = (end.scores, outcome(end)) if isinstance(end, State) else end
    result.__class__ = Playout
    return result  # type: ignore[no-any-return]


def checked_turns(turns: int | None) -> int:
    """Return a caller's limit on turns, as a number that the kernel can count to."""
    turns = _ALL_TURNS if turns is None else min(integer(turns, "turns"), _ALL_TURNS)
    if turns < 0:
        raise QwirkleError("turns must not be negative.")
    return turns


def play_on(
    mutable: MutableState,
    rng: Rng,
    policy: Policy,
    turns: int,
    events: list[Event] | None,
    *,
    wants_state: bool,
) -> State | tuple[tuple[int, ...], Outcome | None]:
    """Play, in the kernel where it can. Return the last state, or just its scores and outcome."""
    book, history = mutable.book, [] if events is None else events
    state = mutable.freeze()
    in_kernel = kernel_policy(book, state, policy)
    wants_state |= book.judges_endings or book.has_teams or bool(state.resigned)
    is_stuck = False
    while True:
        if not (in_kernel and kernel_can_deal(book, state)):
            mutable.resolve_chance(rng.below, history)
            state = mutable.freeze()
            if state.phase is OVER or turns == 0:
                return state
        if is_stuck or not in_kernel or not kernel_can_open(book, state):
            history.append(move := choose(state, policy, rng))
            mutable, is_stuck = carry_out(state, move), False
            turns -= not mutable.turn.made
            continue
        log: Log | None = None if events is None else []
        referee = Referee(book, state)
        rollouts = kernel_rollouts(book, state, referee, rng, in_kernel, turns)
        gains, ending, taken, last = rollouts.play_one(log, wants_state)
        if last is None:
            scores = tuple(map(add, state.scores, gains))
            return scores, trusted_outcome(ENDINGS[ending], scores) if ending else None
        history += [_event_of(event, detail, state.board._frame) for event, detail in log or ()]
        turns, is_stuck = turns - taken, ending == STUCK
        if taken or state.phase is DRAW:
            mutable = referee.state_after(last, gains, ending if taken else PLAYING)
            state = mutable.freeze()


def kernel_rollouts(
    book: Rulebook,
    state: State,
    referee: Referee | None,
    rng: Rng,
    policy: tuple[int, Network | None],
    turns: int,
) -> Rollouts:
    """Return the kernel's games from a state in which a player is to move, or before the deal."""
    position, deals = kernel_position(state), state.phase is DRAW
    if deals:
        position = position._replace(seat=-1 if state._turn.first is None else state._turn.first)
    rollouts = Rollouts(book.setup, position, referee, rng, deals, *policy, turns)
    if referee is None or policy[0] == LEARNED:
        rollouts.keep_score(*kernel_scores(state))
    return rollouts


def _event_of(event: int, detail: int | bytes, frame: Frame) -> Event:
    if isinstance(detail, bytes):
        return (Exchange if event == EXCHANGE else Reroll)(tiles_of(detail))
    if event == PLACE:
        return place_of(detail, frame)
    if event == PASS:
        return Pass()
    if event == STARTS:
        return Starts(detail)
    return (DREW_BY_KIND if event == DREW else ROLLED_BY_KIND)[detail]
