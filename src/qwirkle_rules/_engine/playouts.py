"""Playing a game to its end as fast as possible."""

from typing import Literal, NamedTuple, TypeAlias

import attrs

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.hidden import require_known
from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.seeds import rng_for
from qwirkle_rules._engine.sequences import place_of
from qwirkle_rules._engine.simulating import ENDINGS, Referee, kernel_position
from qwirkle_rules._engine.table import Below, Table
from qwirkle_rules._engine.turns import table_after
from qwirkle_rules._kernel import Rng, deal, play_out
from qwirkle_rules._kernel.encoding import DREW, EXCHANGE, PASS, PLACE
from qwirkle_rules._kernel.position import Log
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
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.results import Outcome, trusted_outcome
from qwirkle_rules._model.state import DRAW, OVER, State
from qwirkle_rules._model.tile import tiles_of
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.value import Value, blank_of, refuse_construction

Policy: TypeAlias = Literal["greedy", "random"]

_ALL_TURNS = 2**62


class _Recipe(NamedTuple):
    """All that decides a playout, so that it can be played again for its details."""

    start: State
    seed: int
    greedy: bool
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
        _run(self._recipe, events, wants_state=True)
        return tuple(events)

    @property
    def state(self) -> State:
        """Where it stopped: the end of the game, or the next player's decision."""
        state = _run(self._recipe, None, wants_state=True)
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
    exchange or re-roll, or else a pass. A turn ends with a placement, an exchange or a pass.

    >>> qr.playout(qr.new_state(qr.TILES, players=2), seed=1).outcome.reason
    'went_out'
    """
    require_known(state)
    if policy not in ("greedy", "random"):
        require(policy, str, "policy")
        raise QwirkleError(f"policy must be 'greedy' or 'random', not {policy[:30]!r}.")
    turns = _ALL_TURNS if turns is None else min(integer(turns, "turns"), _ALL_TURNS)
    if turns < 0:
        raise QwirkleError("turns must not be negative.")
    result = _BlankPlayout()
    result._recipe = _Recipe(state, integer(seed, "seed"), policy == "greedy", turns)
    end = _run(result._recipe, None, wants_state=False)
    result.scores, result.outcome = (end.scores, outcome(end)) if isinstance(end, State) else end
    result.__class__ = Playout
    return result  # type: ignore[no-any-return]


def _run(
    recipe: _Recipe, events: list[Event] | None, *, wants_state: bool
) -> State | tuple[tuple[int, ...], Outcome | None]:
    """Play, in the kernel where it can. Return the last state, or just its scores and outcome."""
    start, seed, greedy, turns = recipe
    rng, table = rng_for(seed), Table(start)
    book, history = table.book, [] if events is None else events
    if table.phase is DRAW and table.bag_size == len(book.supply):
        _deal(table, rng, events)
    while True:
        table.resolve_chance(rng.below, history)
        state = table.freeze()
        if state.phase is OVER or turns == 0:
            return state
        # The kernel cannot call a veto or a bonus, or ask a second time for an opening's size.
        hand = state.hands[state.seat]
        fewest = book.fewest_pieces(state.board, hand)
        if not book.is_plain or not (state.board._layout or hand.largest_group >= fewest):
            history.append(move := _choose(state, greedy, rng.below))
            table, turns = table_after(state, move), turns - (not isinstance(move, Reroll))
            continue
        log: Log | None = None if events is None else []
        referee, first = Referee(book, state), kernel_position(state)
        wants_last = wants_state or book.has_goal or book.judges_endings or bool(state.resigned)
        gains, ending, last = play_out(
            book.setup, first, referee, rng, greedy, turns, fewest, log, wants_last
        )
        if last is None:
            scores = referee.scores_after(gains)
            return scores, trusted_outcome(ENDINGS[ending], scores) if ending else None
        history += [_event_of(event, detail, state.board._frame) for event, detail in log or ()]
        table, turns = referee.table_after(last, gains, ending), 0


def _deal(table: Table, rng: Rng, events: list[Event] | None) -> None:
    """Fill all the hands at once. Piece by piece, that takes a fifth as long as the game."""
    hands, table.unseen = deal(table.book.setup, len(table.hands), table.unseen, rng)
    table.hands, table.bag_size = list(map(trusted_hand, hands)), len(table.unseen)
    if events is not None:
        events += [DREW_BY_KIND[kind] for hand in hands for kind in hand]
    table.finish_deal()


def _choose(state: State, greedy: bool, below: Below) -> Move:
    plays = best_plays(state)
    if not plays:
        return legal_moves(state)[0]
    return plays[0 if greedy else below(len(plays))].place


def _event_of(event: int, detail: int | bytes, frame: Frame) -> Event:
    if isinstance(detail, bytes):
        return (Exchange if event == EXCHANGE else Reroll)(tiles_of(detail))
    if event == PLACE:
        return place_of(detail, frame)
    if event == PASS:
        return Pass()
    return (DREW_BY_KIND if event == DREW else ROLLED_BY_KIND)[detail]
