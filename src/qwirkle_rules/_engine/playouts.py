"""Playing a game to its end as fast as possible."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

import attrs

from qwirkle_rules._engine.hidden import require_known
from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.seeds import dice_for
from qwirkle_rules._engine.sequences import place_of
from qwirkle_rules._engine.simulating import (
    kernel_opening,
    kernel_position,
    referee_for,
    scores_after,
)
from qwirkle_rules._engine.table import Below, Table
from qwirkle_rules._engine.turns import apply
from qwirkle_rules._kernel import signals
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.simulation import Log, play_out
from qwirkle_rules._model.cell import Frame
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import (
    DREW_BY_KIND,
    ROLLED_BY_KIND,
    Event,
    Exchange,
    Move,
    Pass,
    Reroll,
)
from qwirkle_rules._model.results import Ending, Outcome
from qwirkle_rules._model.state import MOVE, OVER, State
from qwirkle_rules._model.tile import tiles_of
from qwirkle_rules._model.value import Value, integer, require

Policy: TypeAlias = Literal["greedy", "random"]
_Result: TypeAlias = tuple[tuple[int, ...], Ending | None]

_ENDINGS: dict[int, Ending] = {
    signals.WENT_OUT: "went_out",
    signals.BLOCKED: "blocked",
    signals.STALLED: "stalled",
}
_ALL_TURNS = 2**62


@attrs.frozen(eq=False, repr=False, match_args=False)
class Playout(Value):
    """The result of `playout`: the `scores`, and the `outcome` if the game ended.

    >>> result = qr.playout(qr.new_state(qr.TILES, players=2), seed=1, turns=4)
    >>> result.outcome is None, sum(isinstance(event, qr.Place) for event in result.events)
    (True, 4)
    """

    scores: tuple[int, ...]
    _ending: Ending | None
    _run: Callable[[list[Event]], object]

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` if the turns ran out first."""
        return None if self._ending is None else Outcome(reason=self._ending, scores=self.scores)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, for `apply`. Each reading plays the game again, so keep the result."""
        events: list[Event] = []
        self._run(events)
        return tuple(events)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Playout):
            return NotImplemented
        same_end = (self.scores, self._ending) == (other.scores, other._ending)
        return same_end and self.events == other.events

    def __hash__(self) -> int:
        return hash((self.scores, self._ending))

    def __repr__(self) -> str:
        return f"<Playout: scores {self.scores}, {self._ending or 'not over'}>"


def playout(
    state: State, *, seed: int, policy: Policy = "greedy", turns: int | None = None
) -> Playout:
    """Play from a state without unknown pieces to the end, or for `turns` turns.

    A `greedy` player makes the first of `best_plays`, and a `random` one any placement, all
    equally likely. A player with no placement makes the first of `legal_moves`: the largest
    exchange or re-roll, or else a pass. A turn ends with a placement, an exchange or a pass.

    >>> qr.playout(qr.new_state(qr.TILES, players=2), seed=1).outcome.reason
    'went_out'
    """
    require_known(state)
    require(policy, str, "policy")
    if policy not in ("greedy", "random"):
        raise QwirkleError(f"policy must be 'greedy' or 'random', not {policy[:30]!r}.")
    turns = _ALL_TURNS if turns is None else min(integer(turns, "turns"), _ALL_TURNS)
    if turns < 0:
        raise QwirkleError("turns must not be negative.")
    run = partial(_run, state, integer(seed, "seed"), policy == "greedy", turns)
    scores, ending = run(None)
    return Playout(scores, ending, run)


def _run(state: State, seed: int, greedy: bool, turns: int, events: list[Event] | None) -> _Result:
    dice = dice_for(seed)
    history = [] if events is None else events
    while True:
        if state.phase is not MOVE:
            table = Table(state)
            table.resolve_chance(dice.below, history)
            state = table.freeze()
        if state.phase is OVER or turns == 0:
            return state.scores, state._turn.ending
        if fewest := kernel_opening(state):
            return _run_in_kernel(state, dice, greedy, turns, fewest, events)
        move = _choose(state, greedy, dice.below)
        history.append(move)
        state = apply(state, move)
        turns -= not isinstance(move, Reroll)


def _choose(state: State, greedy: bool, below: Below) -> Move:
    plays = best_plays(state)
    if not plays:
        return legal_moves(state)[0]
    return plays[0 if greedy else below(len(plays))].place


def _run_in_kernel(
    state: State, dice: Dice, greedy: bool, turns: int, fewest: int, events: list[Event] | None
) -> _Result:
    log: Log | None = None if events is None else []
    setup, position = state.variant.rules._setup, kernel_position(state)
    gains, ending = play_out(setup, position, referee_for(state), dice, greedy, turns, fewest, log)
    if events is not None and log is not None:
        events += [_event_of(signal, detail, state.board._frame) for signal, detail in log]
    return scores_after(state, gains), _ENDINGS.get(ending)


def _event_of(signal: int, detail: int | bytes, frame: Frame) -> Event:
    if isinstance(detail, bytes):
        return (Exchange if signal == signals.EXCHANGE else Reroll)(tiles_of(detail))
    if signal == signals.PLACE:
        return place_of(detail, frame)
    if signal == signals.PASS:
        return Pass()
    return (DREW_BY_KIND if signal == signals.DREW else ROLLED_BY_KIND)[detail]
