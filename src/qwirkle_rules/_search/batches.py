"""Many playouts from one state or view."""

import sys
from array import array
from collections import Counter
from collections.abc import Sequence

import attrs

from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.game.apply import carry_out
from qwirkle_rules._engine.game.seeds import fresh_seed, rng_for
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.game.views import determinize
from qwirkle_rules._engine.moves import movers_hand
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._kernel import Rng
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.results import Outcome
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._search.candidates import candidate_of
from qwirkle_rules._search.playouts import checked_turns, kernel_rollouts, play_on
from qwirkle_rules._search.policies import Policy, kernel_policy, require_policy
from qwirkle_rules._search.referee import needs_no_referee
from qwirkle_rules._search.winning import win_share
from qwirkle_rules._support.arguments import require, within, wrong_type
from qwirkle_rules._support.sequences import Lazy
from qwirkle_rules._support.value import Value, blank_of, refuse_construction

_MOST_PLAYOUTS = 10_000_000


class ScoreTable(Lazy[tuple[int, ...]]):
    """Rows of scores in one block of 64-bit integers, which NumPy can read in place."""

    __slots__ = ("_cells", "_players")

    def __init__(self, cells: "array[int]", players: int) -> None:
        self._cells, self._players = cells, players

    def __len__(self) -> int:
        return len(self._cells) // self._players

    def at(self, index: int) -> tuple[int, ...]:
        """Build one row."""
        return tuple(self._cells[index * self._players : (index + 1) * self._players])

    @property
    def __array_interface__(self) -> dict[str, object]:
        return {
            "version": 3,
            "shape": (len(self), self._players),
            "typestr": "<i8" if sys.byteorder == "little" else ">i8",
            "data": memoryview(self._cells).toreadonly(),
        }


@attrs.frozen(init=False, repr=False, match_args=False, unsafe_hash=False)
class Playouts(Value):
    """The results of `playouts`.

    >>> results = qr.playouts(qr.new_state(qr.TILES, players=2), 3, seed=1)
    >>> len(results.scores), round(sum(results.win_shares), 6)
    (3, 1.0)
    """

    _scores: "array[int]"
    _winners: "array[int]"  # for each playout, a bit for each seat
    _sides: tuple[tuple[int, ...], ...]

    def __init__(self, *_: object, **__: object) -> None:
        refuse_construction(self, "playouts")

    @property
    def scores(self) -> Sequence[tuple[int, ...]]:
        """For each playout, the scores by seat. `numpy.asarray` reads them without a copy."""
        return ScoreTable(self._scores, self._players)

    @property
    def mean_scores(self) -> tuple[float, ...]:
        """Each seat's average score."""
        players, count = self._players, len(self._winners)
        return tuple(sum(self._scores[seat::players]) / count for seat in range(players))

    @property
    def win_shares(self) -> tuple[float, ...]:
        """The share of the playouts that each seat won. Sides that tie split a win between them.

        A playout whose turns ran out is nobody's win.
        """
        wins = [0.0] * self._players
        for winners, count in Counter(self._winners).items():
            seats = {seat for seat in range(self._players) if winners >> seat & 1}
            for seat in seats:
                wins[seat] += count * float(win_share(self._sides, seat, seats))
        return tuple(won / len(self._winners) for won in wins)

    @property
    def _players(self) -> int:
        return len(self._scores) // len(self._winners)

    def __hash__(self) -> int:
        return hash(self._scores.tobytes())

    def __repr__(self) -> str:
        means = ", ".join(f"{mean:.1f}" for mean in self.mean_scores)
        return f"<Playouts: {len(self._winners)}, mean scores {means}>"


_BlankPlayouts = blank_of(Playouts)


def playouts(
    state: State,
    count: int,
    *,
    seed: int | None = None,
    first: Move | None = None,
    policy: Policy = "greedy",
    turns: int | None = None,
) -> Playouts:
    """Make `count` playouts, up to ten million. In a view, each deals the hidden pieces afresh.

    Each begins with the move `first`, if there is one, and goes on as in `playout` for up to
    `turns` more turns. One seed gives the same deals whatever `first` is, so two moves can be
    compared on equal terms. Under the rules that the kernel knows, other threads run meanwhile.

    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=7, first=0).state, 0)
    >>> best = qr.best_plays(view)[0]
    >>> qr.playouts(view, 100, first=best.place, turns=0).mean_scores == (best.points, 0)
    True
    """
    require(state, State, "state")
    require_policy(policy)
    count, turns = within(count, "count", 1, _MOST_PLAYOUTS, QwirkleError), checked_turns(turns)
    rng = rng_for(fresh_seed() if seed is None else seed)
    if first is not None:
        if not isinstance(first, Move):
            raise wrong_type("first", "a move, such as a Place or an Exchange", first)
        points = carry_out(state, first).scores[state.seat] - state.scores[state.seat]
        movers_hand(state)
    book, results = rulebook_of(state.variant), _BlankPlayouts()
    scores = results._scores = array("q", [0]) * (count * len(state.hands))
    winners = results._winners = array("H", [0]) * count
    in_kernel = kernel_policy(book, state, policy)
    if in_kernel and needs_no_referee(book, state):
        move = None if first is None else candidate_of(book, state, first, points)
        kernel_rollouts(book, state, None, rng, in_kernel, turns).play_many(move, scores, winners)
    else:
        for number in range(count):
            final, ended = _play_one(state, rng.next(), first, policy, turns)
            scores[number * len(final) : (number + 1) * len(final)] = _row(final)
            winners[number] = sum(1 << seat for seat in ended.winners) if ended else 0
    results._sides = book.sides(len(state.hands))
    results.__class__ = Playouts
    return results  # type: ignore[no-any-return]


def _play_one(
    view: State, seed: int, first: Move | None, policy: Policy, turns: int
) -> tuple[tuple[int, ...], Outcome | None]:
    state = determinize(view, seed=seed)
    # A guess may show that the game was blocked already.
    mutable = carry_out(state, first) if first and state.phase is MOVE else MutableState(state)
    end = play_on(mutable, Rng(seed), policy, turns, None, wants_state=False)
    return (end.scores, outcome(end)) if isinstance(end, State) else end


def _row(scores: tuple[int, ...]) -> "array[int]":
    try:
        return array("q", scores)
    except OverflowError:
        raise QwirkleError("playouts holds scores of up to 64 bits. Use playout.") from None
